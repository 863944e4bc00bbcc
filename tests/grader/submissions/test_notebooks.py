"""Reading notebooks that students have typed in, run, rearranged and damaged."""

import copy
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.marking.whole_class import expected_by
from bayesquiz.grader.record import load_record
from bayesquiz.grader.submissions.candidate import File
from bayesquiz.grader.submissions.model import Entry
from bayesquiz.grader.submissions.readers.any_file import read_file
from bayesquiz.grader.typed import readings
from support.classes import make_set
from support.notebooks import add_above, cell_of, opened, put, run

REVIEW = object()
MANUAL = (Path(__file__).parents[3] / "docs" / "notebooks.md").read_text("utf-8")
COMPUTED = {
    "1a": ("heads + 3", "9"),
    "1b": ("(1 - 0.9) * 15 * heads", "9"),
    "1c": ("Fraction(answer_1a, 14)", "9/14"),
    "1d": ("np.mean([0.1 + 0.2])", "0.3"),
    "2a": ("heads / 1.8", "10/3"),
    "2b": ("round(heads / 9, 2)", "0.67"),
    "2c": ('f"{heads}:8"', "6:8"),
    "2d": ("(heads +\n    1)", "7"),
    "3a": ("np.array([0.2, -0.3])", REVIEW),
    "3b": ("heads ^ 2", REVIEW),
    "3c": ("heads / 0", REVIEW),
    "3d": ("0.1 + 0.2 - 0.05 * heads * 0 - 0.3", REVIEW),
    "4a": ("1/2/4/8", "0.015625"),
    "4b": ("heads\nanswer_4b += 1", "7"),
    "4c": ("0.5 ** (10 * heads) * 0.3", repr(0.5**60 * 0.3)),
    "4d": ('heads\nshow_answers("4d")\nanswer_4d = heads + 1', REVIEW),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("notebooks")
    parts = "".join(f"  p{n}: {{ask: Add {n}., kind: exact, answer: n + {n}}}\n" for n in range(4))
    (place / "sums.yaml").write_text(f"title: Sums\ndraw:\n  n: [2, 3, 5, 7]\ntext: Take << n >>.\nparts:\n{parts}")
    exercises = ["sums.yaml"] * 4
    return make_set(place, exercises, ["0042", "a--b/é"], formats="ipynb")


@pytest.fixture(scope="module")
def candidate_of(folder):
    expected = expected_by(load_record(SetFolder(folder)))

    def candidate_of(notebook, name="work.ipynb"):
        data = notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode()
        (candidate,) = read_file(File(name, (name,), "", data), expected)
        return candidate

    return candidate_of


@pytest.fixture(scope="module")
def untouched(folder):
    return opened(folder, "0042")


@pytest.fixture
def notebook(untouched):
    return copy.deepcopy(untouched)


@pytest.fixture(scope="module")
def executed(untouched):
    notebook = copy.deepcopy(untouched)
    add_above(notebook, "1a", "%config Completer.greedy = True\nimport numpy as np\nheads = 6")
    for label, (code, _) in COMPUTED.items():
        put(notebook, label, code)
    return run(notebook, allow_errors=True)


@pytest.fixture
def ran(executed):
    return copy.deepcopy(executed)


def outcome(entry):
    return REVIEW if entry.problem else entry.typed


@pytest.mark.parametrize(
    ("code", "value"),
    [
        *re.findall(r"^\| `(.+)` \| ([\d/]+) \|$", MANUAL, re.MULTILINE),
        ("  9 / 14  # the mean", "9/14"),
        ("0.643", "643/1000"),
        ("0,643", "643/1000"),
        ("0,05", "1/20"),
        ("64.3%", "643/1000"),
        ('"64.3 %"', "643/1000"),
        ("“9/14”", "9/14"),
        ("3:8", "3/8"),
        ("1 1/2", "3/2"),
        ("2^3", "8"),
        ("0.5**2", "1/4"),
        ("6 / 2/3", "1"),
        ("(3 + 6) / (3 +\n    6 + 5)", "9/14"),
        ("sympy.Rational('9/14')", "9/14"),
        ("-1e-3", "-1/1000"),
        ("9/14\nthis is not Python", "9/14"),
        ("9/14\n%matplotlib inline", "9/14"),
        ("...\nanswer_1a = 9/14", "9/14"),
        ("9/14\n# answer_1a = 2/3", "9/14"),
    ],
)
def test_a_typed_answer_is_read_exactly_without_being_run(notebook, candidate_of, code, value):
    put(notebook, "1a", code)
    entry = candidate_of(notebook).answers["1a"]
    assert not entry.problem
    assert [str(each.value) for each in readings(entry.typed, odds=":" in code)] == [value]


@pytest.mark.parametrize(
    ("code", "typed"),
    [("0.640", "0.640"), ("B", "B"), ("'b'", "b"), ("9, 5", "9, 5"), ('r"""\n\\theta is\n#1\n"""', "\\theta is\n#1")],
)
def test_figures_letters_and_words_arrive_as_typed(notebook, candidate_of, code, typed):
    put(notebook, "1a", code)
    assert candidate_of(notebook).answers["1a"] == Entry(typed)


@pytest.mark.parametrize("code", ["...", "None", '""', "''", ""])
def test_an_empty_answer_is_blank(notebook, candidate_of, code):
    put(notebook, "1a", code)
    assert set(candidate_of(notebook).answers.values()) == {Entry("")}


@pytest.mark.parametrize(
    "source",
    [
        "# answer_1a = 9/14\nshow_answers('1a')",
        "answer_1a = ...  # 9/14",
        "answer_1a = ...\n# 9/14",
        "answer_1a = ...\n9/14",
        "answer_1a == 9/14",
        "9/14",
        "answer_1a = 9/14\nanswer_1a = 2/3",
        "answer_1a = 9\nanswer_1a /= 14",
        "if False:\n    answer_1a = 9/14",
        "answer_1a = 9\n   / 14",
        "'''\nanswer_1a = 9/14\n'''",
        "answer_1a = alpha / (alpha + beta)",
        "answer_1a = 9 // 2",
        "answer_1a = 1\n    4",
        "answer_1a = " + "(" * 50_000,
    ],
    ids=lambda source: source[:40],
)
def test_a_doubtful_cell_goes_to_review_even_without_its_id(notebook, candidate_of, source):
    cell = cell_of(notebook, "1a")
    cell.source = source
    del cell["id"]
    answers = candidate_of(notebook).answers
    assert [label for label, entry in answers.items() if any(entry)] == ["1a"]
    assert answers["1a"].problem


def test_an_answer_in_a_text_cell_goes_to_review(notebook, candidate_of):
    put(notebook, "1a", "9/14").cell_type = "markdown"
    add_above(notebook, "2b", "I think it is 5.", new_markdown_cell)
    answers = candidate_of(notebook).answers
    assert {label: entry.typed for label, entry in answers.items() if entry.problem} == {
        "1a": "answer_1a = 9/14",
        "2b": "I think it is 5.",
    }


def test_students_code_is_never_run(notebook, candidate_of, tmp_path):
    put(notebook, "1a", f"open({str(tmp_path / 'ran')!r}, 'w').write('9')")
    assert "not run" in candidate_of(notebook).answers["1a"].problem
    assert not (tmp_path / "ran").exists()


def test_computed_answers_come_from_a_real_kernels_output(ran, candidate_of):
    answers = candidate_of(ran).answers
    assert {label: outcome(entry) for label, entry in answers.items()} == {
        label: result for label, (_, result) in COMPUTED.items()
    }
    assert "error" in answers["3c"].problem


def test_output_is_stale_once_its_code_is_edited_but_not_its_comments(ran, candidate_of):
    put(ran, "2a", "heads / 2")
    put(ran, "2b", "0.667")
    put(ran, "1d", "np.mean([0.1+0.2])  # checked")
    answers = candidate_of(ran).answers
    assert "edited after it was last run. The saved output is 3.333" in answers["2a"].problem
    assert (answers["2b"], answers["1d"]) == (Entry("0.667"), Entry("0.3"))


def test_output_is_stale_once_what_it_was_computed_from_changes(ran, candidate_of):
    put(ran, "1a", "10")
    assert "sets answer_1a was edited" in candidate_of(ran).answers["1c"].problem
    next(cell for cell in ran.cells if "heads = 6" in cell.source).execution_count = 99
    answers = candidate_of(ran).answers
    assert "sets heads was run again" in answers["2a"].problem
    assert answers["1d"] == Entry("0.3")


def test_a_name_used_again_further_down_spoils_nothing(ran, candidate_of):
    ran.cells.append(new_code_cell("heads = 1", execution_count=99))
    assert candidate_of(ran).answers["1a"] == Entry("9")


def test_moved_copied_and_deleted_cells(ran, untouched, candidate_of):
    ran.cells.remove(moved := cell_of(ran, "2a"))
    ran.cells.remove(cell_of(ran, "2b"))
    ran.cells += [moved, cell_of(ran, "2d"), cell_of(untouched, "1a")]
    ran.cells += [new_code_cell("answer_1c = 18/28"), new_code_cell("answer_1d = 0.4")]
    answers = candidate_of(ran).answers
    found = [outcome(answers[label]) for label in ("2a", "2b", "2d", "1a", "1c", "1d")]
    assert found == ["10/3", "", "7", "9", "9/14", REVIEW]


@pytest.mark.parametrize("kept", ["metadata", "title", "setup"])
def test_one_stamp_of_three_is_enough(folder, candidate_of, kept):
    sheet = next(sheet for sheet in load_record(SetFolder(folder)).sheets if sheet.owner != "0042")
    notebook = opened(folder, sheet.file)
    notebook.cells = [cell for cell in notebook.cells if cell.id == kept or cell.id not in ("title", "setup")]
    notebook.cells.append(new_code_cell("# /home/me/bayesquiz/week1/handout/mine/"))
    notebook.metadata = notebook.metadata if kept == "metadata" else {}
    candidate = candidate_of(notebook, "renamed.txt")
    assert (candidate.kind, candidate.sender.sheet_owner, candidate.fingerprint) == (
        "answers",
        "a--b/é",
        sheet.fingerprint,
    )


def test_a_notebook_of_doubtful_origin_waits_for_a_person(folder, notebook, candidate_of):
    put(notebook, "1a", "9")
    text = json.dumps(notebook)
    other = opened(folder, next(sheet.file for sheet in load_record(SetFolder(folder)).sheets if sheet.owner != "0042"))
    doubtful = {
        "another problem set": text.replace(load_record(SetFolder(folder)).set_id, "0123456789").encode(),
        "more than one notebook": {"cells": [*notebook.cells, other.cells[1]]},
        "which sheet": {"cells": notebook.cells[2:]},
    }
    for note, content in doubtful.items():
        candidate = candidate_of(content)
        assert (candidate.kind, note in candidate.note, candidate.answers["1a"]) == ("fault", True, Entry("9"))


def test_a_damaged_notebook_is_traced_to_its_student(notebook, candidate_of):
    candidate = candidate_of(json.dumps(notebook).encode()[:-300])
    assert (candidate.kind, candidate.sender.sheet_owner, "damaged" in candidate.note) == ("fault", "0042", True)


def test_too_many_cells_are_refused(notebook, candidate_of):
    notebook.cells *= 40
    assert "limit of 1,000 cells" in candidate_of(notebook).note


@given(
    st.lists(st.sampled_from([*"()[]'\"\\#\n\r\0 ,.:=^%!é9x", "answer_1a = ", '"""', "...", "\\ud800"]), max_size=12)
)
def test_no_source_spoils_the_other_answers(untouched, candidate_of, pieces):
    cells = [untouched.cells[1], {"cell_type": "code", "source": ["answer_1a = ", *pieces]}]
    candidate = candidate_of({"cells": [*cells, {"cell_type": "code", "source": "answer_2a = 5"}]})
    assert (candidate.kind, candidate.answers["2a"]) == ("answers", Entry("5"))
    candidate.answers["1a"].typed.encode()
