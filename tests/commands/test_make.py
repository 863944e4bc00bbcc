"""Making a set, and making it again."""

import base64
import json
import re
import shutil

import pytest

import bayesquiz
from bayesquiz import InputError
from support.classes import FIRST_FIVE, grade_answers, grades, keys, make_set, read_csv, write_quiz, write_roster

OWN = """\
title: Own
draw:
  n: integer(100003, 999983)
text: Take << n >>.
parts:
  x:
    ask: Multiply it by 7.
    kind: exact
    answer: 7 * n
    hint: HINTED
    mistakes:
      added: {answer: n + 7, feedback: FEEDBACK}
  why: {ask: 'Why?', kind: text, answer: MODEL, points: 0}
solution: SOLVED, it is << x >>.
"""


def sheets(folder):
    return {path.name: path.read_bytes() for path in (folder / "handout").iterdir()}


def record(folder):
    return json.loads((folder / "private" / "record.json").read_text("utf-8"))


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN)
    return make_set(tmp_path, ["own.yaml"])


def edit(folder, old, new):
    (folder.parent / "own.yaml").write_text(OWN.replace(old, new))


def again(folder, **options):
    return bayesquiz.make(folder.parent / "quiz.yaml", out=folder, **options)


def test_300_students_share_no_variant_and_the_key_earns_full_marks(tmp_path):
    folder = make_set(tmp_path, FIRST_FIVE, 300)
    for exercise in zip(*(sheet["variants"] for sheet in record(folder)["sheets"]), strict=True):
        assert len({json.dumps(variant["values"]) for variant in exercise}) == 300
    grade_answers(folder, keys(folder))
    assert [row["score"] == row["out_of"] for row in grades(folder).values()] == [True] * 300


