"""Follow-ups: who gets what, how it is marked, and what it wins back."""

import json
from fractions import Fraction

import pytest

import bayesquiz
from support.classes import grades, keys, write_rows
from support.course import FUTURE, PAST, Course

ALL = "double, triple, tenfold"
WINS = "followups: {again: {wins_back: 50%}}"


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path, "abcd")
    course.describe("{All: {weight: 100%, sets: [w1]}}", WINS)
    return course


def follow(course, *sets, out="again", **options):
    return bayesquiz.followup(*(course.folder / name for name in sets or ["w1"]), out=course.folder / out, **options)


def numbers(folder, student):
    sheets = json.loads((folder / "private" / "record.json").read_text("utf-8"))["sheets"]
    return [each["values"] for sheet in sheets if sheet["owner"] == student for each in sheet["variants"] if each]


def test_each_student_gets_their_worst_and_nobody_else_is_missing(course):
    course.week("w1", {"a": "mrr www rww", "b": "rrr rrr rrr", "c": "rrr rrr r-r"}, ALL)
    made = follow(course, exercises=2)
    assert made.exercises == {"a": ["Triple", "Tenfold"], "c": ["Tenfold"]}
    assert sorted(path.name for path in (made.folder / "handout").iterdir()) == ["a.html", "c.html"]
    assert [notice.rpartition(": ")[2] for notice in made.notices] == ["d."]
    course.mark("again", {"a": "rrr rrw"})
    marked = {student: (row["score"], row["out_of"], row["status"]) for student, row in grades(made.folder).items()}
    assert marked == {"a": ("5", "6", "graded"), "c": ("", "3", "missing")}


def test_a_line_recalls_their_own_mistake(course):
    course.week("w1", {"a": "mrr", "b": "rwr", "c": "r-r"})
    opened = bayesquiz.open_set(follow(course).folder)
    said = [
        "What seemed to go wrong: added instead.",
        "Take care over (b).",
        "What seemed to go wrong: left answers blank.",
    ]
    for student, line in zip("abc", said, strict=True):
        line = f"You lost points on this in Set w1. {line}"
        assert line in " ".join(opened.sheet(student).questions[0].split())
        assert line in (course.folder / "again" / "handout" / f"{student}.html").read_text("utf-8")


def test_review_and_lateness_are_nothing_to_mend(course):
    times = {"a": "2020-04-01 10:00", "b": "2020-03-01 10:00", "c": "2020-03-01 10:00"}
    course.week(
        "w1", {"a": "rrr", "b": "r?r", "c": "r?w"}, settings=f"due: {PAST}\nlate: {{penalty: 50%}}", times=times
    )
    assert list(follow(course).exercises) == ["c"]


def test_a_template_met_in_two_sets_is_set_once(course):
    course.week("w1", {"a": "rrw rrw"}, "double, triple")
    course.week("w2", {"a": "www"})
    made = follow(course, "w1", "w2")
    assert made.exercises == {"a": ["Triple", "Double"]}
    assert "on this in Set w2" in bayesquiz.open_set(made.folder).sheet("a").questions[1]


@pytest.mark.parametrize("exercise", ["double", "{template: double.yaml, with: {n: 11}}"])
def test_the_numbers_are_new_even_where_they_were_pinned_or_few(course, exercise):
    template = course.folder / "double.yaml"
    template.write_text(template.read_text().replace("9000", "16"))
    course.week("w1", dict.fromkeys("abcd", "www"), exercise)
    for seed in range(5):
        again = follow(course, out=f"kept/again{seed}", seed=seed).folder
        assert [each for each in "abcd" if numbers(again, each) == numbers(course.folder / "w1", each)] == []


def test_an_exercise_with_no_other_numbers_is_not_set_again(course):
    template = course.folder / "triple.yaml"
    template.write_text(template.read_text().replace('draw: {n: "integer(10, 9000)"}', "let: {n: 20}"))
    course.week("w1", {"a": "rrw www"}, "double, triple")
    made = follow(course)
    assert made.exercises == {"a": ["Double"]}
    assert "no other numbers: Triple" in made.notices[0]


def test_running_it_again_adds_students_and_formats_and_changes_no_sheet(course):
    course.week("w1", {"a": "rrr rrw"}, "double, triple")
    before = keys(follow(course).folder)["a"]
    course.mark("w1", {"a": "www rrw", "b": "www rrr"})
    made = follow(course, formats="ipynb")
    assert (made.new_sheets, made.exercises, keys(made.folder)["a"]) == (1, {"a": ["Triple"], "b": ["Double"]}, before)
    assert "on this in Set w1" in (made.folder / "handout" / "a.ipynb").read_text("utf-8")
    assert course.mark("again", {"a": "rrr", "b": "rrw"}).scores == {"a": 3, "b": 2}


