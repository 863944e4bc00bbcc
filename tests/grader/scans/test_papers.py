"""From a pile of scans to marks. Every sheet has the same numbers: a = 9, b = 5 and a mean of 9/14."""

import io
import re
import shutil
import zipfile
from functools import cache

import numpy as np
import openpyxl
import pen
import pytest
from PIL import Image, ImageDraw
from scanning import SCANNERS, scan

import bayesquiz
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from bayesquiz.grader.scans import page_reading
from bayesquiz.grader.scans.page_ink import evenly_lit, is_blank
from bayesquiz.grader.scans.reading import Tick
from bayesquiz.grader.submissions import unpacking
from bayesquiz.grader.submissions.paper import files
from support.classes import read_csv, write_rows
from support.scans import DPI, fill_in, paper, printed, save

TEMPLATE = """
title: A coin
draw: {n: "integer(2, 90)"}
text: Sheet number << n >>. The prior is Beta(3, 3), and there are 6 heads and 2 tails.
parts:
  a: {ask: "What is a?", kind: exact, answer: 9 + 0 * n, mistakes: {data_only: {answer: 6 + 0 * n, feedback: Add.}}}
  b: {ask: "What is b?", kind: exact, answer: 5 + 0 * n}
  mean: {ask: "What is the mean?", kind: probability, answer: a / (a + b)}
  side: {ask: "Which is likelier?", kind: choice, options: [heads, tails], answer: "'heads'", shuffle: false}
solution: Add.
"""
RIGHT = {"1a": "9", "1b": "5", "1c": "9/14", "1d": "A"}
SLIP = {"1a": "6", "1b": "5", "1c": "6/11", "1d": "A"}
ANA, BEN, CHO = IDS = "2047", "3586", "7920"


def make(folder, settings="", **options):
    (folder / "coin.yaml").write_text(TEMPLATE)
    (folder / "quiz.yaml").write_text(f"title: Exam\nseed: 1\ncover: true\n{settings}\nexercises: [coin.yaml]")
    roster = write_rows(folder / "roster.csv", [{"id": each} for each in IDS])
    return bayesquiz.make(folder / "quiz.yaml", roster=roster, out=folder / "set", formats="pdf", **options).folder


@pytest.fixture(scope="module")
def read_before():
    """By the pixels, so that each page is read once for all these tests."""
    pages, read_page = {}, page_reading.read_page

    def remembered(picture, page_id, printed, original_of):
        key = page_id, printed.number
        return pages.get(key) or pages.setdefault(key, read_page(picture, page_id, printed, original_of))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(page_reading, "read_page", remembered)
        yield


@pytest.fixture(scope="module")
def originals(tmp_path_factory, read_before):
    return {name: make(tmp_path_factory.mktemp(name), copies=copies) for name, copies in (("named", 0), ("coded", 1))}


@pytest.fixture
def named(originals, tmp_path):
    return shutil.copytree(originals["named"], tmp_path / "set")


@pytest.fixture
def coded(originals, tmp_path):
    return shutil.copytree(originals["coded"], tmp_path / "set")


def hand_in(folder, pages, name="pile.tiff"):
    (folder / "submissions").mkdir(exist_ok=True)
    save(folder / "submissions" / name, pages)
    return bayesquiz.open_set(folder)


def numbered(folder, at, answers, student_id, **options):
    """The paper at this place in the printer's file."""
    pages = printed(folder / "private" / "print.pdf", 2 * at, 2)
    return fill_in(pages, folder, bayesquiz.open_set(folder).sheet_owners[0], answers, student_id, **options)


@cache
def working():
    page = Image.new("L", (1654, 2339), 255)
    pen.PENCIL.draw(page, DPI, pen.written("3x3=9", pen.Area(40, 60, 50, 20), np.random.default_rng(0)))
    return page


def verdicts(opened, student):
    return [mark.verdict for mark in opened.marks(student)]


def statuses(opened):
    return [each.status for each in opened.grades]


def waiting(opened):
    return [(each.student, each.blank) for each in opened.waiting]