def test_every_variant_is_used_before_one_repeats(tmp_path):
    (tmp_path / "few.yaml").write_text(OWN.replace("integer(100003, 999983)", "integer(2, 21)"))
    made = bayesquiz.make(write_quiz(tmp_path, ["few.yaml"]), roster=write_roster(tmp_path, 23), out=tmp_path / "set")
    # 2 and 7 are reserved for practice.
    assert {int(row["1a"]) // 7 for row in keys(made.folder).values()} == set(range(2, 22)) - {2, 7}
    assert made.notices == ["Exercise 1 has too few variants to go round, so one is repeated on 5 new sheets."]


def test_the_rosters_order_does_not_matter_but_the_seed_does(tmp_path):
    ids = [str(number) for number in range(40)]
    made = []
    for name, order, seed in (("a", ids, None), ("b", ids[::-1], None), ("c", ids, "other")):
        (tmp_path / name).mkdir()
        made.append(make_set(tmp_path / name, ["three-coins"], order, seed=seed))
    assert sheets(made[0]) == sheets(made[1])
    assert keys(made[0]) != keys(made[2])


def test_adding_and_dropping_students_changes_no_other_sheet(tmp_path):
    folder = make_set(tmp_path, FIRST_FIVE, ["b", "c", "d"])
    before, old_keys = sheets(folder), keys(folder)
    made = again(folder, roster=write_roster(tmp_path, ["a", "b", "d"]))
    assert {name: sheets(folder)[name] for name in before} == before
    assert [path.name for path in made.new_files if path.suffix == ".html"] == ["a.html"]
    grade_answers(folder, {"c": old_keys["c"]})
    assert {name: row["status"] for name, row in grades(folder).items()} == {
        "a": "missing",
        "b": "missing",
        "d": "missing",
        "c": "graded",
    }


def test_a_roster_that_lost_its_leading_zeros_keeps_its_sheets(tmp_path):
    folder = make_set(tmp_path, ["three-coins"], ["0042", "0057"])
    assert again(folder, roster=write_roster(tmp_path, ["42", "57"])).new_sheets == 0


@pytest.mark.parametrize(
    ("before", "after", "new_sheets"),
    [
        ("id,name,email\n1,Ann Lee,none", "id,name,email\n2,Cy Roe,none", 1),
        ("id,name,email\njsmith,Jo Smith,", "id,name,email\n2,Jan Smit,jsmith@example.org", 1),
        ("id,name\n1,Ann Lee", "id,name\n2,Ann Lee", 1),
        ("name\nAnn Lee", "id,name\n2,Ann Lee", 0),
        ("email,name\nann@example.edu,Ann Lee", "id,name,email\n2,Ann Roe,ann@example.edu", 0),
    ],
)
def test_a_changed_roster_tells_newcomers_from_renamed_students(tmp_path, before, after, new_sheets):
    quiz, roster = write_quiz(tmp_path, ["beta-posterior"]), tmp_path / "roster.csv"
    for text in (before, after):
        roster.write_text(text)
        made = bayesquiz.make(quiz, roster=roster, out=tmp_path / "set")
    assert made.new_sheets == new_sheets


def test_old_keys_stay_accepted_when_another_exercise_is_corrected(tmp_path):
    chain = "title: T\nparts:\n  a: {ask: a, kind: exact, answer: 3}\n  b: {ask: b, kind: exact, answer: 2 * a}\n"
    (tmp_path / "chain.yaml").write_text(chain)
    (tmp_path / "own.yaml").write_text(OWN)
    folder = make_set(tmp_path, ["chain.yaml", "own.yaml"], 1)
    (tmp_path / "chain.yaml").write_text(chain.replace("2 * a", "3 * a"))
    again(folder, keep_numbers=True, accept_old=True)
    edit(folder, "Multiply it", "Multiply that")
    again(folder, keep_numbers=True)
    assert grade_answers(folder, {"s0000": {"1a": "4", "1b": "8"}})["s0000", "1b"]["verdict"] == "carried"


def test_a_correction_cannot_swap_the_texts_of_options(tmp_path):
    text = "title: T\nparts:\n  x: {ask: x, kind: choice, answer: a, options: {a: %s, b: %s}}\n"
    (tmp_path / "own.yaml").write_text(text % ("Grows", "Shrinks"))
    folder = make_set(tmp_path, ["own.yaml"])
    (tmp_path / "own.yaml").write_text(text % ("Shrinks", "Grows"))
    with pytest.raises(InputError, match="change `answer`"):
        again(folder, keep_numbers=True)


def test_wording_that_fails_for_some_students_says_how_to_go_on(tmp_path):
    text = OWN.replace("text: Take", "let: {w: 'steps(0, 18)', k: n % 20}\ntext: << w[k] >> Take")
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=r"no item 19.*`keep_numbers`"):
        make_set(tmp_path, ["own.yaml"], 100)
    (tmp_path / "own.yaml").write_text(text.replace("18", "19"))
    assert again(tmp_path / "set", keep_numbers=True).sheets == len(sheets(tmp_path / "set")) == 100


