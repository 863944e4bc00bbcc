"""A teacher marks a class in which some students share a mistake, and acts on the report."""

import re
from fractions import Fraction as F
from html import unescape
from textwrap import indent

import pytest

import bayesquiz
from bayesquiz.exercises.loading.bank import BANK
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.formulas import compile_formula
from bayesquiz.grader.record import load_record
from support.classes import write_rows
from support.marked import Course
from support.marking import to_figures

TEMPLATE = """
title: A coin
draw:
  heads: integer(12, 40)
  tails: integer(12, 40)
text: From Beta(3, 3), you see << heads >> heads and << tails >> tails.
parts:
  a: {ask: Find a., kind: exact, answer: 3 + heads}
  b: {ask: Find b., kind: exact, answer: 3 + tails}
  mean:
    ask: Find the mean.
    kind: probability
    points: 2
    answer: a / (a + b)
solution: The posterior is Beta(<< a >>, << b >>).
"""
IDS = [f"s{number:02}" for number in range(30)]
SHARING = IDS[:9]
AS_IF = "as if a / (a + b + 1)"


def course_with(folder, template=TEMPLATE, exercise="coin.yaml"):
    roster = "id,name\n" + "".join(f"{each},Student <{each}>\n" for each in IDS)
    return Course(folder, roster, [exercise], "seed: patterns\n", template)


def answers(course, sharing=SHARING, mistake=lambda a, b: F(a, a + b + 1)):
    """Half write decimals. The first has b wrong as well, and the last has a slip of their own."""
    opened, typed = bayesquiz.open_set(course.set), {}
    for at, student in enumerate(IDS):
        a, b = (int(opened.sheet(student).keys[label]) for label in ("1a", "1b"))
        b += 7 * (at == 0)
        mean = mistake(a, b) if student in sharing else F(a, a + b)
        typed[student] = (a, b, "0.987" if student == IDS[-1] else to_figures(mean, 3) if at % 2 else str(mean))
    return typed


def report(course):
    return (course.results / "report.html").read_text("utf-8")


def lines_in_report(course, start):
    blocks = map(unescape, re.findall(r"<pre[^>]*><code>(.*?)</code>", report(course), re.DOTALL))
    return next(block for block in blocks if block.startswith(start))


def means(course):
    return {
        row["student"]: (row["verdict"], row["points"]) for row in course.rows("answers.csv") if row["blank"] == "1c"
    }


@pytest.fixture
def course(tmp_path):
    return course_with(tmp_path)


def test_a_shared_formula_is_reported_and_changes_no_mark(course):
    typed = answers(course)
    [pattern] = course.grade(typed).patterns
    assert (pattern.blanks, pattern.students, pattern.doubts_key) == (["1c"], SHARING, False)
    [row] = course.rows("patterns.csv")
    assert list(row.items())[:3] == [("blank", "1c"), ("formula", "a / (a + b + 1)"), ("students", "9")]
    a, b, mean = typed["s00"]
    assert row["examples"].startswith(f"s00 typed {mean} (a = {a}, b = {b}); s01 typed ")
    page = report(course)
    assert re.search(r"<b>9 students</b> answered 1c as if <i>mean</i> were <math.*?<mfrac>", page)
    assert "may be wrong" not in page
    assert "<s00>" not in page
    assert {means(course)[student] for student in SHARING} == {("wrong", "0")}


def test_without_a_pattern_the_table_is_empty_and_the_report_silent(course):
    assert course.grade(answers(course, sharing=IDS[:2])).patterns == []
    assert (course.results / "patterns.csv").read_text("utf-8-sig").strip() == "blank,formula,students,examples"
    assert "no author named" not in report(course)