def test_an_untidy_pile_is_marked_with_every_page_accounted_for(named):
    rng = np.random.default_rng(0)
    ana, ben = paper(named, ANA, RIGHT), paper(named, BEN, RIGHT | {"1b": ""})
    pages = [ben[1], ana[1], Image.new("L", ana[0].size, 255), ana[0], ben[0], ana[1]]
    pile = [scan(page, DPI, SCANNERS["office"], rng, quarter_turns=at) for at, page in enumerate(pages)]
    graded = bayesquiz.grade(named, save(named.parent / "scans.pdf", pile))
    assert (graded.scores, graded.to_review) == ({ANA: 4, BEN: 3, CHO: None}, 0)
    fates = {row["source"]: (row["student"], row["outcome"]) for row in read_csv(graded.folder / "submissions.csv")}
    fates = [fates[f"scans.pdf page {at}"] for at in range(1, 7)]
    assert sorted([fates[1], fates[5]]) == [("", "duplicate"), (ANA, "counted")]
    assert [fates[at] for at in (0, 2, 3, 4)] == [(BEN, "counted"), ("", "ignored"), (ANA, "counted"), (BEN, "counted")]


def test_photographs_need_three_corners(named):
    rng, (cover, page) = np.random.default_rng(1), paper(named, ANA, RIGHT)
    ImageDraw.Draw(page).rectangle((0, 0, 170, 170), 255)
    ImageDraw.Draw(cover).rectangle((0, 0, cover.width, 170), 255)
    hand_in(named, [scan(cover, DPI, SCANNERS["phone"], rng)], "IMG_1.jpg")
    opened = hand_in(named, [scan(page, DPI, SCANNERS["phone"], rng, quarter_turns=1)], "IMG_2.jpg")
    assert verdicts(opened, ANA) == ["right"] * 4
    assert waiting(opened) == [(ANA, f"file: page 1 of paper {ANA}"), ("", "file: IMG_1.jpg")]


@pytest.mark.parametrize("scanner", ["coarse", "phone"])
def test_a_little_pencil_is_not_a_blank_page(scanner):
    pages = Image.new("L", working().size, 255), working()
    pictures = [scan(page, DPI, SCANNERS[scanner], np.random.default_rng(2)) for page in pages]
    assert [is_blank(each, evenly_lit(each)) for each in pictures] == [True, False]


def test_a_reading_that_falls_short_waits_and_founds_nothing_until_it_is_confirmed(named):
    opened = hand_in(named, paper(named, ANA, SLIP))
    assert verdicts(opened, ANA) == ["review", "right", "review", "right"]
    boxes = [(box.reading, box.state) for box in opened.scans.boxes]
    assert boxes == [("6", "waiting"), ("5", "confirmed"), ("6/11", "waiting"), ("A)", "confirmed")]
    opened.decide(ANA, "1a", read_as="6")
    assert verdicts(opened, ANA) == ["mistake", "right", "carried", "right"]
    assert [box.state for box in opened.scans.boxes] == ["decided", "confirmed", "confirmed", "confirmed"]
    assert statuses(opened)[0] == "graded"

    again = hand_in(named, paper(named, ANA, SLIP, seed=1))
    assert verdicts(again, ANA) == ["review", "right", "review", "right"]
    assert "has lapsed" in again.notices[0]


@pytest.mark.parametrize("read_as", ["", "5"])
def test_another_scan_never_overrules_a_marker(named, read_as):
    opened = hand_in(named, paper(named, ANA, RIGHT))
    opened.decide(ANA, "1b", read_as=read_as, points=0)
    opened.decide(ANA, "1c", read_as="1/2")
    opened.decide(ANA, "1a", read_as=opened.scans.boxes[0].reading)
    again = hand_in(named, paper(named, ANA, RIGHT, seed=1))
    assert [mark.points for mark in again.marks(ANA)] == [1, 0, 0, 1]
    assert waiting(again) == [(ANA, "1c")]
    assert ["reads it as 1/2" in look.doubt for look in again.review().marker.quick_look.waiting] == [True]
    again.decide(ANA, "1c", read_as=again.scans.boxes[2].reading)
    assert statuses(again)[0] == "graded"


def test_points_for_a_box_confirm_no_reading(named):
    opened = hand_in(named, paper(named, ANA, SLIP))
    opened.decide(ANA, "1a", points=0)
    assert waiting(opened) == [(ANA, "1c")]


def test_a_decision_for_the_class_applies_only_to_what_a_person_has_read(named):
    opened = hand_in(named, paper(named, ANA, SLIP))
    opened.decide("*", "1a", typed="6", points=0.5)
    assert verdicts(opened, ANA)[0] == "review"
    opened.decide(ANA, "1a", read_as="6")
    assert [mark.points for mark in opened.marks(ANA)] == [0.5, 1, 1, 1]


