import io
import shutil
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, strategies as st

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import model, parse_table, read_table, spreadsheets
from support.inbox import zipped

SAVED = Path(__file__).parent / "saved"
ROWS = [["student", "name", "1a"], ["0042", "Núñez, Ana", "0,643"], ["0057", "Ben O'Hara", "9/14"]]


def cells(data):
    return [row.cells for row in parse_table(data, "table")[0].rows]


def workbook(rows, edit=lambda xml: xml):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    with ZipFile(out) as parts:
        return zipped({n: edit(parts.read(n)) if "sheet1" in n else parts.read(n) for n in parts.namelist()})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_usual_delimiter_and_encoding(encoding, delimiter, newline):
    text = newline.join(delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in row) for row in ROWS)
    assert cells(text.encode(encoding)) == ROWS


def test_commas_in_titles_and_decimals_do_not_hide_the_semicolons():
    text = "Statistics, week 2\nDr Lee, room 4\nstudent;1a\n0042;0,5\n0057;0,25\n"
    assert cells(text.encode())[2:] == [["student", "1a"], ["0042", "0,5"], ["0057", "0,25"]]


def test_one_column_of_fractions_is_not_split():
    assert cells(b"1a\n9/14\n5/14\n") == [["1a"], ["9/14"], ["5/14"]]


def test_rows_keep_their_line_numbers():
    [table] = parse_table(b'a,b\n\n"two\nlines",1\n,\nlast,2\n', "table")
    assert [row.line for row in table.rows] == [1, 3, 6]


def test_a_stray_quote_cannot_swallow_the_rows_below():
    with pytest.raises(InputError, match=r"table:2: has a quotation mark"):
        cells(b'student,1a\n0042,"9\n0057,5\n')


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_spreadsheet_cells_are_read_for_what_they_are(suffix, tmp_path):
    notes, answers = read_table(shutil.copy(SAVED / f"cells.{suffix}", tmp_path / "misnamed.csv"))
    assert (notes.name, answers.name, answers.rows[0].line) == ("Notes", "Answers", 3)
    assert [entry_of(row.cells[1])[:3] for row in answers.rows] == [
        ("2027-09-14", ("9/14", "14/9"), ""),
        ("1950-01-01", ("1/50",), ""),
        ("03:01:00", ("3:1",), ""),
        ("64.3%", (), ""),
        ("0042", (), ""),
        ("9", (), ""),
        ("9/14", (), ""),
        ("#DIV/0!", (), "the spreadsheet shows the error #DIV/0!"),
        ("0.75", (), ""),
        ("0.642857142857143" if suffix == "xls" else "9/14", (), ""),
        ("1/3", (), ""),
        ("27:05:00", ("27:5",), ""),
        ("Núñez  Peña", (), ""),
    ]


def test_a_formula_with_no_saved_result_is_not_a_blank():
    [[reference, arithmetic]] = cells(workbook([["=C9*2", "=1/3"]]))
    assert "no saved result" in entry_of(reference).problem
    assert entry_of(arithmetic)[:3] == ("1/3", (), "")


@pytest.mark.parametrize("number", [9, 0.5, 0.643])
def test_a_number_in_a_cell_that_kept_a_date_format_needs_a_person(number):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.cell(1, 1, number).number_format = "d-mmm"
    book.save(out)
    entry = entry_of(cells(out.getvalue())[0][0])
    assert "as a date" in entry.problem
    assert not entry.candidates


def test_a_million_empty_rows_are_skipped():
    tail = b'<row><c s="0"/></row>' * 1_100_000
    assert cells(workbook(ROWS, lambda xml: xml.replace(b"</sheetData>", tail + b"</sheetData>"))) == ROWS
    assert cells(b"a,b\r\n1,\r\n" + b",,,,,,,,,,,,\r\n" * 1_100_000) == [["a", "b"], ["1", ""]]


