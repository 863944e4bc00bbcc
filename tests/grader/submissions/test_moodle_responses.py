"""From `make`, through a small Moodle and its Responses export, to `grade`."""

import pytest

import bayesquiz
from support.classes import grades, keys, read_csv, write_rows
from support.lms_quizzes import AWKWARD_TEMPLATE, every_exercise, in_moodle, made, one_part
from support.moodle import attempt, export, imported

ANA, BEN, CHO = EMAILS = ["ana@uni.example", "ben@uni.example", "cho@uni.example"]
MEAN = "{template: mean-and-map, with: {alpha: 3, beta: 3, heads: 6, tails: 2}}"
RIGHT = {"1a": "9", "1b": "5", "1c": "9/14", "1d": "2/3", "1e": "75%"}


class Course:
    def __init__(self, folder, exercises, copies=3, *, roster=True, settings=""):
        folder.mkdir(exist_ok=True)
        people = write_rows(folder / "roster.csv", [{"email": email} for email in EMAILS]) if roster else None
        result, self.handout = made(folder, exercises, "moodle", copies, settings, roster=people)
        self.folder = result.folder
        self.bank = list(imported(self.folder).values())

    def right(self, exercise, at):
        """That variant's question, and its key as a student would give it."""
        sheet = self.handout.record.sheets[at]
        question, key = self.bank[exercise][at], keys(self.folder)[sheet.owner]
        return question, {
            label: "ABCDEFGH".index(key[label][0]) if box.kind == "MULTICHOICE_V" else key[label]
            for label, box in question.by_label.items()
        }

    def grade(self, rows, *others):
        self.graded = bayesquiz.grade(self.folder, export(self.folder.parent / "responses.csv", rows), *others)
        return {student: (row["score"], row["status"]) for student, row in grades(self.folder).items()}

    def verdicts(self, student=ANA):
        return [row["verdict"] for row in read_csv(self.folder / "results/answers.csv") if row["student"] == student]

    @property
    def review(self):
        return str(read_csv(self.folder / "results" / "review.csv"))


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path, [MEAN])


def test_every_bundled_template_is_marked_against_the_variant_that_was_drawn(tmp_path):
    course, answered = Course(tmp_path, every_exercise()), []
    for at, questions in enumerate(course.bank):
        exercise, variant = list(course.handout.variants(course.handout.record.sheets[at % 3]))[at]
        typed = {blank.label: in_moodle(variant, blank, variant.values[blank.name]) for blank in exercise.scheme.blanks}
        answered.append((questions[at % 3], typed))
    course.grade([attempt(ANA, answered), attempt(BEN, answered[::-1])])
    expected = ["review" if blank.kind == "text" else "right" for blank in course.handout.record.blanks]
    assert course.verdicts(ANA) == course.verdicts(BEN) == expected


@pytest.mark.parametrize(("copies", "roster"), [(3, True), (3, False), (0, True)])
def test_coded_and_named_sets_need_no_sheet_column(tmp_path, copies, roster):
    course = Course(tmp_path, ["beta-posterior", "three-coins"], copies, roster=roster)
    assert course.grade([attempt(ANA, [course.right(0, 1), course.right(1, 2)])])[ANA] == ("10", "graded")


def test_fractions_and_follow_through_earn_what_moodle_could_not_give(course):
    typed = {"1a": "9", "1b": "11", "1c": "9/20", "1d": "8/18", "1e": "0,75"}
    question = course.bank[0][0]
    assert sum(box.mark(typed[label])[0] for label, box in question.by_label.items()) == 1
    assert course.grade([attempt(ANA, [(question, typed)])])[ANA] == ("4", "graded")
    assert course.verdicts() == ["right", "mistake", "carried", "carried", "right"]


def test_the_latest_finished_attempt_counts(course):
    first, second, third = course.bank[0]
    absent = {"Email address": CHO, "First name": "", "Last name": ""}
    rows = [
        attempt(ANA, [(second, RIGHT | {"1e": "0.1"})], "7 October 2025  9:00 AM"),
        attempt(ANA, [(first, RIGHT)]),
        attempt(ANA, [(third, None)], "-", "In progress"),
        attempt(BEN, [(first, None)], "-", "Never submitted"),
        absent,
    ]
    assert course.grade(rows) == {ANA: ("4", "graded"), BEN: ("", "review"), CHO: ("", "missing")}
    assert "never submitted" in course.review


def test_a_late_attempt_that_differs_waits_for_a_person(tmp_path):
    course = Course(tmp_path, [MEAN], settings="due: 2025-10-06")
    first, second, _ = course.bank[0]
    rows = [attempt(ANA, [(first, RIGHT | {"1e": ""})]), attempt(ANA, [(second, RIGHT)], "7 October 2025  9:00 AM")]
    assert course.grade(rows)[ANA] == ("5", "review")


