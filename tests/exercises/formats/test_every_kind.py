"""An exercise with a part of every kind, on a sheet, a self-check page, paper and a notebook."""

import json

import nbformat
import pytest

import bayesquiz
from bayesquiz.exercises.writers.layouts import kind_scripts, number_tables, scripts
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.kinds import KINDS
from bayesquiz.grader.typed import Unreadable
from support import notebooks, pdfs
from support.accessibility import violations
from support.classes import make_set, read_csv
from support.kinds import ENTRIES, PINNED, RIGHT, TEMPLATE
from support.pages import PINNED as SAME_NUMBERS, build, fence
from support.sheets import open_sheet, overflows, saved

READ_ALL = """(json) => JSON.stringify(JSON.parse(json).map(([name, entry]) => {
    try {
        const {form, numbers} = KINDS[name].read(entry, {reader, tables: KINDS[name].tables});
        return [form, numbers.map((readings) => readings.map(({value}) => `${value.n}/${value.d}`))];
    } catch (error) {
        return error.message;
    }
}))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_set(tmp_path_factory.mktemp("kinds"), [PINNED], ["ana"], formats=["html", "pdf", "ipynb"])


def answer(page, label, entry):
    field = page.locator(f"[name='{label}']")
    if field.count() == 1:
        field.fill(entry)
    else:
        for box in field.all():
            box.set_checked(box.get_attribute("value") in entry)


def verdicts(folder, submission):
    bayesquiz.grade(folder, submission)
    return {row["blank"]: row["verdict"] for row in read_csv(folder / "results" / "answers.csv")}


def test_a_sheet_says_how_it_reads_keeps_its_ticks_and_hands_in(page, folder, tmp_path):
    page.set_viewport_size({"width": 360, "height": 700})
    open_sheet(page, folder, "ana")
    for label, entry in (RIGHT | {"1a": "θ ~ Be(9,5)", "1b": "0,624 ± 0,238"}).items():
        answer(page, label, entry)
    page.reload()
    page.wait_for_selector("#note-1a:has-text('Read as')")
    assert [page.inner_text(f"#note-{label}") for label in ("1a", "1b", "1c", "1e")] == [
        "Read as Beta(alpha = 9, beta = 5)",
        "Read as 0.624 ± 0.238",
        "Read as 3 numbers: 9/14; 2/3; 0.0153",
        "Read as C, then B, then A, then D",
    ]
    assert not overflows(page)
    assert violations(page) == []
    assert verdicts(folder, saved(page, tmp_path)) == dict.fromkeys(RIGHT, "right")


def test_the_script_reads_as_the_grader_does(page):
    def in_python(name, entry):
        try:
            form, numbers = KINDS[name].written(entry)
        except Unreadable as refusal:
            return str(refusal)
        return [form, [[f"{value.numerator}/{value.denominator}" for value, _ in each] for each in numbers]]

    chance, signs, cases = Chance("entries"), "0,.;()[]= -±%~|^2aθ😀", []
    more = ["N(3, 1.41^2)", "Gamma(10, scale=1/6)", "t(5)", "Dir(1, 2, 3)", "Exp(2,5)", "Bern(0.3)"]
    for name, label in (("distribution", "1a"), ("interval", "1b"), ("list", "1c")):
        for entry in [*more, *(entry for entries in ENTRIES[label].values() for entry in entries)]:
            places = [chance.below(len(entry)) for _ in range(30)]
            mistyped = [entry[:at] + signs[chance.below(len(signs))] + entry[at + chance.below(2) :] for at in places]
            cases += ((name, each) for each in (entry, *mistyped))
    page.set_content(
        f"{kind_scripts()}<script>{scripts('numbers')}const reader = numberReader({number_tables()})</script>"
    )
    in_browser = json.loads(page.evaluate(READ_ALL, json.dumps(cases)))
    assert [(case, got) for case, got in zip(cases, in_browser, strict=True) if got != in_python(*case)] == []


def test_a_self_check_page_gives_the_graders_verdicts(page, tmp_path):
    built = build(tmp_path, "# Notes\n\n" + fence("exercise", f"template: {TEMPLATE}\n{SAME_NUMBERS}\ndigits: 3"))
    page.goto(built.path.as_uri())
    page.wait_for_selector(".check:visible")

    def note(label, entry):
        answer(page, label, entry)
        page.locator(f"[name='{label}']").first.press("Enter")
        return page.locator(f"#note-{label}")

    for label, outcomes in ENTRIES.items():
        for (verdict, _), entries in outcomes.items():
            for entry in entries if label != "1d" else entries[: verdict != "review"]:
                assert note(label, entry).locator("b").get_attribute("data-verdict") == verdict, entry
    assert "the right numbers in the wrong order" in note("1a", "Beta(5, 9)").inner_text()
    assert "Part of it is right" in note("1a", "Beta(9, 6)").inner_text()
    assert "Only one Beta is flat" in note("1d", "C").inner_text()
    assert "One is Beta(19, 21)" in page.text_content(".asked")
    assert "Right" in note("1i", "25/48").inner_text()


def test_a_notebook_takes_typed_and_computed_answers(folder, tmp_path):
    notebook = notebooks.opened(folder, "ana")
    notebooks.add_above(notebook, "1a", "a, b = 9, 5")
    computed = {"1a": "Beta(9, 5)", "1b": "(0.386, 0.861)", "1c": "[Fraction(a, a + b), 8 / 12, 3 / 196]"}
    for label, entry in RIGHT.items():
        notebooks.put(notebook, label, computed.get(label, repr(entry)))
    nbformat.write(notebooks.run(notebook, allow_errors=True), tmp_path / "ana.ipynb")
    assert verdicts(folder, tmp_path / "ana.ipynb") == dict.fromkeys(RIGHT, "right")


def test_a_marker_on_paper_is_told_what_else_is_right(folder):
    printed = pdfs.squashed(" ".join(page for path in (folder / "private").glob("*.pdf") for page in pdfs.pages(path)))
    for key in ("0.867, give or take 0.043", "any that fits, such as Beta(19, 21)", "for that example, 25/48"):
        assert pdfs.squashed(key) in printed


def test_paper_says_how_to_answer_each_part(folder):
    printed = pdfs.squashed(" ".join(pdfs.pages(folder / "handout" / "ana.pdf")))
    for form in ("its name and parameters", "choose all that apply", "all the letters, in order"):
        assert pdfs.squashed(form) in printed