def test_the_workbook_has_the_pictures_and_the_feedback_has_the_handwriting(named):
    opened = hand_in(named, paper(named, ANA, SLIP) + paper(named, BEN, RIGHT))
    results = bayesquiz.grade(named).folder
    book = openpyxl.load_workbook(results / "review.xlsx")
    sheet, box = book["Review"], opened.scans.boxes[0]
    assert [(each.anchor._from.row, each.anchor._from.col) for each in sheet._images] == [(1, 2), (2, 2)]
    pictures = zipfile.ZipFile(results / "review.xlsx")
    assert pictures.read("xl/media/image1.jpeg") == opened.scans.crop(box.page, "1a")
    assert '"typed">6<' not in (results / "feedback" / f"{ANA}.html").read_text("utf-8")
    sheet.cell(2, [cell.value for cell in sheet[1]].index("read_as") + 1, "9")
    sheet.cell(3, [cell.value for cell in sheet[1]].index("read_as") + 1, "6/2")
    assert {(cell.alignment.wrap_text, cell.alignment.vertical) for cell in sheet[2] if cell.value} == {(True, "top")}
    book.save(named / "decisions" / "mine.xlsx")
    graded = bayesquiz.grade(named)
    assert (graded.scores[ANA], graded.to_review) == (3, 0)
    ana, ben = (
        re.findall(
            r'<img[^>]* src="data:image/jpeg;base64,(.*?)"', (results / "feedback" / f"{each}.html").read_text("utf-8")
        )
        for each in (ANA, BEN)
    )
    assert (len(ana), len(ben), set(ana[-2:]) & set(ben)) == (6, 6, set())
    assert Image.open(io.BytesIO(opened.scans.page(opened.scans.pages_of(ANA)[1]))).height > 1000


@pytest.mark.parametrize(("word", "left"), [("ignore", 0), ("count", 3)])
def test_a_missing_page_is_one_item_and_not_empty_answers(named, word, left):
    cover, page = paper(named, ANA, RIGHT)
    opened = hand_in(named, [cover])
    assert (waiting(opened), verdicts(opened, ANA)) == ([(ANA, f"file: page 2 of paper {ANA}")], ["review"] * 4)
    opened.decide(ANA, "1a", read_as="9")
    opened.decide(*waiting(opened)[0], read_as=word)
    assert len(opened.waiting) == left
    assert verdicts(opened, ANA) == ["right", *["review" if left else "blank"] * 3]
    feedback = (opened.write_results().folder / "feedback" / f"{ANA}.html").read_text("utf-8")
    assert ("missing from the scans, so these are marked as unanswered: 1b, 1c, 1d." in feedback) == (not left)
    assert verdicts(hand_in(named, [page], "found.png"), ANA) == ["right"] * 4


def test_an_extra_sheet_waits_and_then_stays_with_its_student_even_if_renamed(named):
    opened = hand_in(named, [*paper(named, ANA, RIGHT), working()])
    assert waiting(opened) == [("", "file: pile.tiff page 3")]
    assert f"comes after page 2 of paper {ANA}" in opened.waiting[0].cause
    opened.decide(*waiting(opened)[0], read_as=ANA)
    (named / "submissions" / "pile.tiff").rename(named / "submissions" / "monday.tiff")
    opened.refresh()
    assert (opened.waiting, opened.notices, len(opened.scans.pages_of(ANA))) == ([], [], 3)


def test_two_different_leaves_with_one_code_both_wait(named):
    opened = hand_in(named, [*paper(named, ANA, SLIP), paper(named, ANA, RIGHT)[1]])
    assert waiting(opened) == [(ANA, "file: pile.tiff page 2"), (ANA, "file: pile.tiff page 3")]
    assert verdicts(opened, ANA) == ["review"] * 4
    opened.decide(ANA, "file: pile.tiff page 3", read_as="count")
    assert (opened.waiting, verdicts(opened, ANA)) == ([], ["right"] * 4)


def test_another_sets_pages_are_one_item(named, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "quiz.yaml").write_text("title: Other\nseed: 1\ncover: true\nexercises: [beta-posterior]")
    made = bayesquiz.make(other / "quiz.yaml", copies=1, out=other / "set", formats="pdf")
    opened = hand_in(named, [*printed(made.folder / "private" / "print.pdf"), *paper(named, ANA, RIGHT)])
    (item,) = opened.waiting
    assert "another set" in item.blank
    shutil.move(made.folder, tmp_path / "retake")
    opened.refresh()
    (item,) = opened.waiting
    assert item.blank == "file: pages of the set retake"
    opened.decide("", item.blank, read_as="ignore")
    assert (opened.waiting, statuses(opened)) == ([], ["graded", "missing", "missing"])