def test_answers_in_an_unfinished_attempt_wait_for_the_teacher(course):
    assert course.grade([attempt(ANA, [(course.bank[0][0], RIGHT)], "-", "Overdue")])[ANA] == ("", "review")


def test_a_finished_attempt_with_nothing_typed_scores_zero(course):
    rows = [attempt(ANA, [(course.bank[0][0], None)]), attempt(BEN, [(course.bank[0][0], {})])]
    assert course.grade(rows) == {ANA: ("0", "graded"), BEN: ("0", "graded"), CHO: ("", "missing")}


def test_choices_are_read_whatever_moodle_makes_of_their_text(tmp_path):
    course = Course(tmp_path, [AWKWARD_TEMPLATE], 1)
    question = course.bank[0][0]
    course.grade(
        [attempt(email, [(question, {"1a": "3/7", "1b": at, "1c": "3"})]) for at, email in enumerate(EMAILS[:2])]
    )
    assert (course.verdicts(ANA), course.verdicts(BEN)) == (["right", "mistake", "right"], ["right"] * 3)


def test_a_written_answer_arrives_whole(tmp_path):
    course = Course(tmp_path, [one_part("Because.", "text")], 1)
    course.grade([attempt(ANA, [(course.bank[0][0], {"1a": "A) it is; part of it: so"})])])
    assert "A) it is; part of it: so" in course.review


@pytest.mark.parametrize("typed", ["9; part 2: 5", "<10"])
def test_typing_that_hides_where_answers_end_goes_to_review(course, typed):
    assert course.grade([attempt(ANA, [(course.bank[0][0], RIGHT | {"1a": typed})])])[ANA][1] == "review"
    assert set(course.verdicts()) == {"review"}


@pytest.mark.parametrize(("column", "cause"), [("Question 1", "the question text"), ("Response 1", "the responses")])
def test_an_export_that_lacks_a_column_says_what_to_tick(course, column, cause):
    row = attempt(ANA, [(course.bank[0][0], RIGHT)])
    del row[column]
    assert course.grade([row])[ANA][0] == ""
    assert f"without {cause}" in course.review and 'tick "question text"' in course.review


def test_another_sets_codes_are_never_marked(course, tmp_path):
    other = Course(tmp_path / "other", [MEAN], settings="seed: 2")
    assert course.grade([attempt(ANA, [(other.bank[0][0], RIGHT)])])[ANA] == ("", "review")
    assert "not in this set" in course.review


def test_a_teachers_own_question_is_passed_over_with_a_notice(course):
    row = attempt(ANA, [(course.bank[0][0], RIGHT)]) | {"Question 2": "Any comments?", "Response 2": "No"}
    assert course.grade([row])[ANA] == ("5", "graded")
    assert any("question 2 is not from this set" in notice for notice in course.graded.notices)


def test_two_draws_from_one_category_go_to_review(course):
    assert course.grade([attempt(ANA, [(question, RIGHT) for question in course.bank[0][:2]])])[ANA] == ("", "review")


def test_a_quiz_for_each_exercise_adds_up(tmp_path):
    course = Course(tmp_path, ["beta-posterior", "three-coins"])
    second = export(tmp_path / "second.csv", [attempt(ANA, [course.right(1, 2)])])
    assert course.grade([attempt(ANA, [course.right(0, 0)])], second)[ANA] == ("10", "graded")


def test_one_exercise_is_never_pieced_together_from_two_variants(course, tmp_path):
    sheet = course.handout.record.sheets[1].owner
    table = write_rows(tmp_path / "table.csv", [{"email": ANA, "sheet": sheet, "time": "2026-01-01 10:00", "1a": "9"}])
    assert course.grade([attempt(ANA, [(course.bank[0][0], RIGHT)])], table)[ANA] == ("5", "review")


@pytest.mark.parametrize(
    ("headings", "part"),
    [
        ({"Last name": "Surname", "Status": "State", "Started": "Started on", "Duration": "Time taken"}, "part"),
        ({"Completed": "Beendet", "Question 1": "Frage 1", "Response 1": "Antwort 1"}, "Teil"),
    ],
)
def test_older_and_translated_headings(course, headings, part):
    question = course.bank[0][0]
    rows = [attempt(ANA, [(question, RIGHT)], "7 October 2025  9:00 AM"), attempt(ANA, [(question, {"1a": "1"})])]
    rows = [{headings.get(key, key): cell.replace("part", part) for key, cell in row.items()} for row in rows]
    assert course.grade(rows)[ANA] == ("5", "graded")
