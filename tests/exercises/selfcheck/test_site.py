"""A folder of notes as a site."""

import re
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from bayesquiz import InputError, selfcheck
from bayesquiz.cli import main
from support.accessibility import violations
from support.lectures import EXERCISE, solve, write_folder

COURSE = {
    "index.md": "# Bayes\n\nStart with [](week2.md).",
    "week10.qmd": "# Ten\n\nBy @eq-a, and [this](week2.html#Up), [that](more/last%20words) and [data](a.csv).\n\n"
    + EXERCISE,
    "week2.md": "# Two\n\n## Going up {#Up}\n\nSo[^1] $$a$$ {#eq-a}\n\n[^1]: Truly.\n\n" + EXERCISE,
    "more/last words.md": "# Last\n\n[Back](../week2.md#up), [home](../) and [gone](none.md).",
    "a.csv": "1,2",
}


def site(tmp_path, files):
    return selfcheck(write_folder(tmp_path / "notes", files), out=tmp_path / "site", variants=2)


def pages(built):
    return sorted(path.relative_to(built.path).as_posix() for path in built.path.rglob("*.html"))


def listed(built):
    return re.findall(r'<li><a href="[^#"]+">(.*?)</a>', (built.path / "index.html").read_text("utf-8"))


def test_every_link_leads_somewhere(tmp_path):
    built = site(tmp_path, COURSE)
    assert (built.pages, built.exercises, listed(built)) == (4, 2, ["Last", "Two", "Ten"])
    followed = set()
    for page in built.path.rglob("*.html"):
        for address, anchor in re.findall(r'<a [^>]*href="([^"#]*)#?([^"]*)"', page.read_text("utf-8")):
            target = (page.parent / unquote(address) if address else page).resolve()
            assert not anchor or f'id="{anchor}"' in target.read_text("utf-8")
            assert target.is_file()
            followed.add((page.name, target.name, anchor))
    assert {("week10.html", "week2.html", "eq-a"), ("week10.html", "week2.html", "up")} <= followed
    assert {("week10.html", "a.csv", ""), ("week10.html", "last words.html", "")} <= followed
    assert ["none.md is shown as plain words" in notice for notice in built.notices] == [True]


def test_a_link_may_use_the_name_that_myst_gives_a_page(tmp_path):
    built = site(tmp_path, {"a.md": "See [](linear-models).", "02_linear_models.md": "# Lines\n\nText"})
    assert 'See <a href="02_linear_models.html">Lines</a>' in (built.path / "a.html").read_text("utf-8")


def test_what_is_not_for_students_is_neither_built_nor_copied(tmp_path):
    secret = dict.fromkeys(("_notes.md", ".x/a.md", "README.md", "exam.md", "solutions/1.md"), "SECRET")
    secret["b.md"] = "---\ndraft: true\n---\nSECRET $\\oops$"
    secret |= {"old/c.md": "SECRET", "_config.yml": "exclude: [old]"}
    secret |= {"next/d.qmd": "SECRET", "next/_metadata.yml": "draft: true"}
    (tmp_path / "far.txt").write_text("SECRET")
    built = site(tmp_path, {"a.md": "[1](exam.md) [2](b.md) [3](coin.yaml) [4](../far.txt)", **secret})
    assert sorted(path.name for path in built.path.iterdir()) == [".bayesquiz-site", "a.html", "index.html"]
    assert sum("is left out" in notice for notice in built.notices) == 5


@pytest.mark.parametrize(
    ("name", "listing"),
    [
        ("_toc.yml", "root: b\nparts:\n- caption: c\n  chapters:\n  - file: a"),
        ("myst.yml", "project:\n  toc:\n  - file: b.md\n  - title: c\n    children:\n    - pattern: a*"),
        ("_quarto.yml", "book:\n  title: c\n  chapters:\n  - b.md\n  - part: P\n    chapters: [a.md]"),
        ("_bookdown.yml", "rmd_files: [b.md, a.md]"),
    ],
)
def test_a_book_s_own_list_chooses_and_orders_the_pages(tmp_path, name, listing):
    built = site(tmp_path, {"a.md": "A", "b.md": "B", "c.md": "SECRET", name: listing})
    assert (listed(built), pages(built)) == (["b", "a"], ["a.html", "b.html", "index.html"])


