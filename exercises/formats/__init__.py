"""The ways of handing out a set. Each is a module with `write(handout, output)`."""

FORMATS = {
    "html": "sheet",
    "class": "class_page",
    "pdf": "pdf",
    "ipynb": "notebook",
    "moodle": "moodle",
    "canvas": "canvas",
}
"""Each name for `--format`, and its module here."""
