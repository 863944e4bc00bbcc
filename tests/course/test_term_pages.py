"""The term's report and the students' pages, as a browser shows them."""

import pytest

from support.accessibility import violations
from support.course import Course

NAME = "<b>Di</b> & co"


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    course.enrol(*({"id": id, "name": NAME if id == "d" else id.upper(), "Section": "XY"[id > "b"]} for id in "abcd"))
    course.describe("{All: {weight: 100%, sets: [w1, w2, w3]}}")
    course.week("w1", {"a": "mrr rrr", "b": "mrr rrr", "c": "mrr rrr", "d": "rrr rrr"}, "double, triple")
    course.week("w2", {"a": "mrr", "b": "mrr", "c": "rrr", "d": "rww"})
    course.week("w3", {"a": "rrr", "b": "rrr", "d": "rww"}, "tenfold")
    return course.term().folder


def rows(page, label):
    found = page.get_by_role("group", name=label).locator("tbody tr").all()
    return [[cell.strip() for cell in row.locator("th, td").all_inner_texts()] for row in found]


def test_the_report(page, term):
    page.goto((term / "report.html").as_uri())
    # d led the class by 12.5 points, and then trailed it by 33 and by 25.
    assert [(row[0], row[-1]) for row in rows(page, "falling behind")] == [
        (f"{NAME} d", "Fell 42 points against the class"),
        ("C c", "Missed the latest set"),
    ]
    assert rows(page, "Topics") == [
        ["Double sums", "75", "67", "–"],
        ["Triple sums", "100", "–", "–"],
        ["Tenfold sums", "–", "–", "78"],
    ]
    assert rows(page, "Mistakes") == [["Added instead", "w1", "3", "2 of 3", ""]]
    assert rows(page, "Means")[:2] == [["X (2)", "83", "67", "100", "83"], ["Y (2)", "92", "67", "17", "58"]]


def test_a_student_s_page_goes_by_their_latest_work(page, term):
    def listed(student):
        page.goto((term / "students" / f"{student}.html").as_uri())
        return page.locator("ol b").all_inner_texts(), page.locator("ul li").all_inner_texts()

    assert listed("c") == ([], ["Double", "Triple"])
    assert listed("a") == (["Double"], ["Triple", "Tenfold"])
    assert "added instead." in page.inner_text("ol")
    assert page.inner_text("dd") == "83.33%"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", ["report.html", "students/d.html"])
def test_pages_are_accessible_and_fit_a_phone(page, term, name, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((term / name).as_uri())
    assert (violations(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 360)
