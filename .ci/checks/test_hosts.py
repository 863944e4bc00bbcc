"""Embedded exercises in real Quarto and real JupyterLab, in Chromium, with no request to another computer."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import bayesquiz

QUARTO = shlex.split(os.environ.get("QUARTO_COMMAND", "quarto"))
LIGHT, DARK = "rgb(253, 252, 250)", "rgb(22, 24, 29)"
PROJECT = """\
project: {type: book}
book: {title: Bayes, author: A lecturer, chapters: [index.qmd, weeks/coins.qmd]}
bayesquiz: {variants: 3}
format: {html: {theme: {light: default, dark: darkly}, html-math-method: mathml}, typst: default}
"""
CHAPTER = """\
# Coins

```figure update Toss the coin
alpha: 3
```

Try this:
```exercise mean-and-map
with: {story: coin, form: counts, alpha: 3, beta: 3, heads: 6, tails: 2}
# For the exam
```

::: {.content-hidden}
```exercise odds
title: For the exam
```
:::

- In a list:

  ```exercise three-coins
  title: Größe
  ```

::: {.callout-note}
```exercise sketch-the-posterior
```
:::

```question
Does the order matter?
---
Only the counts do. <!-- For the exam -->
```

```progress
```
"""
CELLS = (
    'import bayesquiz; bayesquiz.figure("update", "Toss the coin", alpha=3)',
    'bayesquiz.exercise("mean-and-map", pins="alpha=3, beta=3, heads=6, tails=2", number=1, variants=3)',
    'bayesquiz.exercise("three-coins", variants=3)',
    'bayesquiz.exercise("sketch-the-posterior", variants=3)',
    "bayesquiz.progress()",
)


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.set_default_timeout(120_000)
        expect.set_options(timeout=60_000)
        page.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), lambda route: route.abort())
        yield page
        browser.close()


def piece(page, at):
    element = page.locator("[data-content]").nth(at)
    element.scroll_into_view_if_needed()
    return element.frame_locator("iframe")


def use_as_a_reader(page, turn_dark):
    expect(page.locator("[data-content] iframe")).to_have_count(5)
    piece(page, 0).get_by_role("button", name="+1 head").click()
    expect(piece(page, 0).locator(".readout")).to_contain_text("Beta(4, 2)")
    exercise = piece(page, 1)
    expect(exercise.locator(".check")).to_be_visible()
    for label, entry in (("1a", "9"), ("1b", "11"), ("1c", "9/20")):
        exercise.locator(f'[name="{label}"]').press_sequentially(entry)
    exercise.locator(".check").click()
    expect(exercise.locator("#note-1c")).to_contain_text("follows from your slip in 1b")
    expect(exercise.locator(".practice")).to_have_css("background-color", LIGHT)
    turn_dark()
    expect(exercise.locator(".practice")).to_have_css("background-color", DARK)
    expect(piece(page, 4).locator(".ideas b")).to_have_text(["✗ Needs work", *["– Not yet solved"] * 2])


def render(folder, *arguments):
    return subprocess.run([*QUARTO, "render", *arguments], cwd=folder, capture_output=True, text=True, check=False)


def test_a_quarto_book_is_live_and_its_pdf_has_no_key(page, tmp_path):
    (tmp_path / "weeks").mkdir()
    for name, text in {"_quarto.yml": PROJECT, "index.qmd": "# Welcome\n", "weeks/coins.qmd": CHAPTER}.items():
        (tmp_path / name).write_text(text, encoding="utf-8", newline="\r\n" if "/" in name else "\n")
    bayesquiz.install_quarto_filter(tmp_path)
    (tmp_path / "weeks" / "coins.qmd").write_text(CHAPTER, encoding="utf-8-sig", newline="\r\n")
    rendered = render(tmp_path)
    assert rendered.returncode == 0, rendered.stderr
    chapter = tmp_path / "_book" / "weeks" / "coins.html"
    assert chapter.read_text("utf-8").count("bayesquiz.js") == 1
    assert "For the exam" not in chapter.read_text("utf-8")
    page.goto(chapter.as_uri())
    use_as_a_reader(page, lambda: page.evaluate("quartoToggleColorScheme()"))
    page.reload()
    expect(piece(page, 1).locator('[name="1b"]')).to_have_value("11")

    printed = subprocess.check_output(["pdftotext", tmp_path / "_book" / "Bayes.pdf", "-"], text=True)
    for shown in ("6 heads and 2 tails", "1c) What is the posterior mean", "Exercise 2. Größe", "the order matter?"):
        assert shown in printed
    for secret in ("9/14", "0.643", "first parameter", "Only the counts", "For the exam"):
        assert secret not in printed


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("```exercise dice\n# Mine\n```", "notes.qmd:6: Quarto would publish"),
        ("```exercise dice\nwiht: 1\n```", "notes.qmd:6: wiht"),
        ("```exercise dice\n\ndigits: 3\n```", "no empty line"),
    ],
)
def test_a_faulty_block_stops_quarto(tmp_path, block, message):
    (tmp_path / "notes.qmd").write_text(f"---\nfilters: [bayesquiz]\n---\n\n{block}\n")
    bayesquiz.install_quarto_filter(tmp_path)
    rendered = render(tmp_path, "notes.qmd")
    assert rendered.returncode != 0
    assert message in rendered.stderr
    assert not (tmp_path / "notes.html").exists()


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab that serves this folder, keeps its settings there and asks for no news."""
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = ["--allow-root", "--no-browser", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    options += ["--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [sys.executable, "-m", "jupyterlab", *options, "--LabApp.extension_manager=readonly"]
    environment = os.environ | {name: str(tmp_path / name) for name in homes}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            # It says this only once it has written the file.
            next(line for line in server.stderr if "To access the server" in line)
            [about] = (tmp_path / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json")
            yield "{url}lab/tree/notes.ipynb?token={token}".format(**json.loads(about.read_text()))
        finally:
            server.terminate()
            server.communicate()


def test_a_notebook_is_live_in_jupyterlab(page, tmp_path, lab):
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "notes.ipynb")

    def run(command, **arguments):
        page.evaluate("async (given) => void (await jupyterapp.commands.execute(...given))", [command, arguments])

    page.goto(lab)
    page.wait_for_selector("text=/Python 3.*Idle/")
    run("notebook:run-all-cells")
    use_as_a_reader(page, lambda: run("apputils:change-theme", theme="JupyterLab Dark"))
    # Outside a box, typing 1 would have made the cell a heading.
    assert page.locator(".jp-CodeCell").count() == len(CELLS)
