"""A notebook becomes a page of its Markdown, its code and its saved results."""

from base64 import b64encode

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

import bayesquiz
from bayesquiz import InputError
from support.lectures import EXERCISE, PNG, article, solve, words, write_folder
from support.pages import PINNED, build, html, visit

PICTURE = {"image/png": b64encode(PNG).decode()}


def notebook(folder, *cells, **metadata):
    text = nbformat.writes(new_notebook(cells=list(cells), metadata=metadata))
    return build(folder, text, name="notes.ipynb", variants=2)


def code(source="INPUT", output="OUTPUT", **metadata):
    outputs = [new_output("stream", text=output) if isinstance(output, str) else new_output("display_data", output)]
    return new_code_cell(source, outputs=outputs, execution_count=1, metadata=metadata)


def test_cells_code_and_pictures_are_shown(tmp_path):
    built = notebook(
        tmp_path,
        new_raw_cell("---\ntitle: Week 2\n---"),
        new_markdown_cell(r"$\def\t{\theta}$ ![a](<attachment:my a.png>)", attachments={"my a.png": PICTURE}),
        code("print('<b>$1')", "\x1b[31m<b>$1\x1b[0m"),
        code("plot()", PICTURE | {"text/plain": "<Figure size 640x480>"}),
        code("frame", {"text/html": "<table></table>", "text/plain": "p 0.5"}),
        code("x", {"text/latex": "$y$", "text/plain": "y"}),
        new_markdown_cell(r"So $\t$."),
    )
    assert "<h1>Week 2</h1>" in html(built)
    assert words(built) == "print('<b>$1') <b>$1 plot() frame p 0.5 x y So θ."
    assert article(built).count(f'src="data:image/png;base64,{PICTURE["image/png"]}"') == 2
    assert notebook(tmp_path, new_markdown_cell(EXERCISE)).exercises == 1


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        (code(tags=["parameters"], collapsed=False, scrolled=True), "INPUT OUTPUT"),
        *((code(tags=[tag]), "") for tag in ("remove-cell", "hide_cell", "solution", "instructor-only", "removeCell")),
        *((code(tags=[tag]), "OUTPUT") for tag in ("remove-input", "hide-input", "hide_code")),
        *((code(tags=[tag]), "INPUT") for tag in ("remove_output", "hide-output", "remove-stdout")),
        (code(jupyter={"source_hidden": True}), "OUTPUT"),
        (code(jupyter={"outputs_hidden": True}), "INPUT"),
        (code(hide_input=True), "OUTPUT"),
        (code(cellView="form"), "OUTPUT"),
        (code(slideshow={"slide_type": "notes"}), ""),
        (code(nbgrader={"solution": True, "grade": False}), ""),
        (code(nbsphinx="hidden"), ""),
        (code("#| echo: false\nINPUT"), "OUTPUT"),
        (code("\n#| include: false\nINPUT"), ""),
        (code("%%time\n#| hide\nINPUT"), ""),
        (new_markdown_cell("INPUT", metadata={"tags": ["remove-cell"]}), ""),
        (new_markdown_cell("INPUT", metadata={"slideshow": {"slide_type": "skip"}}), ""),
    ],
)
def test_what_a_cell_hides_is_left_out_and_the_author_is_told(tmp_path, cell, shown):
    built = notebook(tmp_path, new_markdown_cell("Open"), cell)
    assert words(built).split() == ["Open", *shown.split()]
    assert [word for word in ("INPUT", "OUTPUT") if f">{word}" in html(built)] == shown.split()
    assert any("left out, in 1 cell" in notice for notice in built.notices) == (shown != "INPUT OUTPUT")


def test_a_setting_for_all_the_code_hides_it_too(tmp_path):
    assert words(notebook(tmp_path, new_raw_cell("---\nexecute:\n  echo: false\n---"), code())) == "OUTPUT"
    (tmp_path / "_quarto.yml").write_text("execute:\n  echo: false\n")
    assert words(notebook(tmp_path, code())) == "OUTPUT"


def test_problems_name_their_cell_and_its_line(tmp_path):
    with pytest.raises(InputError) as raised:
        notebook(
            tmp_path,
            new_markdown_cell("One\n\ntwo"),
            new_markdown_cell("One\n\n$\\foo$\n\n![a](gone.png)"),
            code("x = 1\n### BEGIN SOLUTION\nx = 2"),
            code("show()", {"text/html": "<script></script>", "text/plain": "<Widget>"}),
        )
    places = [error.cause.partition(":")[0] for error in raised.value.errors]
    assert places == ["cell 2, line 3", "cell 2, line 5", "cell 3, line 2", "cell 4, line 1"]
    assert "bayesquiz.exercise(" in raised.value.errors[-1].cause


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": 3, "nbformat": 4}', '{"nbformat": 99}'])
def test_a_damaged_notebook_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="is not a notebook"):
        build(tmp_path, text, name="notes.ipynb")


def displayed(shown, **metadata):
    return code("", {"text/html": shown.html, "text/markdown": shown.markdown} | shown._repr_mimebundle_(), **metadata)


def test_saved_exercises_and_figures_become_the_page_s_own(tmp_path, page, monkeypatch):
    monkeypatch.chdir(write_folder(tmp_path, {"a.txt": ""}))
    coin = bayesquiz.exercise("coin.yaml", pins="alpha=3, beta=4, heads=6, tails=2", number=7, variants=2)
    table = bayesquiz.figure("table", "Two coins", prior={"Z": 1, "B": 1}, likelihoods={"H": [0.5, 1], "T": [0.5, 0]})
    cells = [*map(displayed, (coin, table, bayesquiz.progress())), displayed(coin, tags=["solution"])]
    built = notebook(tmp_path, *cells)
    assert (built.exercises, built.live_figures) == (1, 1)
    assert '"names":["Z","B"]' in html(built)
    assert "Beta(3, 4); 6 heads" in words(built)
    solve(visit(page, built))
    assert page.locator(".practice.solved").count() == 1


def test_a_saved_exercise_still_avoids_what_it_was_told_to(tmp_path, monkeypatch):
    monkeypatch.chdir(write_folder(tmp_path, {"quiz.yaml": "title: T\nexercises: [coin.yaml]"}))
    cell = displayed(bayesquiz.exercise("coin.yaml", pins=PINNED, avoid="quiz.yaml", variants=1))
    (tmp_path / "quiz.yaml").write_text(f"title: T\nexercises: [{{template: coin.yaml, {PINNED}}}]")
    with pytest.raises(InputError, match="would give away its keys"):
        notebook(tmp_path, cell)


def test_an_exercise_that_was_saved_only_as_html_is_not_shown_dead(tmp_path):
    shown = bayesquiz.figure("beta")
    with pytest.raises(InputError, match="run the cell again"):
        notebook(tmp_path, code("", {"text/html": shown.html, "text/markdown": shown.markdown}))
