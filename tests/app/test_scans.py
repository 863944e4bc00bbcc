"""Scans in the app. Every sheet has the same numbers: a = 9, b = 5 and a mean of 9/14."""

import re
import shutil
from html import unescape
from io import BytesIO

import numpy as np
import pen
import pytest
from PIL import Image, ImageChops

import bayesquiz
from bayesquiz.commands import marking
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from bayesquiz.grader.submissions.paper import files
from support.app import browsing, client_for, fetched, violations_in_both_schemes
from support.classes import write_rows
from support.scans import DPI, fill_in, printed, save

TEMPLATE = """
title: A coin
draw: {n: "integer(2, 90)"}
text: Sheet number << n >>. The prior is Beta(3, 3), and there are 6 heads and 2 tails.
parts:
  a: {ask: "What is a?", kind: exact, answer: 9 + 0 * n}
  b: {ask: "What is b?", kind: exact, answer: 5 + 0 * n}
  mean: {ask: "What is the mean?", kind: probability, answer: a / (a + b)}
  why: {ask: "Why did it move?", kind: text, answer: Heads.}
"""
SET = "/sets/exam"
ANA, BEN, CHO, DEV, EVA = IDS = "2047", "3586", "7920", "4653", "6238"
PLAIN = "1a to 1c: is this what they wrote?"
RIGHT = {"1a": "9", "1b": "5", "1c": "9/14"}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Ana and Ben slip in 1a, Cho crosses it out, Dev leaves a digit out of the id, and Eva's second page is lost."""
    course = tmp_path_factory.mktemp("scans")
    (course / "coin.yaml").write_text(TEMPLATE)
    (course / "quiz.yaml").write_text("title: Exam\nseed: 1\ncover: true\nroom: less\nexercises: [coin.yaml]")
    roster = write_rows(course / "roster.csv", [{"id": each, "name": f"Name {each}"} for each in IDS])
    folder = bayesquiz.make(course / "quiz.yaml", roster=roster, out=course / "exam", formats="pdf", copies=1).folder
    record, pile, rng = load_record(SetFolder(folder)), [], np.random.default_rng(0)
    owner = record.sheets[0].owner
    written = {
        ANA: {"1a": "6", "1b": "5", "1c": "6/11", "1d": "3x3=9"},
        BEN: {**RIGHT, "1a": "7", "1d": "6=2x3"},
        CHO: RIGHT,
        DEV[:3]: RIGHT,
        EVA: RIGHT,
    }
    for at, (student, answers) in enumerate(written.items()):
        pile += fill_in(printed(folder / "private" / "print.pdf", 2 * at, 2), folder, owner, answers, student)
    box = next(area for area in record.layout_of(owner).pages[1] if area.label == "1a")
    pen.Pen().draw(pile[5], DPI, pen.crossing_out("one stroke", pen.Area(box.left + 14, box.top + 4, 18, 8), rng))
    (folder / "submissions").mkdir(exist_ok=True)
    save(folder / "submissions" / "pile.tiff", pile[:-1])
    bayesquiz.grade(folder)
    return course


@pytest.fixture
def course(original, tmp_path):
    return shutil.copytree(original, tmp_path / "course")


def verdicts(course, student):
    return [mark.verdict for mark in bayesquiz.open_set(course / "exam").marks(student)][:3]


def screen_of(client, course, blank):
    """The form of the first screenful for a blank, as the page would send it untouched."""
    looks = bayesquiz.open_set(course / "exam").review("me").marker.quick_look.waiting
    start = next(each.id for each in looks if each.blank == blank)
    return form_in(client.get(f"{SET}/scans/look?start={start}").text)


def form_in(html):
    return {name: unescape(value) for name, value in re.findall(r'name="((?:version|text)-[^"]+)" value="(.*?)"', html)}


def retyped(form, old, new):
    return {name: new if value == old else value for name, value in form.items()}


def test_a_pile_is_settled_from_the_keyboard(browser, course):
    with browsing(browser, course) as page:

        def press(*keys, heading):
            with page.expect_navigation():
                for key in keys:
                    page.keyboard.press(key)
            assert page.inner_text("h1") == heading

        page.goto(f"{SET}/scans")
        assert violations_in_both_schemes(page) == []
        press("Enter", heading="Whose papers are these?")
        assert page.inner_text("output") == "No such id"
        page.keyboard.type("nam")
        assert page.inner_text("output").startswith("Fits")
        page.keyboard.type(f"e {DEV}")
        assert (page.inner_text("output"), violations_in_both_schemes(page)) == (f"Name {DEV}", [])
        press("Enter", heading=PLAIN)
        assert violations_in_both_schemes(page) == []
        assert [each.input_value() for each in page.locator("[data-reading]").all()] == ["6", "7", "6/11"]
        assert not re.search(r"\b9\b|Name|key", page.inner_text("main"))
        press("Enter", heading="1a: look at each")
        assert verdicts(course, BEN)[0] == "wrong"
        press("Escape", "u", heading=PLAIN)
        assert verdicts(course, BEN)[0] == "review"
        press("ArrowDown", "ArrowDown", "9", "Enter", "Enter", heading="1a: look at each")
        press(*"blank", "Enter", heading="Scans")
    assert verdicts(course, ANA) == ["wrong", "right", "carried"]
    assert verdicts(course, BEN) == verdicts(course, DEV) == ["right"] * 3
    assert verdicts(course, CHO) == ["blank", "right", "right"]