def test_the_handout_holds_no_key_mistake_or_solution(own):
    for student, answers in keys(own).items():
        page = (own / "handout" / f"{student}.html").read_text("utf-8")
        key = int(answers["1a"])
        assert str(key // 7) in page
        for secret in (str(key), str(key // 7 + 7), "FEEDBACK", "SOLVED", "MODEL", "HINTED", "added"):
            assert secret not in page
            assert base64.b64encode(secret.encode()).decode().rstrip("=") not in page


def test_a_sheet_does_not_depend_on_its_keys(own):
    """So no encoding of them can be in it."""
    before = sheets(own)
    edit(own, "7 * n", "8 * n")
    again(own, keep_numbers=True)
    assert sheets(own) == before


def test_editing_or_losing_a_template_changes_no_mark(own):
    answers = {student: {"1a": row["1a"]} for student, row in keys(own).items()}
    edit(own, "7 * n", "8 * n")
    assert {grade_answers(own, answers)[student, "1a"]["verdict"] for student in answers} == {"right"}
    (own.parent / "own.yaml").unlink()
    assert {grade_answers(own, answers)[student, "1a"]["verdict"] for student in answers} == {"right"}


def test_a_changed_exercise_stops_unless_numbers_are_kept(own):
    before = record(own)
    edit(own, "7 * n", "8 * n")
    with pytest.raises(InputError, match=r"own has changed .*\(parts\).*`keep_numbers`"):
        again(own)
    assert record(own) == before
    old = keys(own)
    again(own, keep_numbers=True)
    assert {student: int(row["1a"]) for student, row in keys(own).items()} == {
        student: int(row["1a"]) // 7 * 8 for student, row in old.items()
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  x:", "  first: {ask: a, kind: exact, answer: 1}\n  x:", "same draws, blanks"),
        ("7 * n", "1 / (n - n)", "divides by zero"),
    ],
)
def test_a_correction_cannot_move_blanks_or_lose_keys(own, old, new, message):
    before = record(own)
    edit(own, old, new)
    with pytest.raises(InputError, match=message):
        again(own, keep_numbers=True)
    assert record(own) == before


def test_due_dates_credits_points_and_comments_change_freely(own):
    before = keys(own)
    edit(own, "title: Own", "# A comment.\ntitle: Own")
    write_quiz(own.parent, ["{template: own.yaml, points: 4}"], "due: 2030-01-08 17:00\ncarried: 50%")
    again(own)
    assert keys(own) == before
    assert record(own)["quiz"]["credits"]["carried"] == "1/2"
    assert "8 January 2030" in (own / "handout" / "s0000.html").read_text("utf-8")


def test_another_seed_is_refused_for_an_existing_set(own):
    with pytest.raises(InputError, match="drawn with another seed"):
        again(own, seed=5)


def test_a_lost_set_is_made_again_the_same(own):
    before = sheets(own)
    shutil.rmtree(own)
    again(own, roster=own.parent / "roster.csv")
    assert sheets(own) == before


def test_copies_have_codes_and_can_be_topped_up(tmp_path):
    folder = bayesquiz.make(write_quiz(tmp_path, ["three-coins"]), copies=2, out=tmp_path / "set").folder
    before = keys(folder)
    assert again(folder, copies=3).new_sheets == 1
    assert all(re.fullmatch("[A-Z]{4}", code) for code in keys(folder))
    code, answers = next(iter(before.items()))
    assert {row["verdict"] for row in grade_answers(folder, {"ann": {"sheet": code, **answers}}).values()} == {"right"}


def test_awkward_ids_make_safe_and_separate_files(tmp_path):
    ids = ["../x", "x", "a/b", "a\\b", "CON", "class", "=1+1", "<script>", "é" * 200]
    folder = make_set(tmp_path, ["beta-posterior"], ids)
    names = list(sheets(folder))
    assert len({name.casefold() for name in names}) == len(ids)
    assert not {"con.html", "class.html"} & {name.casefold() for name in names}
    assert all(page.count(b"<script") == 1 for page in sheets(folder).values())
    assert not any(row["student"].startswith("=") for row in read_csv(folder / "private" / "key.csv"))


@pytest.mark.parametrize(
    ("exercise", "message"),
    [
        ("three-coin", "quiz.yaml:4: exercises.1: there is no template 'three-coin'; did you mean 'three-coins'?"),
        ("{template: ghost-data, with: {haeds: 3}}", "did you mean 'heads'?"),
        ("{template: ghost-data, with: {story: coins}}", "did you mean 'coin'?"),
        ("{template: ghost-data, with: {alpha: 0,5}}", "draws no '5'"),
        ("{template: ghost-data, with: {alpha: -2}}", "these values cannot be used"),
        ("{template: ghost-data, points: lots}", "not a number"),
        ("{template: ghost-data, digits: 1}", "from 2 to 10"),
        ("{template: mean-and-map, parts: [maen]}", "did you mean 'mean'?"),
        ("{template: three-coins, choices: [table]}", "not a numeric part"),
    ],
)
def test_a_faulty_quiz_is_explained_and_makes_no_set(tmp_path, exercise, message):
    with pytest.raises(InputError, match=re.escape(message)):
        make_set(tmp_path, [exercise])
    assert not (tmp_path / "set" / "private" / "record.json").exists()
