"""What a page's boxes cannot show by themselves: writing around them, a bent leaf, and pencil that a scan has lost."""

import numpy as np
import pen
import pytest
from PIL import Image
from scanning import SCANNERS, scan

import bayesquiz
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from bayesquiz.grader.scans.page import BoxScan
from bayesquiz.grader.scans.page_reading import read_page
from support.scans import DPI, fill_in, printed, save

TEMPLATE = """
title: A coin
draw: {n: "integer(2, 90)"}
text: Sheet number << n >>.
parts:
  a: {ask: "What is a?", kind: exact, answer: 9 + 0 * n}
  b: {ask: "What is b?", kind: exact, answer: 5 + 0 * n}
  side: {ask: "Which is likelier?", kind: choice, options: [heads, tails, neither], answer: "'heads'", shuffle: false}
  table: {ask: Fill it in., kind: table, rows: [A, B], columns: {c: {kind: number, answer: "[n, 2 * n]"}}}
solution: Add.
"""
RIGHT = {"1a": "9", "1b": "5", "1c": "A", "1d": "3", "1e": "6"}
READ = {label: BoxScan(text) for label, text in (RIGHT | {"1c": "A)"}).items()}


class Sheet:
    """The one page of a coded copy. Places on it are millimetres from the top left of a blank's first box."""

    def __init__(self, folder, answers, student_id="2047"):
        self.folder, self.record, self.rng = folder, load_record(SetFolder(folder)), np.random.default_rng(0)
        owner = self.record.sheets[0].owner
        self.pdf = folder / "handout" / f"{owner}.pdf"
        [self.page] = fill_in(printed(self.pdf), folder, owner, answers, student_id)
        self.boxes = {area.label: area for area in reversed(self.record.layout_of(owner).pages[0])}

    def write(self, label, text, across, down, height=5, tool=None):
        box = self.boxes[label]
        place = pen.Area(box.left + across - 20, box.top + down - 7, 40, 14)
        (tool or pen.Pen()).draw(self.page, DPI, pen.written(text, place, self.rng, height))

    def draw(self, label, *points):
        pen.Pen().draw(self.page, DPI, [np.add(points, (self.boxes[label].left, self.boxes[label].top))])

    def read(self, scanner="office"):
        picture = scan(self.page, DPI, SCANNERS[scanner], self.rng) if scanner else self.page
        return read_page(picture, "", self.record.printed, lambda _: self.pdf.read_bytes())[0]

    def doubted(self, scanner="office"):
        return {label for label, box in self.read(scanner).boxes.items() if box.doubt}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strays")
    (folder / "coin.yaml").write_text(TEMPLATE)
    (folder / "quiz.yaml").write_text("title: Exam\nseed: 1\nexercises: [coin.yaml]")
    (folder / "roster.csv").write_text("id\n2047\n")
    roster = folder / "roster.csv"
    return bayesquiz.make(folder / "quiz.yaml", roster=roster, copies=1, out=folder / "set", formats="pdf").folder


def bent(page, millimetres):
    """With its corners where they were, and its middle lower."""
    rows, rim = np.arange(page.height), 20 * DPI / 25.4
    sag = millimetres * DPI / 25.4 * np.sin(np.pi * np.clip((rows - rim) / (page.height - 2 * rim), 0, 1))
    return Image.fromarray(np.asarray(page)[np.rint(rows - sag).astype(int)])


@pytest.mark.parametrize("sag", [3, 8, 8.5, -8])
def test_nothing_is_read_on_a_page_that_is_out_of_register(folder, sag):
    sheet = Sheet(folder, RIGHT)
    sheet.page = bent(sheet.page, sag)
    page = sheet.read(None)
    assert {(box.text, "bent" in box.doubt) for box in (page.student_id, *page.boxes.values())} == {("", True)}


