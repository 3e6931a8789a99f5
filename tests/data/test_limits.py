import io
import zipfile

import pytest

import id3
from id3.data import limits
from tests.tables import read


def grid(rows, columns):
    header = ",".join(f"c{number}" for number in range(columns))
    pair = "".join(",".join(digit * columns) + "\n" for digit in "01")
    return f"{header}\n{pair * (rows // 2)}"


@pytest.mark.parametrize(
    ("rows", "columns", "cause"),
    [(2_000_002, 2, "2,000,000 rows"), (2, 2_001, "2,000 columns"), (50_002, 1_000, "50,000,000")],
)
def test_a_table_past_a_limit_is_refused(rows, columns, cause):
    with pytest.raises(id3.InputError, match=cause):
        read(grid(rows, columns))


@pytest.mark.parametrize("shape", [(2_000_000, 2), (4, 2_000)])
def test_a_table_on_a_limit_is_read(shape):
    assert read(grid(*shape)).frame.shape == shape


def test_line_breaks_inside_cells_do_not_count_as_rows(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 4)
    assert len(read("x,y\n" + '"a\nb",A\n"c\nd",B\n' * 2).frame) == 4


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(id3.InputError, match="200 MB"):
        id3.read_table(tmp_path / "large.csv")


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = limits.MOST_UNPACKED_BYTES + 1
    with pytest.raises(id3.InputError, match="1 GB"):
        read(file.getvalue())
