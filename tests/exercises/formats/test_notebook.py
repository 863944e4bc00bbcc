"""Notebooks as they are handed out, and their round trip."""

import re
from html import unescape

import nbformat
import pytest
from markdown_it import MarkdownIt

import bayesquiz
from bayesquiz.exercises.loading.bank import bundled
from support.awkward import AWKWARD, awkward_template
from support.classes import grades, keys, make_set, read_csv, write_quiz, write_rows
from support.notebooks import opened, put, run

PINNED = "{template: mean-and-map, with: {alpha: 3, beta: 3, heads: 6, tails: 2}}"


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("bank"), bundled(), 1, "hints: true", formats="ipynb")


def handed_in(folder, notebook):
    nbformat.write(notebook, path := folder.parent / "Untitled.ipynb")
    bayesquiz.grade(folder, path)
    return {row["blank"]: row for row in read_csv(folder / "results" / "answers.csv")}


def test_every_bundled_template_is_valid_and_runs_untouched_as_all_blank(bank):
    notebook = opened(bank, "s0000")
    nbformat.validate(notebook)
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    rows = handed_in(bank, run(notebook))
    assert {label: row["verdict"] for label, row in rows.items()} == dict.fromkeys(keys(bank)["s0000"], "blank")


def test_the_key_of_every_bundled_template_earns_full_marks(bank):
    notebook = opened(bank, "s0000")
    for label, key in keys(bank)["s0000"].items():
        put(notebook, label, key if re.fullmatch(r"[-\d./]+", key) else repr(key))
    rows = handed_in(bank, notebook)
    assert {row["verdict"] for row in rows.values() if "written answer" not in row["note"] and row["typed"]} == {
        "right"
    }


def test_a_named_mistake_earns_nothing(tmp_path):
    folder = make_set(tmp_path, [PINNED], 1, formats="ipynb")
    label = next(label for label, key in keys(folder)["s0000"].items() if key == "9/14")
    notebook = opened(folder, "s0000")
    put(notebook, label, "2/3")
    row = handed_in(folder, notebook)[label]
    assert (row["verdict"], row["mistake"], row["points"]) == ("mistake", "map_for_mean", "0")
    assert not re.search(r"9/14|\{9\}\{14\}|0\.643", (folder / "handout" / "s0000.ipynb").read_text("utf-8"))


def test_a_coded_copy_is_signed_in_a_cell(tmp_path):
    folder = make_set(tmp_path, [PINNED], ["0042", "0057"], copies=2, formats="ipynb")
    code, key = next(iter(keys(folder).items()))
    notebook = opened(folder, code)
    signature = next(cell for cell in notebook.cells if cell.id == "signature")
    signature.source = signature.source.replace('""', "0057")
    for label, answer in key.items():
        put(notebook, label, answer)
    handed_in(folder, notebook)
    assert grades(folder)["0057"]["score"] == grades(folder)["0057"]["out_of"]


def test_making_again_changes_no_byte(tmp_path):
    folder = make_set(tmp_path, [PINNED], formats="ipynb")
    again = bayesquiz.make(write_quiz(tmp_path, [PINNED]), out=folder)
    assert (again.new_files, again.changed_files) == ([], [])


def test_text_stays_text_and_maths_is_portable(tmp_path):
    quiz = write_quiz(tmp_path, [awkward_template(tmp_path)])
    roster = write_rows(tmp_path / "roster.csv", [{"id": "0042", "name": f"<i>{AWKWARD}"}])
    folder = bayesquiz.make(quiz, roster=roster, out=tmp_path / "set", formats="ipynb").folder
    (path,) = (folder / "handout").iterdir()
    source = "\n\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    formulas = re.findall(r"\$+([^$]+)\$+", source)
    assert r"p\lt 1/2" in formulas
    assert r"{\text{5}{\%}\text{ }{\&}\text{ }{\lt }\text{b}{\gt }} \gt 0" in formulas
    assert not re.search(r"[<>|]", "".join(formulas))
    assert "$n$&#8288;th" in source
    html = MarkdownIt("commonmark").enable("table").render(source)
    assert unescape(re.sub("<[^>]+>", "", html)).count(AWKWARD) == 4
    assert not re.search("<(b|i|ol|curve)[ >]|secret", html)
    assert html.count("<td") == 2
    assert re.search(r'<img [^>]*src="data:image/png;base64,iVBOR', html)
