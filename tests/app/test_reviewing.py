"""Review, written answers and a student's page, as a marker uses them."""

import re
import subprocess
import sys
from html import unescape
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

import bayesquiz
from support.app import browsing, client_for, violations_in_both_schemes
from support.classes import read_csv, write_quiz
from support.marked import PINNED, Course
from support.reviewing import ANSWERS, NAMES, copy_of, graded_points, handed_in, send

SET = "/sets/set"
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b550000000a49444154789c63600000000200"
    "0148afa4710000000049454e44ae426082"
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return handed_in(tmp_path_factory.mktemp("reviewing"))


@pytest.fixture
def course(original, tmp_path):
    return copy_of(original, tmp_path)


@pytest.fixture
def page(browser, course):
    with browsing(browser, course.folder) as page:
        page.context.add_cookies([{"name": "bayesquiz-marker", "value": "ana", "url": page.url}])
        yield page


def link_to(course, blank):
    item = next(each for each in bayesquiz.open_set(course.set).review().items if each.blank.startswith(blank))
    return f"{SET}/review/items/{item.id}"


def press(page, key):
    """A key that leads to another page."""
    with page.expect_navigation():
        page.keyboard.press(key)


def click(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def heading(page):
    return page.locator("h1").inner_text()


def test_review_by_keyboard_alone(course, page):
    page.goto(f"{SET}/review")
    press(page, "Enter")
    assert "It is from Eva Lund (0311)" in page.locator(".choices button").first.inner_text()
    press(page, "1")
    assert (heading(page), page.locator(".lead").inner_text()) == (
        "Entry 1b",
        "1 of 2 waiting · the same from 2 students",
    )
    press(page, "2")
    press(page, "u")
    assert heading(page) == "Entry 1b"
    press(page, "1")
    page.keyboard.type("r65")
    page.keyboard.press("Escape")
    page.keyboard.type("nUse a % sign.")
    press(page, "Enter")
    assert "would leave it waiting" in page.locator("#Field-read_as-about").inner_text()
    assert page.get_by_label("Note, which the student reads").input_value() == "Use a % sign."
    page.get_by_label("Read as").fill("64.3%")
    press(page, "Enter")
    assert "Only written answers are left" in page.inner_text("main")
    assert graded_points(course, "1b") == dict.fromkeys(("0042", "0057", "0113", "0200", "0311"), "1")
    assert graded_points(course, "1c")["0113"] == "2"
    assert "Use a % sign." in course.page("0113")


def test_someone_who_is_unticked_comes_next_and_back_shows_what_was_decided(course, page):
    page.goto(link_to(course, "1b"))
    page.get_by_label("Ben Ito").uncheck()
    press(page, "1")
    assert page.locator(".lead").inner_text().endswith("Ben Ito")
    page.go_back()
    page.get_by_text("Decided so far").wait_for()
    assert page.get_by_label("Read as").input_value() == "5"
    assert graded_points(course, "1b") == {"0042": "1", "0057": None, "0113": "1", "0200": "1"}


def test_a_double_click_settles_one_item_however_soon_the_next_comes(course, page):
    page.goto(link_to(course, "1b"))
    click(page, "Read as 5")
    page.locator(".choices button").first.dispatch_event("click", {"detail": 2})
    page.reload()
    assert heading(page) == "Entry 1c"
    assert [row["blank"] for row in read_csv(course.decisions / "ana.csv")] == ["1b", "1b"]


def test_a_second_tab_is_shown_what_the_first_decided_before_it_can_replace_that(course, page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(link_to(course, "1c"))
    click(page, "No points")
    other.get_by_label("Points, of 2").fill("1")
    press(other, "Enter")
    assert "changed while you were looking" in other.get_by_role("alert").inner_text()
    assert (other.get_by_label("Points, of 2").input_value(), graded_points(course, "1c")["0113"]) == ("1", "0")
    click(other, "Save")
    assert graded_points(course, "1c")["0113"] == "1"


def test_written_answers_are_marked_by_keyboard_with_names_hidden(course, page):
    page.goto(f"{SET}/written")
    press(page, "Enter")
    assert not re.search("|".join([*NAMES, *NAMES.values()]), re.sub(r"[0-9a-f]{10,}", "", page.content()))
    page.keyboard.type("cToo vague.")
    page.keyboard.press("Tab")
    page.keyboard.type("-9\n")
    page.get_by_text("must be one number").wait_for()
    page.keyboard.press("Backspace")
    page.keyboard.type("0.5\n")
    page.wait_for_function("() => Total.value === '1.5'")
    assert violations_in_both_schemes(page) == []
    press(page, "Enter")
    page.keyboard.press("1")
    press(page, "ArrowRight")
    page.keyboard.press("1")
    press(page, "Enter")
    assert "Every answer to 1d is marked" in page.inner_text("main")
    assert set(graded_points(course, "1d").values()) == {"1.5"}

    click(page, "Look over 1d", "link")
    page.get_by_role("button", name="Edit").click()
    assert "all 4 students" in page.inner_text("dialog")
    assert violations_in_both_schemes(page) == []
    page.get_by_label("What the student reads").fill("Say <why>.")
    page.locator("dialog").get_by_label("Points").fill("-1")
    page.keyboard.press("Enter")
    page.wait_for_function("() => Total.value === '1'")
    assert set(graded_points(course, "1d").values()) == {"1"}
    assert "Say &lt;why&gt;." in course.page("0200")
    press(page, "f")
    assert set(graded_points(course, "1d").values()) == {"1", "2"}


def test_a_question_s_rule_is_shown_and_a_tick_never_moves_a_mark_against_its_sign(course, page):
    page.goto(f"{SET}/written/1d")
    assert "first comment with points sets" in page.inner_text("#Settle")
    page.get_by_label("Points, in place").fill("0.5")
    for text, points in (("Vague.", "-0.25"), ("Good.", "1")):
        page.click("#NewComment")
        page.get_by_label("What the student reads").fill(text)
        page.locator("dialog").get_by_label("Points").fill(points)
        page.keyboard.press("Enter")
        page.locator("#Settle").get_by_text("take points off full marks").wait_for()
    page.locator("#CommentError").get_by_text("need a minus sign").wait_for()
    page.click("#CommentCancel")
    page.get_by_label("Vague.").uncheck()
    page.get_by_label("Vague.").check()
    assert page.get_by_label("Points, in place").input_value() == "0.5"
    page.get_by_role("button", name="Use the comments’ points").click()
    page.wait_for_function("() => Total.value === '1.75'")


def test_a_decision_is_listed_with_its_answer_and_leads_back_to_it(course):
    ana, client = bayesquiz.open_set(course.set).review("ana"), client_for(course.folder)
    ana.settle(ana.entry("0200", "1d"), points=1)
    ana.settle(ana.entry("0113", "1c"), points=1)
    listed = client.get(f"{SET}/review").text.partition('class="decisions"')[2]
    assert "The data outweigh" in listed and "Dev Rao" not in listed and "Cho Min" in listed
    entry, written = re.findall(r'href="([^"]*/(?:items|answers)/[^"]*)"', listed)
    assert "64.3" in client.get(entry).text and "The data outweigh" in client.get(written).text


def test_a_student_s_mark_is_changed_with_a_reason_and_taken_back(course, page):
    page.goto(f"{SET}/students")
    page.keyboard.type("rao")
    press(page, "Enter")
    click(page, "Change 1c", "link")
    page.keyboard.type("p0.5")
    press(page, "Enter")
    assert "Give a reason" in page.get_by_role("alert").inner_text()
    page.keyboard.type("Copied from the board.")
    press(page, "Enter")
    assert (heading(page), graded_points(course, "1c")["0200"]) == ("Dev Rao", "0.5")
    click(page, "Withdraw")
    assert graded_points(course, "1c")["0200"] == "2"
    click(page, "Restore")
    page.get_by_text("Extend it").click()
    page.get_by_label("New deadline").fill("2021-01-15T09:00")
    click(page, "Extend")
    assert "15 Jan 2021, 09:00" in page.inner_text(".controls")
    assert violations_in_both_schemes(page) == []
    page.get_by_text("Excuse them").click()
    click(page, "Excuse")
    assert bayesquiz.grade(course.set).scores["0200"] is None
    press(page, "u")
    assert bayesquiz.grade(course.set).scores["0200"] == 2.5


def test_what_is_typed_outlasts_leaving_the_page_until_it_is_saved(course, page):
    link = link_to(course, "1c")
    page.goto(link)
    page.keyboard.type("nHalf a thought")
    page.reload()
    click(page, "Cho Min", "link")
    page.get_by_text("Excuse them").click()
    page.locator("#Excuse-reason").fill("Ill")
    page.go_back()
    page.get_by_text("not saved yet").wait_for()
    assert page.get_by_label("Note, which the student reads").input_value() == "Half a thought"
    click(page, "No points")
    page.goto(link)
    page.get_by_label("Note, which the student reads").fill("Second thoughts")
    page.reload()
    click(page, "Discard")
    assert page.get_by_label("Note, which the student reads").input_value() == "Half a thought"
    assert "not saved yet" not in page.inner_text("main")
    page.goto(f"{SET}/students/0113")
    assert page.locator("#Excuse-reason").input_value() == "Ill"

    page.goto(f"{SET}/written/1d")
    page.keyboard.type("cToo vag")
    page.reload()
    page.keyboard.press("c")
    assert page.get_by_label("What the student reads").input_value() == "Too vag"
    page.locator("dialog").get_by_label("Points").fill("-0.5")
    page.keyboard.press("Enter")
    page.wait_for_function("() => Total.value === '1.5'")
    page.reload()
    page.wait_for_function("() => Total.value === '1.5'")


def test_moving_on_neither_demands_points_nor_replaces_a_colleague_s_mark(course, page):
    page.goto(f"{SET}/written/1d")
    first = page.url
    page.get_by_label("Note, which the student reads").fill("Come back to this.")
    click(page, "Next", "link")
    assert page.url != first
    page.get_by_label("Points, in place").fill("0.5")
    ben = bayesquiz.open_set(course.set).review("ben")
    ben.settle(ben.item(page.url.rpartition("/")[2]), points=2)
    press(page, "Enter")
    assert "changed while you were looking" in page.inner_text(".controls")
    click(page, "Previous", "link")
    assert page.get_by_label("Note, which the student reads").input_value() == "Come back to this."
    assert set(graded_points(course, "1d").values()) - {None} == {"2"}


def test_a_photo_is_given_an_owner_and_marked_on_one_screen(course, page):
    (course.set / "submissions" / "IMG_7.png").write_bytes(PNG)
    page.goto(link_to(course, "file: IMG"))
    page.keyboard.type("ro")
    press(page, "Enter")
    assert "“o” fits 4 students" in page.get_by_role("alert").inner_text()
    page.get_by_label("Whose it is").fill("oko")
    press(page, "Enter")
    assert heading(page) == "Mark Fay Okoro’s work by hand"
    assert page.get_by_alt_text("The picture that was sent").count() == 1
    assert violations_in_both_schemes(page) == []
    for label, typed in {"1a": "8", "1b": "5", "1c": "8/13"}.items():
        page.get_by_label(f"Their answer to {label}").fill(typed)
    page.get_by_label("Points for 1d").fill("7")
    press(page, "Enter")
    assert "from 0 to 2" in page.get_by_role("alert").inner_text()
    page.get_by_label("Points for 1d").fill("1.5")
    press(page, "Enter")
    assert "Fay Okoro has 4.5 of 6." in page.inner_text("#Messages")
    page.goto(f"{SET}/students/0420")
    assert re.search(r"IMG_7.png counted\s+marked by hand", page.inner_text(".subject"))
    page.goto(f"{SET}/review")
    assert "0420" not in page.inner_text("main")
    assert bayesquiz.grade(course.set).scores["0420"] == 4.5


def test_every_page_is_accessible_and_fits_a_tablet(course, page):
    (course.set / "submissions" / "0420.png").write_bytes(PNG)
    send(course, "later.csv", "0200", {"1a": "", "1b": "500"})
    course.decide(("", "shares", "", "2"), ("0113", "1c", "", "", "2"), ("0113", "1c", "", "", "0", "No."))
    page.set_viewport_size({"width": 768, "height": 1024})
    items = [link_to(course, blank) for blank in ("file: 0420", "file: later", "1b", "1c")]
    for link in (*items, *(f"{SET}/{end}" for end in ("review", "written", "students"))):
        page.goto(link)
        assert (link, violations_in_both_schemes(page)) == (link, [])
        assert page.evaluate("document.documentElement.scrollWidth") <= 768


def form_on(client, link):
    fields = re.findall(r'<input type="hidden" name="([\w-]+)" value="([^"]*)"', client.get(link).text)
    return {name: unescape(value) for name, value in fields}


def test_making_an_exercise_worth_less_than_was_given_locks_nothing(course):
    client = client_for(course.folder)
    link = f"{SET}/review/items/{bayesquiz.open_set(course.set).review().entry('0420', 'points 1').id}?alone=1"
    client.post(link, data=form_on(client, link) | {"points": "4.5", "note": "On paper."})
    write_quiz(course.folder, [PINNED.replace("}}", "}, points: 2}")], "")
    bayesquiz.make(course.folder / "quiz.yaml", out=course.set)
    assert "<output>1.5</output> of 2" in client.get(f"{SET}/students/0420").text
    assert 'value="1.5"' in client.get(link).text


def test_markers_see_one_split_and_who_took_each_share(course):
    ana, ben = client_for(course.folder), client_for(course.folder)
    for client, name in ((ana, "Ana"), (ben, "Ben")):
        client.post(f"{SET}/review/marker", data={"marker": name})
    ana.post(f"{SET}/written", data={"markers": "2"})
    share = re.search(r'action="([^"]*share=\dof2)"', ben.get(f"{SET}/written").text)[1]
    for _ in range(2):
        assert "They wrote" in ben.post(share, follow_redirects=True).text
    assert re.search(r"Taken by Ben<.*Help with share", ana.get(f"{SET}/written").text, re.DOTALL)
    assert ana.get(f"{SET}/review").text.count("Took share") == 1
    assert set(graded_points(course, "1d").values()) == {None}
    ana.post(f"{SET}/written", data={"markers": "3"})
    page = ben.post(share, follow_redirects=True).text
    assert "split the piles differently" in page and "Share 3" in page and "Taken by" not in page


def test_a_photo_from_a_student_with_other_work_is_not_passed_over(course):
    (course.set / "submissions" / "IMG_7.png").write_bytes(PNG)
    client, link = client_for(course.folder), link_to(course, "file: IMG")
    assert client.post(link, data=form_on(client, link) | {"read_as": "rao"}).location == f"{link}/by-hand"


def test_a_form_that_is_sent_twice_acts_once(course):
    client, link = client_for(course.folder), link_to(course, "1b")
    form = form_on(client, link) | {"choice": "1"}
    assert [client.post(link, data=form).status_code for _ in range(2)] == [303, 303]
    (file,) = course.decisions.iterdir()
    assert len(read_csv(file)) == 2


def test_reissuing_deals_once_and_the_new_sheet_is_the_one_shown(tmp_path):
    course = Course(tmp_path, exercises=("coin.yaml",))
    client, link = client_for(course.folder), f"{SET}/students/0042"
    before, form = client.get(f"{SET}/sheets/html/0042").text, form_on(client, link) | {"action": "reissue"}
    assert [client.post(link, data=form).status_code for _ in range(2)] == [303, 303]
    assert "Reissued with new numbers 1 time." in client.get(link).text
    assert (
        before
        != client.get(f"{SET}/sheets/html/0042").text
        == (course.set / "handout" / "0042.html").read_text("utf-8")
    )


def test_reissuing_after_the_deadline_needs_a_new_one(tmp_path):
    course = Course(tmp_path, exercises=("coin.yaml",), settings="due: 2021-01-08 17:00\ntimezone: UTC")
    client, link = client_for(course.folder), f"{SET}/students/0042"
    form = form_on(client, link) | {"action": "reissue"}
    refused = client.post(link, data=form | {"until": "2021-02-01T12:00"})
    assert (refused.status_code, "Reissued with" in refused.text) == (422, False)
    assert client.post(link, data=form | {"until": "2099-02-01T12:00"}).status_code == 303
    page = client.get(link).text
    assert ("Reissued with" in page, "1 Feb 2099, 12:00" in page, "Give them until" in page) == (True, True, False)


def test_a_student_who_joins_a_group_unseen_is_not_settled_with_it(course):
    client, link = client_for(course.folder), link_to(course, "1b")
    form = form_on(client, link) | {"choice": "3"}
    course.table(ANSWERS | {"0420": ("9", "5 or 6")}, "set/submissions/answers.csv")
    client.post(link, data=form)
    assert graded_points(course, "1b") == {"0042": "0", "0057": "0", "0113": "1", "0200": "1", "0420": None}


def test_killing_the_app_loses_no_saved_decision(course):
    command = [sys.executable, "-m", "bayesquiz", "app", str(course.folder), "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            url = next(line.strip() for line in app.stdout if "http://" in line)
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            browser.open(url).close()
            link = link_to(course, "1b")
            form = form_on(client_for(course.folder), link) | {"choice": "1"}
            browser.open(urljoin(url, link), urlencode(form).encode()).close()
        finally:
            app.kill()
    assert set(graded_points(course, "1b").values()) == {"1"}


def test_what_students_send_stays_text(course):
    attack = "<script>alert(1)</script>"
    (course.set / "submissions" / "0420 <i>.html").write_text(f"<!doctype html>{attack}")
    client = client_for(course.folder)
    file = link_to(course, "file: 0420")
    for link in (f"{SET}/students/0113", link_to(course, "1c"), file, file.replace("items", "files")):
        html = client.get(link).text
        assert ("&lt;script&gt;alert(1)" in html, attack in html, "<i>" in html) == (True, False, False)
    original = client.get(f"{file.replace('items', 'files')}/original")
    assert (original.mimetype, attack in original.text) == ("application/octet-stream", True)


def test_a_damaged_decisions_file_is_named_and_the_pages_recover(course):
    client, link = client_for(course.folder), link_to(course, "1b")
    course.decide(("0042", "1z", "", "", "1"))
    answer = client.get(link)
    assert (answer.status_code, "marker.csv:2" in answer.text) == (422, True)
    course.decide(("0042", "1a", "", "", "1"))
    assert client.get(link).status_code == 200


@pytest.mark.parametrize(
    "end",
    ["review/items/1b-0", "review/items/file-0", "review/files/x", "written/1a", "students/nobody", "sheets/pdf/0042"],
)
def test_what_is_not_there_is_not_found(course, end):
    assert client_for(course.folder).get(f"{SET}/{end}").status_code == 404


def test_a_marker_s_name_stays_in_the_decisions_folder_and_leads_back_into_the_app(course):
    client, link = client_for(course.folder), link_to(course, "1c")
    named = client.post(f"{SET}/review/marker", data={"marker": "../Zoë Ng", "back": "//example.org/"})
    assert named.location == f"{SET}/review"
    client.post(link, data=form_on(client, link) | {"points": "1"})
    assert [path.name for path in course.decisions.iterdir()] == ["Zoë_Ng.csv"]


def test_decisions_and_notices_name_their_students(course):
    course.decide(("0113", "1a", "0200", "", "1"), ("0200", "points 1", "", "", "3"))
    text = unescape(re.sub("<[^>]*>", "", client_for(course.folder).get(f"{SET}/review").text))
    assert "has lapsed: Cho Min (0113)'s 1a was '0200'" in text
    assert re.search(r"Exercise 1\s*Dev Rao\s*Points 3", text)


def test_steps_for_a_spreadsheet_are_in_the_workbook_and_not_in_the_app(course):
    send(course, "first. read_as.csv", "0420", {"1a": "8"})
    send(course, "second.csv", "0420", {"1a": "9"})
    cause = "differs from first. read_as.csv row 2, and no time says for certain which is later."
    client = client_for(course.folder)
    for link in (link_to(course, "file: second"), f"{SET}/students/0420"):
        shown = unescape(client.get(link).text)
        assert cause in shown and "Under read_as" not in shown
    bayesquiz.grade(course.set)
    causes = [row["cause"] for row in read_csv(course.set / "results" / "review.csv")]
    assert any(f"{cause} Under read_as, put count" in each for each in causes)
