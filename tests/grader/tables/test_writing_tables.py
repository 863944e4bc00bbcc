import csv
import io
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, strategies as st

from bayesquiz.grader.tables import read_table, workbook, workbook_bytes, write_csv, write_workbook

TEXT = st.text(alphabet="=+-@'\",;\t\n<&>_x0A1/é ", min_size=1, max_size=12).map(str.strip).filter(bool)


def test_no_csv_cell_is_a_formula_but_negative_numbers_stay_numbers(tmp_path):
    row = ["=1+1", "+1", "-1+2", "@a", "\t=1", "\r=1", "-3", "-0.25", "-9/14", "9/14", -2, None]
    write_csv(tmp_path / "t.csv", ["=h"], [row])
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf'=h\r\n")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        written = list(csv.reader(file))[1]
    assert written == ["'=1+1", "'+1", "'-1+2", "'@a", "'\t=1", "'\r=1", "-3", "-0.25", "-9/14", "9/14", "-2", ""]


@given(st.lists(st.lists(TEXT, min_size=2, max_size=2), max_size=4))
def test_reading_gives_back_what_was_written(tmp_path_factory, rows):
    folder = tmp_path_factory.getbasetemp()
    write_csv(folder / "round.csv", ["a", "b"], rows)
    write_workbook(folder / "round.xlsx", {"one": (["a", "b"], rows)})
    for name in ("round.csv", "round.xlsx"):
        assert [row.cells for row in read_table(folder / name)[0].rows] == [["a", "b"], *rows]


def test_a_workbook_keeps_text_as_text(tmp_path):
    rows = [["0042", "=1+1", 2.5, None], ["<b>\x01", "9/14", 3, ""]]
    write_workbook(tmp_path / "t.xlsx", {"Marks: a/b": (["student", "typed", "points", "note"], iter(rows))})
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx")["Marks  a b"]
    assert list(sheet.values)[1:] == [("0042", "=1+1", 2.5, None), ("<b>\ufffd", "9/14", 3, None)]
    assert [(cell.data_type, cell.number_format) for cell in sheet[2][1:3]] == [("s", "@"), ("n", "General")]
    assert sheet.column_dimensions["D"].number_format == "@"
    assert (sheet["A1"].font.bold, sheet.freeze_panes) == (True, "A2")


def test_text_that_looks_like_a_workbooks_own_markup_stays_text():
    typed = ["<r>a & b</r>", "<r><t>9</t></r>"]
    book = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"one": (["typed"], [[each] for each in typed])})))
    assert [cell.value for cell in book["one"]["A"][1:]] == typed


def test_a_workbook_does_not_depend_on_when_it_was_written():
    data = workbook_bytes({"one": (["a"], [["https://example.org"]])})
    assert data == workbook_bytes({"one": (["a"], [["https://example.org"]])})
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert (book.properties.created, book.properties.modified) == (datetime(2000, 1, 1),) * 2
    assert {part.date_time[0] for part in ZipFile(io.BytesIO(data)).infolist()} == {1980}
    assert book["one"]["A2"].hyperlink is None


def test_rows_past_the_last_go_on_to_another_worksheet(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    write_workbook(tmp_path / "t.xlsx", {"n": (["n"], [[n] for n in range(5)])})
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert {sheet.title: [row[0] for row in sheet.values] for sheet in book} == {
        "n": ["n", 0, 1],
        "n 2": ["n", 2, 3],
        "n 3": ["n", 4],
    }


@pytest.mark.parametrize("write", [write_csv, lambda path, *table: write_workbook(path, {"one": table})])
def test_a_failure_part_way_leaves_the_old_file(tmp_path, write):
    def rows():
        yield ["1"]
        raise KeyError

    (tmp_path / "t").write_text("old")
    with pytest.raises(KeyError):
        write(tmp_path / "t", ["a"], rows())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