def test_boxes_below_the_window_are_shown_before_they_are_confirmed(browser, course):
    with browsing(browser, course, viewport={"width": 420, "height": 420}) as page:
        page.goto(f"{SET}/scans")
        page.click(".blanks a:has-text('1a')")
        page.wait_for_load_state()
        page.keyboard.press("Enter")
        assert (page.evaluate("scrollY") > 0, verdicts(course, BEN)[0]) == (True, "review")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    assert verdicts(course, BEN)[0] == "wrong"


def test_a_doubtful_box_is_saved_only_once_it_has_been_checked(course):
    client = client_for(course)
    second = client.post(f"{SET}/scans/look", data=screen_of(client, course, "1a"), follow_redirects=True)
    form = {name: "9" if name.startswith("text") else value for name, value in form_in(second.text).items()}
    client.post(f"{SET}/scans/look", data=form)
    assert verdicts(course, CHO)[0] == "review"
    client.post(f"{SET}/scans/look", data={**form, "seen": next(iter(form)).removeprefix("version-")})
    assert verdicts(course, CHO)[0] == "right"


@pytest.mark.parametrize(
    ("text", "verdict"), [("3/2", "wrong"), ("-2/3", "wrong"), ("2/3 or 1/2", "review"), ("64.3", "review")]
)
def test_whatever_is_written_is_saved_and_only_a_real_doubt_goes_on_to_review(course, text, verdict):
    """The key is 64.3%, so that one may only lack its sign."""
    client = client_for(course)
    form = retyped(screen_of(client, course, "1a"), "6/11", text)
    answer = client.post(f"{SET}/scans/look", data=retyped(form, "6", "9"), follow_redirects=True)
    assert (verdicts(course, ANA)[2], "need your judgement" in answer.text) == (verdict, verdict == "review")
    review = bayesquiz.open_set(course / "exam").review("me")
    item = review.entry(ANA, "1c")
    assert (item.typed, review.marker.quick_look.has(item.id)) == (text, False)
    assert not any("/" in each.read_as and "%" in each.read_as for each in review.choices(item))


def test_two_papers_are_not_given_to_one_student_by_a_quick_look(course):
    folder, client = course / "exam", client_for(course)
    owner = load_record(SetFolder(folder)).sheets[0].owner
    cover, page = printed(folder / "private" / "print.pdf", 10, 2)
    fill_in([cover], folder, owner, {}, ANA)
    fill_in([cover.copy(), page], folder, owner, {"1a": "9", "1d": "1x1"}, ANA)
    save(folder / "submissions" / "more.tiff", [cover, page])
    form = screen_of(client, course, "id")
    assert sorted(value for name, value in form.items() if name.startswith("text")) == ["", "", DEV[:3]]
    looks = [name.removeprefix("text-") for name, value in form.items() if not value]
    answer = client.post(f"{SET}/scans/look", data={**retyped(form, "", ANA), "seen": looks})
    assert (answer.status_code, answer.text.count("two papers")) == (422, 2)

    half_right = retyped(form, "", "Name") | {f"text-{looks[0]}": DEV}
    answer = client.post(f"{SET}/scans/look", data={**half_right, "seen": looks})
    assert (answer.status_code, form_in(answer.text)) == (422, half_right)

    review = bayesquiz.open_set(folder).review("me")
    assert review.history() == []
    for look in looks:
        review.settle(review.item(look), read_as=ANA)
    html = client.get(f"{SET}/review/items/{looks[0]}").text
    assert len(set(re.findall(r'<img src="([^"]+/1d)"', html))) == 2


@pytest.mark.parametrize("shifts", [(0, 2), (2, 0)])
def test_a_second_scan_of_a_paper_leaves_it_with_its_student(course, shifts):
    """Whichever of the two the machine would prefer."""
    sent = course / "exam" / "submissions"
    with Image.open(sent / "pile.tiff") as pile:
        cover, page = (pile.seek(at) or pile.convert("L") for at in (6, 7))
    first, second = (ImageChops.offset(cover, shift, 0) for shift in shifts)
    save(sent / "pile.tiff", [first, page])
    review = bayesquiz.open_set(course / "exam").review("me")
    review.settle(review.items[0], read_as=DEV)
    save(sent / "again.tiff", [second])
    assert verdicts(course, DEV) == ["right"] * 3


def test_a_spare_copy_is_said_to_be_empty(course):
    folder = course / "exam"
    save(folder / "submissions" / "spare.tiff", printed(folder / "private" / "print.pdf", 10, 2))
    causes = [item.cause for item in bayesquiz.open_set(folder).review().items if item.is_file]
    assert sum("may be a spare copy" in cause for cause in causes) == 1


