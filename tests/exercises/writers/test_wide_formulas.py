"""Formulas that are wider than a phone."""

import pytest

from support.classes import make_set
from support.sheets import open_sheet, overflows

SUM = " + ".join(["0.25 \\times 0.125"] * 3)
ENDLESS = " + ".join(["0.25"] * 30)
WIDE = f"""\
title: Wide
draw:
  n: integer(2, 90)
let:
  share: n / 7
text: |
  First $${SUM} << share | equals >>$$ then ${SUM} = 77$, and ${ENDLESS}$.
parts:
  twice: {{ask: 'Find ${ENDLESS}$.', kind: exact, answer: 2 * n}}
"""


@pytest.mark.parametrize("name", ["s0000", "class"])
def test_results_stay_in_view_and_the_page_keeps_its_width(page, tmp_path, name):
    (tmp_path / "wide.yaml").write_text(WIDE)
    page.set_viewport_size({"width": 360, "height": 640})
    open_sheet(page, make_set(tmp_path, ["wide.yaml"], ["s0000"], formats="html,class"), name)
    if name == "class":
        page.fill("#identifier", "s0000")
        page.click("#open")
    page.wait_for_selector("math.wide[tabindex]")
    assert not overflows(page)
    for result in (page.locator(".display mn").last, page.locator("mn:text-is('77')")):
        box = result.bounding_box()
        assert box["x"] + box["width"] <= 360
    assert page.locator(".display[tabindex]").count() == 0


def test_a_page_that_runs_no_script_keeps_its_width_too(browser, tmp_path):
    (tmp_path / "wide.yaml").write_text(WIDE)
    with browser.new_context(java_script_enabled=False, viewport={"width": 360, "height": 640}) as context:
        assert not overflows(open_sheet(context.new_page(), make_set(tmp_path, ["wide.yaml"], ["s0000"]), "s0000"))
