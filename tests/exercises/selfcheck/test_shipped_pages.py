"""The notes that come with the package, and the whole bank on one page."""

import pytest

from bayesquiz import selfcheck
from bayesquiz.exercises.loading.bank import DATA, bundled
from bayesquiz.exercises.selfcheck.checks import checks
from support.accessibility import violations
from support.pages import build, fence, packed, visit

# Types each exercise's keys, as the page holds them, and presses Check.
SOLVE_ALL = """(all) => all.forEach((blanks, at) => {
    const section = document.getElementById(`Exercise-${at + 1}`);
    for (const [label, {key, options}] of Object.entries(blanks)) {
        const fields = [...section.querySelectorAll(`[name="${label}"]`)];
        if (options) fields.find((field) => options[field.value][0] === "right").checked = true;
        else fields[0].value = key;
    }
    section.querySelector(".check").click();
})"""
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"


@pytest.mark.parametrize(
    ("name", "scheme", "width"),
    [("notes/coin", "light", 360), ("notes/discrete", "dark", 360), ("starter/notes", "dark", 1280)],
)
def test_a_shipped_page_is_small_accessible_and_fits_the_screen(page, tmp_path, name, scheme, width):
    built = selfcheck(DATA / f"{name}.md", out=tmp_path / "page.html")
    assert built.size < 500_000
    assert built.notices == []
    assert {len(exercise["questions"]) for exercise in packed(built)} <= {15, 50}
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, built)
    page.locator(".next").last.click()
    for box, entry in zip(page.locator("input[data-kind]").all(), ("9/", "0.5", "30"), strict=False):
        box.fill(entry)
        box.press("Enter")
    page.evaluate(UNFOLD)
    page.evaluate("fitWideParts()")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert "\\" not in page.inner_text("main")
    assert violations(page) == []


def with_typed_keys(wording, variant, *arguments, **options):
    """A page holds no text for the key of a formula or a distribution, so the test adds it."""
    held = checks(wording, variant, *arguments, **options)
    for blank in variant.graph.scheme.blanks:
        if not blank.kind.is_scalar:
            held["blanks"][blank.label]["key"] = blank.kind.key(variant.values[blank.name], 3).exact
    return held


def test_every_bundled_template_can_be_practised(page, tmp_path, monkeypatch):
    monkeypatch.setattr("bayesquiz.exercises.selfcheck.panels.checks", with_typed_keys)
    built = build(tmp_path, "".join(fence(f"exercise {name}") for name in bundled()), variants=3)
    page.set_viewport_size({"width": 360, "height": 800})
    visit(page, built)
    page.evaluate("document.querySelectorAll('.next').forEach((button) => button.click())")
    page.evaluate(SOLVE_ALL, [exercise["checks"][1]["blanks"] for exercise in packed(built)])
    assert page.locator(".solved").count() == len(bundled())
    page.evaluate(UNFOLD)
    page.evaluate("fitWideParts()")
    assert page.locator("figure:not(:has(svg))").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".display[tabindex], .wide").all_inner_texts() == []
