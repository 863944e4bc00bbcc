"""The ways of handing out a set. Each is a module with `write(handout, output)`."""

FORMATS = {"html": "sheet"}
"""Each name for `--format`, and its module here."""