def test_two_mistakes_in_one_blank_are_both_found_even_out_of_range(course):
    other = answers(course, IDS[10:17], lambda a, b: F(a + b, a))
    graded = course.grade(answers(course) | {student: other[student] for student in IDS[10:17]})
    found = [(each.formula, each.students) for each in graded.patterns]
    assert found == [("a / (a + b + 1)", SHARING), ("(a + b) / a", IDS[10:17])]


def test_absurd_entries_hide_nothing_and_a_shared_guess_is_a_pattern(course):
    typed = answers(course)
    absurd = ["-1", "1e300", "1e-300", "-0.7", "1/3^200"]
    typed |= {student: (absurd[at - 2], absurd[at - 1], absurd[at]) for at, student in enumerate(IDS[11:16])}
    typed |= {student: (*typed[student][:2], "1/4") for student in IDS[16:28]}
    typed["s10"] = ("0", "0", "0")
    found = {each.formula: each.students for each in course.grade(typed).patterns}
    assert found.pop("a / (a + b + 1)") == SHARING
    [(formula, students)] = found.items()
    assert (compile_formula(formula).run({}), students) == (F(1, 4), IDS[16:28])


def test_a_column_is_searched_as_one_and_decided_cell_by_cell(tmp_path):
    source = (BANK / "three-coins.yaml").read_text("utf-8")
    course = course_with(tmp_path, source)
    opened, rows = bayesquiz.open_set(course.set), []
    for student in IDS:
        keys = dict(opened.sheet(student).keys)
        for cell, prior in zip(("1k", "1l", "1m"), ("1a", "1b", "1c"), strict=True):
            keys[cell] = F(keys[prior]) * F(keys["1j"]) if student in IDS[:5] else keys[cell]
        rows.append({"student": student, **keys})
    table = write_rows(tmp_path / "answers.csv", rows)
    [pattern] = bayesquiz.grade(course.set, table).patterns
    assert (pattern.blanks, pattern.students) == (["1k", "1l", "1m"], IDS[:5])
    assert set(pattern.formula.split(" * ")) == {"prior", "evidence"}
    assert [row["blank"] for row in course.rows("patterns.csv")] == pattern.blanks
    (course.decisions / "pattern.csv").write_text(
        lines_in_report(course, "student,").replace(",,,", ",,100%,"), "utf-8"
    )
    graded = bayesquiz.grade(course.set, table)
    assert set(graded.scores.values()) == {graded.out_of}


def test_one_answer_to_the_same_numbers_singles_out_no_formula(tmp_path):
    course = course_with(tmp_path, exercise="{template: coin.yaml, with: {heads: 20, tails: 13}}")
    assert course.grade(answers(course, IDS[1:20])).patterns == []


def test_a_wrong_key_is_the_first_thing_said_and_the_report_mends_it(tmp_path):
    course = course_with(tmp_path, TEMPLATE.replace("a / (a + b)", "(a - 1) / (a + b)"))
    typed = answers(course, sharing=())
    [pattern] = course.grade(typed).patterns
    assert (pattern.formula, pattern.doubts_key) == ("a / (a + b)", True)
    assert report(course).index("The key or the wording of 1c may be wrong") < report(course).index("Graded")
    course.make(TEMPLATE.replace("answer: a / (a + b)", lines_in_report(course, "answer:")), keep_numbers=True)
    assert course.grade(typed).patterns == []
    assert means(course)["s01"] == ("right", "2")


def test_the_lines_for_the_template_name_the_mistake_and_keep_a_decision(course):
    typed = answers(course)
    course.grade(typed)
    lines = indent(lines_in_report(course, "mistakes:"), "    ")
    course.make(TEMPLATE.replace("solution:", f"{lines}\nsolution:"), keep_numbers=True)
    assert course.grade(typed).patterns == []
    assert {means(course)[student] for student in SHARING} == {("mistake", "0")}
    assert "It looks as if you worked out" in course.page("s03")
    course.decide(("*", "1c", AS_IF, "", "1"))
    course.grade(typed)
    assert {means(course)[student] for student in SHARING} == {("mistake", "1")}


