"""The examples in the pages about templates."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "writing-templates.md").read_text("utf-8")
REFERENCE_PAGES = sorted((DOCS / "reference").glob("*.md"))
REFERENCE = "\n".join(page.read_text("utf-8") for page in REFERENCE_PAGES)


def blocks(page):
    """Each fenced block's language and text."""
    return re.findall(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def whole_files(page):
    """The YAML blocks that are a file, each with the name on its first line."""
    return [(named[1], text) for _, text in blocks(page) if (named := re.match(r"# (\S+\.yaml)\n", text))]