def test_a_withdrawn_page_is_removed_and_nothing_else_is_touched(tmp_path):
    site(tmp_path, {"a.md": "A", "b.md": "B"})
    (tmp_path / "site" / "mine.html").write_text("Mine")
    assert pages(site(tmp_path, {"b.md": "---\ndraft: true\n---\nB"})) == ["a.html", "index.html", "mine.html"]
    with pytest.raises(InputError, match="would be overwritten"):
        site(tmp_path, {"mine.md": "New"})
    assert (tmp_path / "site" / "mine.html").read_text() == "Mine"


def test_one_run_lists_the_problems_of_every_file(tmp_path):
    with pytest.raises(InputError) as raised:
        site(tmp_path, {"a.md": "$\\foo$\n\n$\\baz$", "b.md": "Fine", "b.qmd": "Twin", "c.md": "\n@eq-none"})
    found = sorted((error.file.name, error.line or 0) for error in raised.value.errors)
    assert found == [("a.md", 1), ("a.md", 3), ("b.qmd", 0), ("c.md", 2)]
    assert not (tmp_path / "site").exists()


def test_progress_follows_the_reader_from_page_to_page(tmp_path, page):
    page.goto((site(tmp_path, COURSE).path / "index.html").as_uri())
    page.click(".site-pages >> text=Two")
    solve(page)
    assert page.inner_text("[data-keys]") == "1 of 2 solved on all pages"
    assert violations(page) == []
    page.click("[rel=next]")
    page.wait_for_selector("h1:text('Ten')")
    assert page.locator(".practice.solved").count() == 0
    page.click(".site-top a")
    page.wait_for_selector(".site-pages .done")
    assert page.locator(".site-pages [data-keys]").all_inner_texts() == ["1 of 1 solved", "0 of 1 solved"]
    assert violations(page) == []


@pytest.mark.parametrize(
    "stem", ["answers", "hw1-key", "TA notes", "midterm", "HW1Solutions", "quizKey", "final 2026", "Exams/a", "_old/a"]
)
def test_one_rule_withholds_a_page_and_a_linked_file(tmp_path, stem):
    files = {"a.md": f"[it](<{stem}.pdf>)\n\n{EXERCISE}", f"{stem}.md": "SECRET", f"{stem}.pdf": "SECRET"}
    built = site(tmp_path, files)
    assert built.published == [tmp_path / "notes" / "a.md"]
    assert not any(b"SECRET" in file.read_bytes() for file in built.path.rglob("*.*"))
    for source in (tmp_path / "notes", tmp_path / "notes" / "a.md"):
        with ZipFile(selfcheck(source, out=tmp_path / "p.zip", variants=1).path) as package:
            assert not any(b"SECRET" in package.read(name) for name in package.namelist())


def test_a_linked_file_is_withheld_with_its_draft_or_by_the_book_s_settings(tmp_path):
    files = {"a.md": "[1](b.pdf) [2](old/c.pdf)", "b.md": "---\ndraft: true\n---\nB", "_config.yml": "exclude: [old]"}
    assert len(site(tmp_path, files | {"b.pdf": "SECRET", "old/c.pdf": "SECRET"}).published) == 1


def test_a_name_that_only_looks_private_can_be_published_and_the_command_names_all(tmp_path):
    plain = ["beta.md", "data tables.md", "final thoughts.md", "hypothesis tests.md", "Markov.md", "monkeys.md"]
    files = dict.fromkeys([*plain, "exam tips.md", "key.csv"], "Text")
    notes = write_folder(tmp_path / "notes", files | {"key ideas.md": "---\npublish: true\n---\n[data](key.csv)"})
    command = ["selfcheck", str(notes), "--out", str(tmp_path / "site"), "--publish", "exam tips.md", "--publish"]
    named = CliRunner().invoke(main, [*command, "key.csv"]).stdout.partition("Published:\n")[2].splitlines()
    assert sorted(named) == sorted(f"  {notes / name}" for name in [*files, "key ideas.md"])
    assert "is given to --publish" in CliRunner().invoke(main, [*command, "kye.csv"]).stderr


def test_spaces_dashes_and_capitals_do_not_change_the_order(tmp_path):
    names = ["Week 1 – tables", "week2", "week_3", "WEEK-10"]
    assert listed(site(tmp_path, {f"{name}.md": "Text" for name in names})) == names


def test_a_number_on_another_page_says_which_page(tmp_path):
    built = site(tmp_path, {"a.md": "# Rule\n\n$$x \\label{r}$$ By \\eqref{r}.", "b.md": "By \\eqref{r}."})
    assert ">(1)</a>" in (built.path / "a.html").read_text("utf-8")
    assert ">(1) in “Rule”</a>" in (built.path / "b.html").read_text("utf-8")
