"""Auditing a page with axe-core, which `npm install` fetches."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def violations(page, *, frames=True):
    """What breaks WCAG 2.1 AA on the page as it now stands."""
    if not AXE.exists():
        pytest.skip("needs axe-core: run `npm install`")
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate(
        "options => axe.run(options)", {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "iframes": frames}
    )["violations"]
    return [(each["id"], [node["html"][:150] for node in each["nodes"][:3]]) for each in found]
