"""Sheets that have only some of their set's exercises."""

import csv
import json
import re
import shutil
from collections import Counter
from html import unescape
from xml.etree import ElementTree

import pytest

import bayesquiz
from bayesquiz.exercises.model.quiz import load_quiz
from bayesquiz.exercises.sets.creation import empty_record, with_roster, with_sheets
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import save_record
from bayesquiz.grader.roster.students import Roster, Student
from support.pdfs import words

TEMPLATE = """\
title: {title}
draw: {{n: 'integer(100, 999)'}}
text: The number of {title} is << n >>.
parts:
  more: {{ask: Add one., kind: exact, answer: n + 1}}
  twice: {{ask: Double it., kind: exact, answer: 2 * n}}
"""
QUIZ = "title: Q\nseed: s\nexercises:\n- apples.yaml\n- one_of: [bats.yaml, cats.yaml]\n"
STUDENTS = [f"s{number}" for number in range(6)]


def make(folder, quiz=QUIZ, students=STUDENTS, **options):
    for title in "apples", "bats", "cats":
        if not (folder / f"{title}.yaml").exists():
            (folder / f"{title}.yaml").write_text(TEMPLATE.format(title=title))
    (folder / "quiz.yaml").write_text(quiz)
    (folder / "roster.csv").write_text("\n".join(["id", *students]))
    return bayesquiz.make(folder / "quiz.yaml", roster=folder / "roster.csv", out=folder / "set", **options)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def worked(text):
    """The answers, from the words of a sheet or a question."""
    numbers = {"apples": 1, "bats": 2, "cats": 3}
    found = [(numbers[title], int(n)) for title, n in re.findall(r"number of (\w+) is (\d+)", text)]
    return {f"{at}{letter}": value for at, n in found for letter, value in (("a", n + 1), ("b", 2 * n))}


def answers(folder, students=STUDENTS):
    return {each: worked((folder / "set" / "handout" / f"{each}.html").read_text("utf-8")) for each in students}


def having(sent, label):
    return next(student for student, own in sent.items() if label in own)