def test_it_wins_back_a_share_of_what_was_lost_on_each_exercise(course):
    course.week("w1", {"a": "www rrw", "b": "www rrr", "c": "rww rrr", "d": "rrr rrr"}, "double, triple")
    follow(course)
    course.mark("again", {"a": "rrw rrr", "c": "rr?"})
    term = course.term()
    # a: 2 points, half of 2/3 of the 3 lost, and half of the 1 lost. c: 4 points, and half of 2/3 of the 2 lost.
    assert term.totals == {"a": Fraction(350, 6), "b": 50, "c": Fraction(700, 9), "d": 100}
    assert [each.status for each in term.grades] == ["graded", "graded", "review", "graded"]
    assert "Includes 25% won back" in course.page("students/a.html")


def test_two_follow_ups_do_not_add_up_and_lateness_stays_lost(course):
    course.describe(
        "{All: {weight: 100%, sets: [w1]}}", "followups: {again: {wins_back: 100%}, more: {wins_back: 50%}}"
    )
    course.week("w1", {"a": "rww"}, settings=f"due: {PAST}\nlate: {{penalty: 10%}}", times={"a": "2020-04-01 10:00"})
    for name in ("again", "more"):
        follow(course, out=name)
        course.mark(name, {"a": "rrr"})
    assert course.term().totals["a"] == 90
    follow(course, due=FUTURE)
    assert course.term().totals["a"] == 60


@pytest.mark.parametrize(
    ("sets", "options", "cause"),
    [
        (["w1"], {"out": "w1"}, "being followed up"),
        (["w1"], {"out": "w2"}, "not a follow-up of these"),
        (["w1"], {"out": "w2", "practice": True}, "already holds other files"),
        (["w2"], {}, "mark it first"),
        (["perfect"], {}, "nobody has anything to mend"),
        (["w1"], {"formats": "moodle"}, "use the scorm format"),
        (["w1"], {"exercises": 0}, "at least 1"),
        (["w1"], {"due": "soon"}, "soon"),
    ],
)
def test_bad_input_makes_nothing(course, sets, options, cause):
    course.week("w1", {"a": "www"})
    course.week("perfect", {"a": "rrr"})
    course.make("w2")
    with pytest.raises(bayesquiz.InputError, match=cause):
        follow(course, *sets, **options)
    assert not (course.folder / "again").exists()


def test_a_practice_page_has_the_same_choice_and_checks_answers(course, page):
    course.week("w1", {"a": "mrr rrr www", "b": "rrr rrr rrr"}, ALL)
    made = follow(course, practice=True)
    assert (made.exercises, [path.name for path in made.new_files]) == ({"a": ["Tenfold", "Double"]}, ["a.html"])
    page.goto((made.folder / "a.html").as_uri())
    assert "added instead" in page.locator("p.call-out").last.inner_text()
    panel = page.locator("#Exercise-2")
    n = int(panel.get_by_text("Take ").first.inner_text().strip("Take .").replace(",", ""))
    for box, answer in zip(panel.locator("input").all(), (2 * n, n - 1, 0), strict=True):
        box.fill(str(answer))
    panel.get_by_role("button", name="Check").click()
    assert "2 of 3" in panel.locator(".tally").inner_text()


def test_work_on_coded_copies_is_followed_up_by_name_with_other_numbers(course):
    template = course.folder / "double.yaml"
    template.write_text(template.read_text().replace("9000", "13"))
    [code] = keys(course.make("w1", copies=1))
    bayesquiz.grade(
        course.folder / "w1", write_rows(course.folder / "sent.csv", [{"student": "a", "sheet": code, "1a": 1}])
    )
    for seed in range(8):
        assert numbers(follow(course, out=f"kept/{seed}", seed=seed).folder, "a") not in (
            [],
            numbers(course.folder / "w1", code),
        )


def test_a_nameless_file_in_a_follow_up_holds_back_those_who_might_gain_by_it(course):
    course.week("w1", {"a": "www", "b": "www", "c": "rrr"})
    course.hand_in(follow(course).folder.name, {"a": "rrr"})
    (course.folder / "again" / "submissions" / "scan.pdf").write_bytes(b"%PDF-1.4")
    bayesquiz.grade(course.folder / "again")
    assert [each.status for each in course.term().grades] == ["graded", "review", "graded", "graded"]