@pytest.mark.parametrize("numbered", [True, False])
def test_rows_between_long_empty_runs_keep_their_numbers(numbered):
    lines = [5_000, 5_001, 9_000, *range(12_000, 14_000)]
    rows = "".join(
        (f'<row r="{line}">' if numbered else "<row>")
        + (f"<c><v>{line}</v></c>" if line in lines else "<c/>")
        + "</row>"
        for line in range(2, 18_000)
    )
    data = workbook([["a"]], lambda xml: xml.replace(b"</sheetData>", f"{rows}</sheetData>".encode()))
    [table] = parse_table(data, "t.xlsx")
    assert [(row.line, *row.cells) for row in table.rows[1:]] == [(line, str(line)) for line in lines]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a," * 3000, "2,000 columns"),
        (b"a\n" * 1_100_000, "1,048,576 rows"),
        (b"a,b\n1," + b"9" * 200_000, "131,072 characters"),
        (workbook([["a"] * 3000]), "2,000 columns"),
        (workbook([[7]], lambda xml: xml.replace(b'"n"><v>7', b'"str"><v>' + b"x" * 200_000)), "131,072 characters"),
        (workbook(ROWS, lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999999"')), "1,048,576 rows"),
        (zipped({"content.xml": b"<a>" + b"x" * 3_000_000}), "131,072 characters"),
        (workbook(ROWS)[:900], "is damaged"),
        ((SAVED / "cells.xls").read_bytes()[:900], "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        cells(data)


def test_repeats_in_an_ods_file_count_towards_the_limits():
    with ZipFile(SAVED / "cells.ods") as parts:
        xml = parts.read("content.xml").replace(
            b"<table:table-row ", b'<table:table-row table:number-rows-repeated="9999999999" ', 1
        )
    with pytest.raises(InputError, match="limit"):
        cells(zipped({"content.xml": xml}))


EMPTY_ROW = b"<table:table-row><table:table-cell/></table:table-row>"
LAST_ROW = b"<table:table-row><table:table-cell><text:p>last</text:p></table:table-cell></table:table-row>"
GROUPED = b"<table:table-row-group>%b</table:table-row-group>"


@pytest.mark.parametrize(
    ("tail", "last"),
    [
        (EMPTY_ROW * 1_100_000, []),
        (EMPTY_ROW * 50 + LAST_ROW + EMPTY_ROW * 50, ["last"]),
        (GROUPED % (LAST_ROW + EMPTY_ROW) + EMPTY_ROW, ["last"]),
        (EMPTY_ROW + GROUPED % EMPTY_ROW, []),
    ],
    ids=range(4),
)
def test_empty_rows_at_the_end_of_an_ods_worksheet_hide_nothing(tail, last):
    with ZipFile(SAVED / "cells.ods") as parts:
        xml = parts.read("content.xml").replace(b"number-rows-repeated", b"unused")
    before = [row[0] for row in cells(zipped({"content.xml": xml}))]
    longer = xml.replace(b"</table:table>", tail + b"</table:table>")
    assert [row[0] for row in cells(zipped({"content.xml": longer}))] == before + last


def test_size_limits(monkeypatch):
    monkeypatch.setattr(model, "MAX_CELLS", 8)
    with pytest.raises(InputError, match="8 cells"):
        cells(workbook(ROWS))
    monkeypatch.setattr(spreadsheets, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more"):
        cells(workbook(ROWS))


@given(st.sampled_from(["xlsx", "xls", "ods"]), st.integers(0, 6400), st.binary(min_size=1, max_size=8))
def test_a_damaged_workbook_is_read_or_refused(suffix, at, noise):
    data = (SAVED / f"cells.{suffix}").read_bytes()
    with suppress(InputError):
        tables = parse_table(data[:at] + noise + data[at + len(noise) :], "table")
        assert all(isinstance(cell, str) for table in tables for row in table.rows for cell in row.cells)
