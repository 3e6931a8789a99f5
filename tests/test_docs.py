import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_library_examples_print_what_they_say(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    manual = Path("docs/library.md").read_text(encoding="utf-8")
    example = "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# (.*)", example)