@pytest.mark.parametrize("scanner", SCANNERS)
def test_working_and_a_slight_bend_raise_no_doubt(folder, scanner):
    sheet = Sheet(folder, RIGHT)
    sheet.write("1a", "3x3=9", -22, 8)
    sheet.write("1b", "2500 over 500", -16, 8, height=4)
    sheet.write("1e", "2x3=6", 0, 24)
    sheet.draw("1c", (0.5, 4), (8, -3.5))
    sheet.page = bent(sheet.page, 0.7)
    page = sheet.read(scanner)
    assert (page.boxes, page.student_id) == (READ, BoxScan("2047"))


@pytest.mark.parametrize("scanner", ["office", "coarse", "phone", None])
def test_a_bare_part_is_blank(folder, scanner):
    assert set(Sheet(folder, {}).read(scanner).boxes.values()) == {BoxScan()}


@pytest.mark.parametrize("scanner", ["office", "phone"])
def test_a_small_answer_anywhere_in_its_part_is_not_a_blank(folder, scanner):
    sheet = Sheet(folder, {})
    sheet.write("1a", "9", -85, -12, height=2.6)
    sheet.draw("1c", (14, 4.5), (24, 4.7))
    sheet.write("1e", "6", -40, 22, tool=pen.PENCIL)
    assert sheet.doubted(scanner) == {"1a", "1c", "1d", "1e"}


def test_writing_that_hangs_from_one_box_is_no_answer_to_the_next(folder):
    sheet = Sheet(folder, {})
    sheet.write("1a", "9", 23, 18, height=8)
    assert sheet.doubted() == {"1a"}


@pytest.mark.parametrize("scanner", SCANNERS)
@pytest.mark.parametrize(
    "stroke",
    [[(14, 2.4), (23.5, 2.1)], [(-9, 10), (-7.5, 12), (-4, 8)], [(90, 0), (92, 4), (94, 0)]],
    ids=["through the option", "a tick beside another box", "a note"],
)
def test_a_tick_with_other_ink_among_the_options_waits(folder, stroke, scanner):
    sheet = Sheet(folder, RIGHT)
    sheet.draw("1c", *stroke)
    assert sheet.doubted(scanner) == {"1c"}


def test_an_arrow_from_a_box_or_a_note_in_the_margin_waits(folder):
    sheet = Sheet(folder, RIGHT)
    sheet.draw("1a", (-6, 8), (-20, 8), (-17, 6), (-20, 8), (-17, 10))
    sheet.write("1a", "7", -26, 8)
    sheet.write("1b", "7", 55, 8)
    assert sheet.doubted() == {"1a", "1b"}


@pytest.mark.parametrize("ending", ["tiff", "pdf", "jpg"])
def test_an_empty_box_in_black_and_white_is_no_evidence(folder, tmp_path, ending):
    sheet = Sheet(folder, {"1a": "9"})
    sheet.write("1b", "5", 23, 8, tool=pen.PENCIL)
    file = save(tmp_path / f"pile.{ending}", [sheet.page.point(lambda level: 255 * (level > 140))])
    boxes = bayesquiz.open_set(folder, file).scans.boxes
    assert [box.state for box in boxes] == ["confirmed", *["waiting"] * 4]
    assert all("look at the paper" in box.cause for box in boxes[1:])


def test_without_its_pdf_a_page_confirms_only_numbers_until_the_file_is_back(folder, tmp_path):
    sheet = Sheet(folder, {"1a": "9", "1c": "A"})
    file, away = save(tmp_path / "page.png", [sheet.page]), tmp_path / "away.pdf"
    sheet.pdf.rename(away)
    without = bayesquiz.open_set(folder, file).scans.boxes
    away.rename(sheet.pdf)
    assert [box.state for box in without] == ["confirmed", *["waiting"] * 4]
    states = [box.state for box in bayesquiz.open_set(folder, file).scans.boxes]
    assert states == ["confirmed", "blank", "confirmed", "blank", "blank"]