def test_a_papers_empty_boxes_in_black_and_white_are_one_screen_with_its_name(course):
    folder, client = course / "exam", client_for(course)
    owner = load_record(SetFolder(folder)).sheets[0].owner
    page = fill_in(printed(folder / "private" / "print.pdf", 8, 2), folder, owner, {"1b": "5"}, EVA)[1]
    save(folder / "submissions" / "lost.png", [page.point(lambda level: 255 * (level > 140))])
    looks = bayesquiz.open_set(folder).review("me").marker.quick_look.waiting
    html = client.get(f"{SET}/scans/look?start={next(each.id for each in looks if each.student == EVA)}").text
    assert (f"Name {EVA}" in html, [*form_in(html).values()][1::2]) == (True, ["blank"] * 3)
    client.post(f"{SET}/scans/look", data=form_in(html))
    assert [mark.verdict for mark in bayesquiz.open_set(folder).marks(EVA)] == ["blank", "right", "blank", "blank"]


def test_a_stale_screen_changes_nothing_that_was_settled_meanwhile(course):
    client = client_for(course)
    form = screen_of(client, course, "1a")
    bayesquiz.open_set(course / "exam").decide(BEN, "1a", read_as="9")
    for _ in range(2):
        assert client.post(f"{SET}/scans/look", data=form).status_code == 303
    assert (verdicts(course, ANA)[0], verdicts(course, BEN)[0]) == ("wrong", "right")
    assert len(bayesquiz.open_set(course / "exam").review("me").history()) == 3


def test_a_sample_saves_only_its_corrections(course):
    client = client_for(course)
    form = form_in(client.get(f"{SET}/scans/sample").text)
    own = bayesquiz.open_set(course / "exam").review("me").entry(BEN, "1b").id
    assert form[f"text-{own}"] == "5"
    client.post(f"{SET}/scans/sample", data={**form, f"text-{own}": "3"})
    history = bayesquiz.open_set(course / "exam").review("me").history()
    assert ([(each.student, each.blank) for each in history], verdicts(course, BEN)[1]) == ([(BEN, "1b")], "wrong")


def test_marking_pages_show_the_handwriting_and_no_name(browser, course):
    opened = bayesquiz.open_set(course / "exam")
    answer = next(item for item in opened.review("me").written("1d") if item.students == (ANA,))
    with browsing(browser, course) as page:
        page.goto(f"{SET}/written/answers/{answer.id}")
        picture = page.request.get(page.get_attribute(".pair img", "src")).body()
        assert picture == opened.scans.crop(opened.scans.pages_of(ANA)[1], "1d")
        assert ANA not in page.inner_text("main")
        assert violations_in_both_schemes(page) == []
        page.goto(f"{SET}/students/{ANA}")
        assert (page.locator(".thumbnails img").count(), page.locator("#Marks img").count()) == (2, 4)
        assert violations_in_both_schemes(page) == []


def test_markers_can_split_handwritten_answers(course):
    review = bayesquiz.open_set(course / "exam").review("me")
    assert sum(bool(review.written("1d", share=share, of=20)) for share in range(1, 21)) > 1


def test_missing_and_doubled_pages_have_every_choice_that_works(course):
    folder, client = course / "exam", client_for(course)
    review = bayesquiz.open_set(folder).review("me")
    [missing] = [item for item in review.items if item.students == (EVA,)]
    assert [each.read_as for each in review.choices(missing)] == ["count", "ignore"]
    assert client.get(f"{SET}/review").text.count("/review/items/") == 1
    assert "whose it is" not in client.get(f"{SET}/review/items/{missing.id}").text.casefold()

    owner, sent = load_record(SetFolder(folder)).sheets[0].owner, []
    for a in "94":
        pages = fill_in(printed(folder / "private" / "print.pdf", 8, 2), folder, owner, {**RIGHT, "1a": a}, EVA)
        sent.append((BytesIO(save(course / "page.png", pages[1:]).read_bytes()), f"{a}.png"))
    client.post(f"{SET}/collect/files", data={"files": sent})
    review = bayesquiz.open_set(folder).review("me")
    rival = next(item for item in review.items if item.blank == "file: 9.png")
    html = client.get(f"{SET}/review/items/{rival.id}").text
    assert len({fetched(client, link) for link in re.findall(r'<img src="([^"]+/page)"', html)}) == 2
    review.settle(rival, read_as=review.choices(rival)[0].read_as)
    assert verdicts(course, EVA) == ["right"] * 3


def test_collecting_gives_the_install_line_until_the_extra_is_there(course, monkeypatch):
    next((course / "exam" / "private" / "scans").glob("*.pages")).unlink()
    client = client_for(course)
    for module in (files, marking):
        monkeypatch.setattr(module, "can_read_scans", lambda: False)
    assert 'install ".[scan]"' in unescape(client.get(f"{SET}/collect").text)
    monkeypatch.undo()
    assert 'install ".[scan]"' not in unescape(client.get(f"{SET}/collect").text)
    assert "For a quick look" in client.get(f"{SET}/scans").text