def test_pages_printed_before_a_change_are_still_read_but_not_after_a_reissue(named):
    pages = paper(named, ANA, RIGHT) + paper(named, BEN, RIGHT)
    make(named.parent, "room: more", reissue=BEN)
    opened = hand_in(named, pages)
    assert verdicts(opened, ANA) == ["right"] * 4
    assert (waiting(opened), opened.marks(BEN)) == ([(BEN, f"file: paper {BEN}")], [])
    assert "earlier sheet" in opened.waiting[0].cause


def test_numbered_papers_of_one_copy_stay_together_by_their_codes(coded):
    ana, ben = numbered(coded, 0, RIGHT, ANA, id_pages=1), numbered(coded, 1, SLIP, BEN, id_pages=1)
    opened = hand_in(coded, [ana[0], ben[1], ben[0], ana[1]])
    assert (verdicts(opened, ANA), verdicts(opened, BEN)) == (["right"] * 4, ["review", "right", "review", "right"])


@pytest.mark.parametrize(("written", "cause"), [(ANA, "on another paper too"), ("", "not written"), ("2046", "roster")])
def test_an_id_counts_only_if_it_is_one_students_and_on_one_paper(coded, written, cause):
    opened = hand_in(coded, numbered(coded, 0, RIGHT, ANA, id_pages=1) + numbered(coded, 1, SLIP, written, id_pages=1))
    item = opened.waiting[-1]
    assert cause in item.cause
    assert statuses(opened) == ["missing" if written == ANA else "graded", "missing", "missing"]
    assert Image.open(io.BytesIO(opened.scans.heading(opened.scans.pages_in(item.source)[0]))).height < 200
    opened.decide("", item.blank, read_as=BEN)
    assert (waiting(opened), opened.grades[0].score) == ([(BEN, "1a"), (BEN, "1c")], 4)


def test_the_page_with_another_id_is_named_and_pictured(coded):
    opened = hand_in(coded, [numbered(coded, 0, RIGHT, ANA)[0], numbered(coded, 0, RIGHT, BEN)[1]])
    (item,) = opened.waiting
    assert f"{ANA} on page 1; {BEN} on page 2" in item.cause
    pictures = opened.scans.headings(item.source), opened.scans.heading(opened.scans.pages_in(item.source)[0])
    both, one = (Image.open(io.BytesIO(each)).height for each in pictures)
    assert both == 2 * one


def test_photocopies_go_by_the_id_on_each_page(coded):
    ana, ben = numbered(coded, 0, RIGHT, ANA), numbered(coded, 0, SLIP, BEN, id_pages=1)
    opened = hand_in(coded, [ana[0], ben[1], ben[0], ana[1]])
    assert (verdicts(opened, ANA), verdicts(opened, BEN)) == (["right"] * 4, ["review"] * 4)
    opened.decide("", "file: pile.tiff page 2", read_as=BEN)
    assert waiting(opened) == [(BEN, "1a"), (BEN, "1c")]


def test_without_a_roster_a_person_says_whose_each_paper_is(tmp_path, originals):
    quiz = originals["coded"].parent / "quiz.yaml"
    folder = bayesquiz.make(quiz, copies=1, out=tmp_path / "set", formats="pdf").folder
    opened = hand_in(folder, numbered(folder, 0, RIGHT, ANA))
    assert (opened.grades, len(opened.waiting)) == ([], 1)
    opened.decide(*waiting(opened)[0], read_as=ANA)
    assert [(each.student, each.score) for each in opened.grades] == [(ANA, 4)]


def test_a_students_own_upload_counts_only_for_them(named):
    with zipfile.ZipFile(archive := named.parent / "download.zip", "w") as download:
        for sender, owner in ((ANA, ANA), (CHO, BEN)):
            pages = save(named.parent / "pages.tiff", paper(named, owner, RIGHT))
            download.write(pages, f"Exam_{sender}_attempt_2027-01-08-10-00-00_pages.tiff")
    assert statuses(bayesquiz.open_set(named, archive)) == ["graded", "missing", "review"]


def test_documents_without_codes_and_damaged_files_are_one_item_each(named):
    hand_in(named, [working(), working()], f"{ANA}.tiff")
    (named / "submissions" / "cut.pdf").write_bytes((named / "private" / "print.pdf").read_bytes()[:900])
    causes = {each.student: each.cause for each in bayesquiz.open_set(named).waiting}
    assert ("no page with corner codes" in causes[ANA], "damaged" in causes[""], len(causes)) == (True, True, 2)


