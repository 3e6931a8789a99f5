import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_library_example_prints_what_it_says(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    manual = Path("docs/library.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# (.*)", example)
