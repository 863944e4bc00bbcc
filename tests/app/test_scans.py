"""Scans in the app. Every sheet has the same numbers: a = 9, b = 5 and a mean of 9/14."""

import re
import shutil
from html import unescape
from io import BytesIO

import numpy as np
import pen
import pytest

import bayesquiz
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
        page.keyboard.type(DEV)
        assert (page.inner_text("output"), violations_in_both_schemes(page)) == (f"Name {DEV}", [])
        press("Enter", heading="1a: is this what they wrote?")
        assert violations_in_both_schemes(page) == []
        assert [each.input_value() for each in page.locator("[data-reading]").all()] == ["6", "7"]
        assert not re.search(r"\b9\b|Name|key", page.inner_text("main"))
        press("Enter", heading="1a: look at each")
        assert verdicts(course, BEN)[0] == "wrong"
        press("Escape", "u", heading="1a: is this what they wrote?")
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


def test_a_reading_that_cannot_be_marked_comes_back_and_the_others_are_saved(course):
    client = client_for(course)
    answer = client.post(f"{SET}/scans/look", data=retyped(screen_of(client, course, "1a"), "7", "7//"))
    assert (answer.status_code, [*form_in(answer.text).values()][1:]) == (422, ["7//"])
    assert (verdicts(course, ANA)[0], verdicts(course, BEN)[0]) == ("wrong", "review")


def test_a_stale_screen_changes_nothing_that_was_settled_meanwhile(course):
    client = client_for(course)
    form = screen_of(client, course, "1a")
    bayesquiz.open_set(course / "exam").decide(BEN, "1a", read_as="9")
    for _ in range(2):
        assert client.post(f"{SET}/scans/look", data=form).status_code == 303
    assert (verdicts(course, ANA)[0], verdicts(course, BEN)[0]) == ("wrong", "right")
    assert len(bayesquiz.open_set(course / "exam").review("me").history()) == 2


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


def test_without_the_extra_collecting_gives_the_install_line(course, monkeypatch):
    shutil.rmtree(course / "exam" / "private" / "scans")
    monkeypatch.setattr(files, "can_read_scans", lambda: False)
    assert 'install ".[scan]"' in unescape(client_for(course).get(f"{SET}/collect").text)
