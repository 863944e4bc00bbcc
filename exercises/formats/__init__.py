"""The ways of handing out a set. Each has a module whose `write(problem_set, folder)` returns its notices."""

FORMATS = {
    "html": "web.sheet",
    "class": "web.class_page",
    "scorm": "lms.scorm",
    "pdf": "pdf.files",
    "ipynb": "notebook",
    "moodle": "lms.moodle",
    "canvas": "lms.canvas",
}
"""Each name for `--format`, and its module here."""