@pytest.mark.parametrize(
    ("written", "start", "kept"),
    [
        ("mistakes: [map_for_mean]", "mistakes:", "map_for_mean"),
        ("mistakes:\n  map_for_mean:", "mistakes:", "map_for_mean"),
        ("mistakes:\n  map_for_mean: {feedback: That is the mode.}", "as_", "map_for_mean"),
        ("mistakes:\n  odds: {answer: a / b, feedback: Those are odds.}", "as_", "odds"),
    ],
)
def test_the_lines_for_the_template_fit_the_mistakes_that_the_part_has(tmp_path, written, start, kept):
    def with_lines(lines):
        return TEMPLATE.replace("solution:", f"{indent(lines, '    ')}\nsolution:")

    course = course_with(tmp_path, with_lines(written))
    typed = answers(course)
    course.grade(typed)
    lines, is_instead = lines_in_report(course, start), start == "mistakes:"
    assert ("in place of its" in report(course), "lines under its" in report(course)) == (is_instead, not is_instead)
    course.make(with_lines(lines if is_instead else f"{written}\n{indent(lines, '  ')}"), keep_numbers=True)
    assert course.grade(typed).patterns == []
    assert {means(course)[student] for student in SHARING} == {("mistake", "0")}
    mistakes = load_record(SetFolder(course.set)).blanks[2].mistakes
    assert [each.name for each in mistakes] == [kept, "as_a_over_a_plus_b_plus_1"]


def test_the_report_s_decision_gives_a_note_to_those_who_fit(course):
    typed = answers(course)
    before = course.grade(typed).scores
    (course.decisions / "pattern.csv").write_text(lines_in_report(course, "student,"), "utf-8")
    assert course.grade(typed).scores == before
    assert [student for student in IDS if "Check your formula here." in course.page(student)] == SHARING


def test_points_go_to_all_who_fit_unless_they_have_a_decision_of_their_own(course):
    typed = answers(course)
    mean, typed["s04"] = typed["s04"][2], (*typed["s04"][:2], "smudged")
    typed["s20"] = (*typed["s20"][:2], AS_IF)
    course.decide(("*", "1c", "As if a/(a+b+1)", "", "50%"), ("s02", "1c", "", "", "0.5"), ("s04", "1c", "", mean))
    course.grade(typed)
    points = {student: points for student, (_, points) in means(course).items()}
    expected = dict.fromkeys(IDS, "2") | dict.fromkeys(SHARING, "1") | {"s02": "0.5", "s20": "0", IDS[-1]: "0"}
    assert points == expected


def test_a_decision_holds_for_one_student_whom_no_search_would_find(course):
    course.decide(("*", "1c", AS_IF, "", "2"))
    course.grade(answers(course, sharing=["s05"]))
    assert means(course)["s05"] == ("right", "2")


def test_decisions_that_disagree_go_to_review(course):
    course.decide(("*", "1c", AS_IF, "", "1"), ("*", "1c", AS_IF, "", "2"))
    graded = course.grade(answers(course))
    assert [each.student for each in graded.grades if each.status == "review"] == SHARING


@pytest.mark.parametrize(
    ("formula", "cause"),
    [("a / (a + bb)", "unknown name 'bb'"), ("a / 0", "no wrong number in 1c fits"), ("a +", "cannot read the")],
)
def test_a_formula_that_applies_to_nobody_gets_a_notice(course, formula, cause):
    course.decide(("*", "1c", f"as if {formula}", "", "1"))
    [notice] = [each for each in course.grade(answers(course)).notices if each.kind == "decision"]
    assert "marker.csv row 2 was not used" in notice
    assert cause in notice


def test_a_formula_cannot_be_read_as_one_number(course):
    course.decide(("*", "1c", AS_IF, "0.5"))
    with pytest.raises(InputError, match="give points or a note"):
        course.grade(answers(course))