def test_what_was_read_is_kept_and_a_scan_may_be_large(named, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_FILE_BYTES", 1000)
    before = hand_in(named, paper(named, ANA, RIGHT)).marks(ANA)
    assert [mark.points for mark in before] == [1] * 4
    monkeypatch.setattr(files, "can_read_scans", lambda: False)
    assert bayesquiz.open_set(named).marks(ANA) == before
    next((named / "private" / "scans").glob("*.reading")).write_bytes(b"damaged")
    with pytest.raises(InputError, match=r'install "\.\[scan\]"'):
        bayesquiz.grade(named)
    write_rows(named / "submissions" / "typed.csv", [{"student": BEN, "1a": "9"}])
    graded = bayesquiz.grade(named)
    assert (graded.scores[BEN], 'install ".[scan]"' in graded.notices[0]) == (1, True)


def test_a_marker_gets_each_box_alone_and_a_missing_page_once(named):
    opened = hand_in(named, [*paper(named, ANA, SLIP), *paper(named, BEN, SLIP), paper(named, CHO, RIGHT)[0]])
    items = [(item.blank, *item.students) for item in opened.review("me").items]
    assert items == [(f"file: page 2 of paper {CHO}", CHO), ("1a", ANA), ("1a", BEN), ("1c", ANA), ("1c", BEN)]


def test_an_unwritten_paper_is_noted_and_an_uploaded_one_replaces_no_answers(named):
    shutil.copy(sheet := named / "handout" / f"{ANA}.pdf", named.parent / "pile.pdf")
    opened = bayesquiz.open_set(named, named.parent / "pile.pdf")
    assert (verdicts(opened, ANA), "nothing written" in opened.notices[0]) == (["blank"] * 4, True)
    (named / "decisions" / "mine.csv").write_text(f"student,blank,typed,read_as,points\n,file: paper {ANA},,ignore,")
    opened.refresh()
    assert statuses(opened)[0] == "missing"
    (named / "decisions" / "mine.csv").unlink()
    (download := named / "submissions").mkdir()
    start = f"Exam_{ANA}_attempt_2027-01-08-10-00-00"
    shutil.copy(sheet, download / f"{start}_sheet.pdf")
    assert statuses(bayesquiz.open_set(named))[0] == "review"
    write_rows(download / f"{start}_answers.csv", [{"student": ANA, **RIGHT}])
    assert bayesquiz.open_set(named).grades[0][2:4] == (4, "graded")


def test_a_cross_beside_a_tick_is_in_doubt():
    marks = [Tick.TICKED, Tick.EMPTY, Tick.TICKED], [Tick.TICKED, Tick.EMPTY, Tick.CROSSED], [Tick.EMPTY, Tick.FILLED]
    boxes = [page_reading._ticked(each) for each in marks]
    assert [(box.text, bool(box.doubt)) for box in boxes] == [("A, C", False), ("A, C", True), ("B)", True)]


@pytest.mark.parametrize(("across", "down"), [(-90, 0), (-20, 26)], ids=["among the working", "under it"])
def test_an_answer_that_misses_its_box_is_not_a_blank(named, across, down):
    rng, pages = np.random.default_rng(0), paper(named, ANA, {"1a": "9"})
    areas = {area.label: area for area in reversed(load_record(SetFolder(named)).layout_of(ANA).pages[1])}
    box, tick = areas["1c"], areas["1d"]
    pen.Pen().draw(pages[1], DPI, pen.written("9/14", pen.Area(box.left + across, box.top + down, 30, 14), rng, 6))
    underline = [round(each * DPI / 25.4) for each in (tick.left + 14, tick.top + 4.5, tick.left + 25, tick.top + 4.5)]
    ImageDraw.Draw(pages[1]).line(underline, fill=40, width=3)
    assert verdicts(hand_in(named, pages), ANA) == ["right", "blank", "review", "review"]


def test_a_loose_page_in_the_pile_can_be_marked_by_hand(named):
    opened = hand_in(named, [*paper(named, ANA, RIGHT), working()])
    review = opened.review()
    (loose,) = (item for item in review.items if item.is_file)
    review.mark_by_hand(loose, BEN, answers=SLIP)
    assert not any(item.is_file for item in review.items)
    assert [mark.verdict for mark in opened.marks(BEN)] == ["mistake", "right", "carried", "right"]