def grade(folder, sent, decisions=""):
    with (folder / "answers.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["student", "1a", "1b", "2a", "2b", "3a", "3b"])
        writer.writeheader()
        writer.writerows({"student": student, **own} for student, own in sent.items())
    if decisions:
        (folder / "set" / "decisions").mkdir(exist_ok=True)
        (folder / "set" / "decisions" / "me.csv").write_text(f"student,blank,typed,read_as,points\n{decisions}\n")
    graded = bayesquiz.grade(folder / "set", folder / "answers.csv")
    rows = table(graded.folder / "grades.csv")
    return graded, {row["student"]: (row["score"], row["out_of"], row["status"]) for row in rows}


def test_each_student_is_set_and_marked_on_one_alternative(tmp_path):
    make(tmp_path)
    sent = answers(tmp_path)
    assert Counter(" ".join(own) for own in sent.values()) == {"1a 1b 2a 2b": 3, "1a 1b 3a 3b": 3}
    assert len(table(tmp_path / "set" / "private" / "key.csv")) == 6 * 4
    graded, grades = grade(tmp_path, sent)
    assert (set(grades.values()), graded.out_of, graded.notices) == ({("4", "4", "graded")}, 4, [])
    feedback = (graded.folder / "feedback" / f"{having(sent, '3a')}.html").read_text("utf-8")
    assert "3. cats" in feedback and "bats" not in feedback


def test_answers_under_the_other_alternatives_labels_go_to_a_person(tmp_path):
    make(tmp_path)
    sent = answers(tmp_path)
    who = having(sent, "3a")
    right = sent[who]
    sent[who] = {label.replace("3", "2"): value for label, value in right.items()}
    graded, grades = grade(tmp_path, sent)
    assert grades[who] == ("2", "4", "review")
    (waiting,) = table(graded.folder / "review.csv")
    assert waiting["blank"] == "points 3" and f"2a: {right['3a']}" in waiting["cause"]
    graded, grades = grade(tmp_path, sent, f"{who},3a,,{right['3a']},\n{who},3b,,{right['3b']},\n{who},2a,,,1")
    assert grades[who] == ("4", "4", "graded")
    assert any(f"{who} was not set 2a" in str(notice) for notice in graded.notices)


def test_answering_both_alternatives_earns_no_more(tmp_path):
    make(tmp_path)
    sent = answers(tmp_path)
    who = having(sent, "3a")
    sent[who] = sent[having(sent, "2a")] | sent[who]
    graded, grades = grade(tmp_path, sent)
    assert grades[who] == ("4", "4", "graded")
    assert [notice.student for notice in graded.notices] == [who]


def test_a_dropped_blank_costs_nobody_in_the_gradebook(tmp_path):
    make(tmp_path)
    sent = answers(tmp_path)
    graded, grades = grade(tmp_path, sent, "*,2a,,drop,")
    assert (grades[having(sent, "2a")][:2], grades[having(sent, "3a")][:2]) == (("3", "3"), ("4", "4"))
    (gradebook,) = graded.folder.glob("*moodle*.csv")
    assert {list(row.values())[-1] for row in table(gradebook)} == {"4"}


def test_copying_is_found_among_those_with_the_same_alternative(tmp_path):
    students = [f"s{number}" for number in range(30)]
    make(tmp_path, students=students)
    sent = answers(tmp_path, students)
    *_, copier, source = (student for student, own in sent.items() if "3a" in own)
    sent[copier] = sent[source]
    del sent[having(sent, "2a")]
    graded, _ = grade(tmp_path, sent)
    assert [(each.student, each.other) for each in graded.suspicions] == [(copier, source)]


def test_newcomers_corrections_and_reissues_keep_everyones_exercises(tmp_path):
    make(tmp_path)
    before = answers(tmp_path)
    (tmp_path / "cats.yaml").write_text(TEMPLATE.format(title="cats").replace("2 * n", "3 * n"))
    make(tmp_path, students=[*STUDENTS, "t1", "t2"], keep_numbers=True, reissue="s0")
    after = answers(tmp_path, [*STUDENTS, "t1", "t2"])
    assert all(after[each] == before[each] for each in STUDENTS[1:])
    assert after["s0"].keys() == before["s0"].keys() and after["s0"] != before["s0"]
    assert after["t1"].keys() != after["t2"].keys()
    _, grades = grade(tmp_path, after)
    assert {each: grades[each][0] for each in after} == {
        each: "3" if "3b" in own else "4" for each, own in after.items()
    }
    with pytest.raises(bayesquiz.InputError, match="`one_of` is not as it was"):
        make(tmp_path, "title: Q\nexercises: [apples.yaml, bats.yaml, cats.yaml]")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("subsets")
    return folder, make(folder, formats=["html", "class", "pdf", "ipynb", "moodle", "canvas"])


def test_the_class_page_shows_only_a_students_own(made, page):
    sent = answers(made[0])
    page.goto((made[0] / "set" / "handout" / "class.html").as_uri())
    page.fill("#identifier", who := having(sent, "3a"))
    page.click("#open")
    page.wait_for_selector("h2:has-text('3. cats')")
    text = page.inner_text("main")
    assert worked(text) == sent[who]
    assert "bats" not in text and "4 points (exercises 1, 3 only)" in text and "0 of 4 answered" in text


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_paper_and_notebooks_have_the_same_exercises(made):
    handout = made[0] / "set" / "handout"
    for student, own in answers(made[0]).items():
        assert worked(words(handout / f"{student}.pdf")) == own
        assert worked(json.dumps(json.loads((handout / f"{student}.ipynb").read_bytes()))) == own
        assert all(str(value) in words(handout.parent / "private" / "key.pdf") for value in own.values())


def test_moodle_draws_between_alternatives_and_its_export_is_marked(made, tmp_path):
    folder, result = made
    assert any("exercise 3 is left out" in str(notice) for notice in result.notices)
    quiz = ElementTree.parse(folder / "set" / "private" / "moodle.xml")
    categories = [each.text.rpartition("/")[2] for each in quiz.findall(".//category/text")]
    assert categories == ["1. apples (2 marks)", "2. bats or 3. cats (2 marks)"]
    texts = [unescape(re.sub("<.*?>", "", each.text)) for each in quiz.findall(".//questiontext/text")]
    # Each student is drawn the alternative that their own sheet lacks.
    with (tmp_path / "responses.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["ID number", "State", "Question 1", "Response 1", "Question 2", "Response 2"])
        for student, own in answers(folder).items():
            row = [student, "Finished"]
            for title in "apples", "cats" if "2a" in own else "bats":
                text = next(each for each in texts if title in each)
                row += text, "part 1: {}; part 2: {}".format(*worked(text).values())
            writer.writerow(row)
    graded = bayesquiz.grade(folder / "set", tmp_path / "responses.csv", out=tmp_path / "results")
    assert {(row["score"], row["out_of"]) for row in table(graded.folder / "grades.csv")} == {("4", "4")}
    assert graded.notices == []


def test_any_subsets_can_be_dealt_and_marked(tmp_path):
    make(tmp_path, "title: Q\nexercises: [apples.yaml, bats.yaml, cats.yaml]")
    quiz = load_quiz(tmp_path / "quiz.yaml")
    record = with_roster(empty_record(quiz, "s"), Roster(tuple(map(Student, STUDENTS[:3]))), [])
    dealt = with_sheets(record, quiz.exercises, 0, [], exercises_of={"s0": [2], "s1": [0, 1]})
    save_record(SetFolder(tmp_path / "set"), dealt.record)
    opened = bayesquiz.open_set(tmp_path / "set")
    sent = {each: worked(" ".join(opened.sheet(each).questions)) for each in opened.sheet_owners}
    assert {each: list(own) for each, own in sent.items()} == {"s0": ["3a", "3b"], "s1": ["1a", "1b", "2a", "2b"]}
    _, grades = grade(tmp_path, sent)
    assert (grades["s0"], grades["s1"]) == (("2", "2", "graded"), ("4", "4", "graded"))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("one_of: [bats.yaml]", "at least two"),
        ("one_of: bats.yaml", "expected a list"),
        ("one_of: [bats.yaml, cat.yaml]", "did you mean 'cats.yaml'"),
        ("one_of: [bats.yaml, {template: cats.yaml, parts: [more]}]", "bats 2, cats 1; put `points: 2`"),
        ("{one_of: [bats.yaml, cats.yaml], template: apples.yaml}", "only `points`"),
        ("one_of: [bats.yaml, {one_of: [cats.yaml, apples.yaml], template: cats.yaml}]", "unknown field 'one_of'"),
    ],
)
def test_faults_are_named(tmp_path, entry, cause):
    with pytest.raises(bayesquiz.InputError, match=cause) as caught:
        make(tmp_path, f"title: Q\nexercises:\n- {entry}\n")
    assert len(caught.value.errors) == 1
