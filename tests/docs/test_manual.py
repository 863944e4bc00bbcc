"""The manual's commands and Python examples run, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz.cli import main
from bayesquiz.exercises.loading.bank import bundled
from support.classes import grades, keys, write_rows
from support.manual import DOCS, REFERENCE_PAGES, blocks, whole_files

README = DOCS.parent / "README.md"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


def commands(page):
    lines = (
        line for language, text in blocks(page.read_text("utf-8")) if language == "sh" for line in text.splitlines()
    )
    return [shlex.split(line, comments=True) for line in lines if line.startswith(("bayesquiz ", "cd "))]


def hand_in(folder, name):
    """Stand in for the students: put their right answers where the command will look for them."""
    target = Path(name)
    if target.exists():
        return
    rows = [{"student": owner, **answers} for owner, answers in keys(Path(folder)).items()]
    if not target.suffix:
        target.mkdir()
        write_rows(target / "answers.csv", rows)
    elif target.suffix == ".zip":
        hand_in(folder, target.stem)
        shutil.make_archive(target.stem, "zip", target.stem)
    else:
        write_rows(target, rows)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bayesquiz.init(".")
    for name, text in whole_files(page.read_text("utf-8")):
        Path(name).write_text(text, "utf-8")
    for program, *arguments in commands(page):
        if program == "cd":
            monkeypatch.chdir(*arguments)
            continue
        if arguments[0] == "grade":
            if not Path(arguments[1]).exists():
                bayesquiz.make("quiz.yaml", roster="roster.csv", out=arguments[1])
            for name in arguments[2:]:
                if not name.startswith("-"):
                    hand_in(arguments[1], name)
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, (arguments, result.output)
        if arguments[0] == "grade":
            assert all(row["score"] in ("", row["out_of"]) for row in grades(Path(arguments[1])).values())


def test_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES + REFERENCE_PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^(`{3,}).*?^\1|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page_and_counts_the_bank():
    text = README.read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text] == []
    assert f"The bank has {len(bundled())} templates" in text


def test_the_reference_lists_its_pages():
    listed = re.findall(r"\(reference/(.*?)\)", (DOCS / "reference.md").read_text("utf-8"))
    assert sorted(listed) == [page.name for page in REFERENCE_PAGES]
