"""A week in the browser, as a new user would go through it."""

import csv

import bayesquiz
from support.app import ROSTER, browsing, violations_in_both_schemes
from support.sheets import fill, overflows, saved


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def audit(page, selector):
    """Once the screen that has this is complete."""
    page.wait_for_selector(selector)
    page.wait_for_load_state()
    page.wait_for_selector("[data-later]", state="detached")
    assert violations_in_both_schemes(page) == []
    assert not overflows(page)


def download(page, name, folder):
    with page.expect_download() as coming:
        press(page, name)
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


def drop_on(page, path):
    transfer = page.evaluate_handle(
        "([name, text]) => { const sent = new DataTransfer(); sent.items.add(new File([text], name)); return sent; }",
        [path.name, path.read_text()],
    )
    page.dispatch_event("#Drop", "drop", {"dataTransfer": transfer})


def start_course(page, downloads):
    audit(page, "#Demo")
    page.get_by_label("Its name").fill("Inference")
    press(page, "Start the course")
    audit(page, ".steps")
    press(page, "Add the class list")
    audit(page, "#Drop")
    (roster := downloads / "export.csv").write_text(ROSTER)
    drop_on(page, roster)
    audit(page, "#Students")


def write_quiz(page):
    press(page, "Next: write a quiz")
    page.get_by_label("Find an exercise").fill("beta-posterior")
    page.click("#Bank [data-looks]:visible")
    page.get_by_label("Solutions").check()
    audit(page, ".solution")
    press(page, "Add to the quiz")
    page.fill("#Rows [name=points]", "10")
    page.get_by_label("Due").fill("2020-03-05T17:00")
    page.get_by_label("Grace").fill("a while")
    page.reload()
    page.wait_for_selector("text=Your changes from before are back")
    press(page, "Make the sheets")
    audit(page, "[name='late.grace'][aria-invalid=true]")
    page.get_by_label("Grace").fill("")
    page.get_by_role("button", name="Make the sheets").dblclick()


def answer(browser, class_page, student, answers):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(class_page.as_uri())
        page.locator("input").first.fill(student)
        page.keyboard.press("Enter")
        page.wait_for_selector("#save")
        fill(page, answers)
        return saved(page, class_page.parent)


def test_a_week_from_an_empty_folder_to_the_gradebook(browser, tmp_path):
    course = tmp_path / "course"
    with browsing(browser, course, viewport={"width": 820, "height": 1100}) as page:
        start_course(page, tmp_path)
        write_quiz(page)
        audit(page, "button:text('Download the class page')")
        class_page = download(page, "Download the class page", tmp_path)

        week = bayesquiz.open_set(course / "problem-set-1")
        ada, ben = week.sheet("1001").keys, week.sheet("1002").keys
        typed = {"1001": ada, "1002": {"1a": f"{ben['1a']} or so?", "1b": "999"}}
        (sent := tmp_path / "sent").mkdir()
        for student, answers in typed.items():
            (file := answer(browser, class_page, student, answers)).rename(sent / file.name)

        press(page, "Results")
        audit(page, ".empty")
        press(page, "Collect work")
        audit(page, "#Drop")
        page.set_input_files("#Folder", sent)
        audit(page, "#Receipts")
        press(page, "Sets")
        audit(page, ".set-card")
        press(page, "Review 1 item")
        press(page, "Start")
        page.get_by_label("Read as").fill(ben["1a"])
        page.keyboard.press("Enter")
        press(page, "See the results")
        audit(page, ".histogram")
        gradebook = download(page, "Gradebook for Moodle", tmp_path)
        rows = list(csv.DictReader(gradebook.read_text("utf-8-sig").splitlines()))
        assert [(row["id"], row["Problem set 1"]) for row in rows] == [("1001", "10"), ("1002", "5")]
        with page.context.expect_page() as opened:
            press(page, "Open the report")
        assert opened.value.inner_text("h1").startswith("Problem set 1")
        assert opened.value.evaluate("origin") == "null"

        for path in ("/term", "/settings", "/followup", "/quizzes/problem-set-1.yaml", "/sets/gone/results"):
            page.goto(path)
            audit(page, "h1")
    assert [path.name for path in course.glob("*.yaml") if path.stem != "course"] == ["problem-set-1.yaml"]
    assert list(course.glob("Open bayesquiz.*"))
    assert bayesquiz.term(course).totals == {"1001": 100, "1002": 50}
