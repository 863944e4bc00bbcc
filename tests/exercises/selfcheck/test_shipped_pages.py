"""The notes that come with the package, and the whole bank on one page."""

import pytest

from bayesquiz import selfcheck
from bayesquiz.exercises.loading.bank import DATA, bundled
from support.accessibility import violations
from support.pages import build, fence, html, packed, visit

# Types each exercise's keys, as its own bands have them, and presses Check.
SOLVE_ALL = """(all) => all.forEach((blanks, at) => {
    const section = document.getElementById(`Exercise-${at + 1}`);
    for (const [label, {bands, options}] of Object.entries(blanks)) {
        const fields = [...section.querySelectorAll(`[name="${label}"]`)];
        if (options) fields.find((field) => options[field.value][0] === "right").checked = true;
        else fields[0].value = bands.find(([verdict]) => verdict === "right")[3];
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
    assert {len(exercise["questions"]) for exercise in packed(built)} == {50}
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


def test_every_bundled_template_can_be_practised_at_two_figures(page, tmp_path):
    built = build(tmp_path, "".join(fence(f"exercise {name}") for name in bundled()), digits=2, variants=3)
    assert html(built).count('data-digits="2"') == len(bundled())
    page.set_viewport_size({"width": 360, "height": 800})
    visit(page, built)
    page.evaluate("document.querySelectorAll('.next').forEach((button) => button.click())")
    page.evaluate(SOLVE_ALL, [exercise["checks"][1]["blanks"] for exercise in packed(built)])
    assert page.locator(".solved").count() == len(bundled())
    page.evaluate(UNFOLD)
    page.evaluate("fitWideParts()")
    assert page.locator("figure:not(:has(svg))").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
