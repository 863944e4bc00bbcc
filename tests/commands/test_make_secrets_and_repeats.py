"""Nobody can foresee a set's numbers, no set repeats another, and a set outlives changes around it."""

import shutil
from itertools import combinations

import pytest

import bayesquiz
from bayesquiz import InputError
from bayesquiz.exercises.loading import bank
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.classes import keys, make_set, write_quiz, write_roster

NO_SEED = "seed:"


def record(folder):
    return load_record(SetFolder(folder))


def retitle(quiz):
    quiz.write_text(quiz.read_text().replace("title: Test", "title: Midterm"))


def test_sets_without_a_seed_differ_and_keep_their_secret(tmp_path):
    first = make_set(tmp_path, ["three-coins"], settings=NO_SEED, formats="html,class,ipynb,moodle")
    second = bayesquiz.make(tmp_path / "quiz.yaml", roster=tmp_path / "roster.csv", out=tmp_path / "other").folder
    assert keys(first) != keys(second)
    assert record(first).set_id != record(second).set_id
    seed = record(first).quiz.seed
    holders = [path.name for path in first.rglob("*.*") if seed.encode() in path.read_bytes()]
    assert (len(seed), holders) == (32, ["record.json"])
    with pytest.raises(InputError, match="another seed") as refusal:
        bayesquiz.make(tmp_path / "quiz.yaml", out=first, seed="guess")
    assert seed not in str(refusal.value)
    before = keys(first)
    make_set(tmp_path, ["three-coins"], 4, NO_SEED)
    assert before.items() < keys(first).items()


def test_sheets_whose_record_is_lost_are_not_replaced(tmp_path):
    folder = make_set(tmp_path, ["three-coins"], settings=NO_SEED)
    SetFolder(folder).record.unlink()
    with pytest.raises(InputError, match="has sheets but no record"):
        make_set(tmp_path, ["three-coins"], settings=NO_SEED)


def test_a_copied_quiz_with_a_new_title_repeats_no_numbers_or_codes(tmp_path):
    quiz = write_quiz(tmp_path, ["three-coins"])
    options = {"roster": write_roster(tmp_path, 20)}
    first = bayesquiz.make(quiz, out=tmp_path / "a", **options).folder
    codes = keys(bayesquiz.make(quiz, out=tmp_path / "a-copies", copies=4).folder)
    retitle(quiz)
    second = bayesquiz.make(quiz, out=tmp_path / "b", **options).folder
    assert [student for student, own in keys(first).items() if own == keys(second)[student]] == []
    assert not codes.keys() & keys(bayesquiz.make(quiz, out=tmp_path / "b-copies", copies=4).folder).keys()


def test_sets_that_differ_only_in_their_pins_have_their_own_ids(tmp_path):
    ids = set()
    for alpha in (2, 3):
        quiz = write_quiz(tmp_path, [f"{{template: beta-posterior, with: {{alpha: {alpha}}}}}"])
        ids.add(record(bayesquiz.make(quiz, copies=1, out=tmp_path / str(alpha)).folder).set_id)
    assert len(ids) == 2


def test_another_title_stops_make_unless_it_is_meant(tmp_path):
    folder = make_set(tmp_path, ["three-coins"])
    before = record(folder)
    retitle(tmp_path / "quiz.yaml")
    with pytest.raises(InputError, match="this set is 'Test', not 'Midterm'"):
        bayesquiz.make(tmp_path / "quiz.yaml", out=folder)
    assert record(folder) == before
    made = bayesquiz.make(tmp_path / "quiz.yaml", out=folder, keep_numbers=True)
    after = record(folder)
    assert (after.quiz.title, after.sheets, after.set_id) == ("Midterm", before.sheets, before.set_id)
    assert "now called 'Midterm'" in made.notices[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_few_copies_share_no_key_even_when_topped_up(tmp_path, seed):
    (tmp_path / "own.yaml").write_text(
        "title: T\ndraw:\n  n: integer(1, 6)\n  m: integer(1, 6)\ntext: << n >> and << m >>\nparts:\n"
        "  x: {ask: x, kind: exact, answer: n}\n  y: {ask: y, kind: probability, answer: m / 7}\n"
    )
    for copies in (2, 4):
        folder = bayesquiz.make(write_quiz(tmp_path, ["own.yaml"]), copies=copies, seed=seed, out=tmp_path / "s").folder
    assert [one.items() & other.items() for one, other in combinations(keys(folder).values(), 2)] == [set()] * 6


@pytest.fixture
def upgraded(tmp_path, monkeypatch):
    """Makes a set, and then edits the bank's template."""
    monkeypatch.setattr(bank, "BANK", shutil.copytree(bank.BANK, tmp_path / "bank"))
    path = tmp_path / "bank" / "sample.yaml"
    text = "title: T\ndraw:\n  n: integer(1, 99)\ntext: FIRST << n >>\nparts:\n  x: {ask: x, kind: exact, answer: n}\n"
    path.write_text(text)
    make_set(tmp_path, ["{template: sample, parts: [x]}"], ["a"])
    return lambda old, new: path.write_text(text.replace("FIRST", "SECOND").replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "keep_numbers", "wording"),
    [
        ("", "", False, "FIRST"),
        ("", "", True, "SECOND"),
        ("  x:", "  renamed:", False, "FIRST"),
        ("draw:\n", "draw:\n  more: integer(1, 3)\n", True, "FIRST"),
        ("answer: n", "answer: 1 / (n - n)", True, "FIRST"),
    ],
)
def test_a_changed_bank_never_stops_additions(tmp_path, upgraded, old, new, keep_numbers, wording):
    upgraded(old, new)
    roster = write_roster(tmp_path, ["a", "b"])
    made = bayesquiz.make(
        tmp_path / "quiz.yaml", roster=roster, out=tmp_path / "set", formats="ipynb", keep_numbers=keep_numbers
    )
    pages = [path.read_text("utf-8") for path in (made.folder / "handout").iterdir()]
    assert [wording in page for page in pages] == [True] * 4
    assert any("its own copy" in notice for notice in made.notices) == (wording == "FIRST")
