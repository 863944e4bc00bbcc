"""The ways in which Quarto, R Markdown, MyST, Jupyter's tools and HTML mark content as not for every reader."""

import re
from collections.abc import Mapping

from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes

_PEOPLE = "instructor|teacher|lecturer|tutor(?!ial)|staff|grader|speaker|presenter"
_WORDS = (
    rf"hide|hidden|remove|invisible|exclude|skip|private|secret|draft|solution|answer|mark.?scheme|rubric|{_PEOPLE}"
)
_NAME = re.compile(
    rf"(?<![a-z])(?:{_WORDS}|only|ignore)|^(?:content-visible|notes|comments?|d-none|ifconfig|template|soln?|no.?show)$",
    re.IGNORECASE,
)
_UNSEEN_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?<![\w-])color\s*:\s*(?:white|transparent|#f{3,6}\b)"
    r"|(?:opacity|font-size|(?<!line-)height)\s*:\s*0(?![.\d]*[1-9])|(?:left|text-indent)\s*:\s*-\d{3}",
    re.IGNORECASE,
)
_SHOWN_UNLESS_OFF = ("include", "echo", "output", "results", "visibility", "visible", "published", "publish")
_OFF = ("false", "f", "no", "off", "0", "hide", "hidden", "none")
_PART = rf"(?:solution|answer|hidden|hide|mark scheme|private|secret|remove|exclude|{_PEOPLE})"

IN_PROSE = (
    r"(?:BEGIN|START)[ _-](?:SOLUTION|HIDDEN|MARK SCHEME)|\{%-?\s*(?:comment|if|unless)\b[^\n}]*\}|\{::comment\}"
    r"|\\iffalse\b|\\begin\{(?:comment|solutions?)\}|^\?\?\?[ \t]*$|%%(?=[\s\S]{1,5000}?%%)"
    r"|^\[[^\]\n]*\]:[ \t]*(?:#|<>)\s"
)
"""A pattern for the marks that stand in running text."""
_IN_CODE = re.compile(
    rf"^[ \t]*(?:#|//|%|--)+[ \t=-]*(?:(?:BEGIN|START)[ _-]{_PART}.*|{_PART}[ _-](?:BEGIN|START).*"
    r"|hid(?:e|den)(?:[_-]\w+| code.*| test.*)?[ \t#=]*"
    rf"|(?:{_PEOPLE})s?[ _-]only.*|(?:to_remove|@title solution).*|solution(?: goes here)?[ \t:.]*)$"
    r"|(?-i:#[ \t]*(?:SOLUTION|SEED|HIDDEN)\b)|#[ \t]*hide[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_IN_COMMENT = re.compile(
    rf"\W*(?:(?:begin|start)\W+{_PART}|{_PART}[\w -]{{0,12}}\W(?:begin|start)s?\W*$|{_PART}s?(?:\W+only)?\W*$"
    rf"|(?:#region|#raw|#md|#markdown|\.slide:|\.element:)(?s:.*)(?:{_WORDS}|\"notes\"))",
    re.IGNORECASE,
)


def is_hiding_name(name: str) -> bool:
    """Whether a class, a cell's tag or a directive of this name hides what it marks, or keeps it for some readers."""
    return bool(_NAME.search(name))


def hides(attributes: Attributes) -> bool:
    return any(map(is_hiding_name, attributes.classes)) or any(
        option_hides(name, value) for name, value in attributes.options.items()
    )


def option_hides(name: str, value: str) -> bool:
    value = value.strip().lower()
    if name in ("include", "echo"):
        # In R Markdown these can be any expression, such as params$solutions.
        return value not in ("true", "t", "yes", "fenced")
    if name.removeprefix("data-") in _SHOWN_UNLESS_OFF:
        return value in _OFF
    if name in ("tags", "slideshow", "slide_type", "audience"):
        return any(map(is_hiding_name, re.findall(r"[\w-]+", value)))
    if name == "style":
        return bool(_UNSEEN_STYLE.search(value))
    return name.startswith(("when-", "unless-")) or (is_hiding_name(name) and value not in _OFF)


def mark_in_code(code: str) -> re.Match[str] | None:
    """A comment by which nbgrader, Otter, nbdev or a course's own script takes code out of what students get."""
    return _IN_CODE.search(code)


def is_mark(comment: str) -> bool:
    """Whether a comment hides what follows it, as Jupytext's and Otter's do."""
    return bool(_IN_COMMENT.match(comment))


def withholding_field(front_matter: Mapping[str, object]) -> str | None:
    """The field of front matter, if there is one, which says that the whole file is not for readers."""
    fields = ("draft", "hidden", "private", "published", "publish", "visibility", "audience")
    given = {name: value for name, value in front_matter.items() if name in fields and value}
    return next((f"{name}: {value}" for name, value in given.items() if option_hides(name, str(value))), None)
