"""The ways in which Quarto, R Markdown, MyST, Jupyter's tools and HTML mark content as not for every reader."""

import re
from collections.abc import Iterable, Mapping

from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.problems import Problems, quoted

PEOPLE = r"instructor|teacher|lecturer|tutor(?!ial)|staff|grader|speaker|presenter|ta(?=s?\b)"
_WORDS = rf"hide|hidden|remove|invisible|exclude|skip|private|secret|draft|solution|answer|mark.?scheme|rubric|{PEOPLE}"
_NAME = re.compile(
    rf"(?<![a-z])(?:{_WORDS}|only|ignore)|^(?:content-visible|notes|comments?|d-none|ifconfig|soln?|no.?show)$",
    re.IGNORECASE,
)
_UNSEEN_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?<![\w-])color\s*:\s*(?:white|transparent|#f{3,6}\b)"
    r"|(?:opacity|font-size|(?<!line-)height)\s*:\s*0(?![.\d]*[1-9])|(?:left|text-indent)\s*:\s*-\d{3}",
    re.IGNORECASE,
)
_FOR_LOOKS = re.compile(
    r"(?:alert|column|text|bg|img|table|panel|border|align|float|pull|g-col|col|[mp][tbsexy]?)(?:-[\w-]+)?|columns|grid"
    r"|row|aside|margin|cent(?:er|re)(?:ed)?|left|right|small(?:er|caps)?|large|underline|mark|unnumbered|unlisted|appendix"
    r"|(?:non)?incremental|fragment|scrollable|lightbox|external|uri|striped|hover|bordered|responsive|tabset(?:-\w+)?"
    r"|math|inline|display|figure|caption|admonition|title|note|tip|info|warning|important|red|green|blue|lead"
    r"|simple|open|(?:full|no)-?(?:width|icon)|sd-[\w-]+|w-\d+"
    r"|(?:further-)?reading|summary|recap|objectives?|prerequisites?|history|intuition|key-?(?:points?|ideas?)"
)
_SHOWN_UNLESS_OFF = ("include", "echo", "output", "results", "visibility", "visible", "published", "publish")
_OFF = ("false", "f", "no", "off", "0", "hide", "hidden", "none")
_PART = rf"(?:solution|answer|hidden|hide|mark scheme|private|secret|remove|exclude|{PEOPLE})"

IN_PROSE = (
    r"(?:BEGIN|START)[ _-](?:SOLUTION|HIDDEN|MARK SCHEME)|\{%-?\s*(?:comment|if|unless)\b[^\n}]*\}|\{::comment\}"
    r"|\\iffalse\b|\\begin\{(?:comment|solutions?)\}|^\?\?\?[ \t]*$|%%(?=[\s\S]{1,5000}?%%)"
    r"|^\[[^\]\n]*\]:[ \t]*(?:#|<>)\s"
    # CriticMarkup's comments, and the words that it deletes or replaces. {--, -+, +-, ++} is a set of outcomes.
    r"|\{(?:>>|~~|--(?![^\w}]{0,500}+\}))"
)
"""A pattern for the marks that stand in running text."""
_IN_CODE = re.compile(
    rf"^[ \t]*(?:#|//|%|--)+[ \t=-]*(?:(?:BEGIN|START)[ _-]{_PART}.*|{_PART}[ _-](?:BEGIN|START).*"
    rf"|%%.*\b(?:{_WORDS}).*|hid(?:e|den)(?:[_-]\w+| code.*| test.*)?[ \t#=]*"
    rf"|(?:{PEOPLE})s?[ _-]only.*|(?:to_remove|@title solution).*|solution(?: goes here)?[ \t:.]*)$"
    r"|(?-i:#[ \t]*(?:SOLUTION|SEED|HIDDEN)\b)|#[ \t]*hide[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_IN_COMMENT = re.compile(
    rf"\W*(?:(?:begin|start)\W+{_PART}|{_PART}[\w -]{{0,12}}\W(?:begin|start)s?\W*$|{_PART}s?(?:\W+only)?\W*$"
    rf"|(?:#region|#raw|#md|#markdown|\.slide:|\.element:)(?s:.*)(?:{_WORDS}|\"notes\"))",
    re.IGNORECASE,
)
_IN_TITLE = re.compile(
    rf"\b(?:{PEOPLE})s?(?:['’]s?)?[ -](?:only|notes?|eyes|version|copy|guide|use)\b"
    rf"|(?:^\W*|\(|(?:notes?|only) )(?:for|to) (?:the )?(?:{PEOPLE})s?\b|\bnot (?:for|shown to) students\b"
    r"|\b(?:do not|don['’]t) (?:publish|share|distribute|release)\b|\bhid(?:e|den) from students\b"
    r"|(?:^|[(\[])(?:hidden|private|secret|confidential)(?: notes?)?(?:$|[)\]:])",
    re.IGNORECASE,
)


def check_title(title: str, line: int, problems: Problems) -> None:
    """A heading or a call-out's title, such as "Instructor only", may be all that marks what is under it."""
    if _IN_TITLE.search(title.strip()):
        problems.hidden(line, title, "delete that content, or reword the title if it is for every reader")


def checked(written: str, line: int, problems: Problems, mark: str = "") -> Attributes:
    """The attributes of a heading, span, image or tag. `mark` is how to quote them, if not as they are written."""
    attributes = Attributes().read(written)
    if hides(attributes):
        problems.hidden(line, mark or written)
    else:
        check_classes(attributes.classes, mark or written, line, problems)
    return attributes


def check_classes(classes: Iterable[str], mark: str, line: int, problems: Problems) -> None:
    """A class may stay only if it is known just to arrange or colour what it marks."""
    if unknown := [name for name in classes if not _FOR_LOOKS.fullmatch(name)]:
        cause = f"{quoted(mark)} has the class {unknown[0]!r}, which a style sheet or a filter might hide"
        problems.needs_renderer(line, cause, "give it the class 'note' or none, if its content is for every reader")


def is_hiding_name(name: str) -> bool:
    """Whether a class, a cell's tag or a directive of this name hides what it marks, or keeps it for some readers."""
    return bool(_NAME.search(name))


def hides(attributes: Attributes) -> bool:
    is_marked = attributes.id.startswith("sol-") or any(map(is_hiding_name, attributes.classes))
    return is_marked or any(option_hides(name, value) for name, value in attributes.options.items())


def option_hides(name: str, value: str) -> bool:
    value = value.strip().lower()
    if name in ("include", "echo"):
        # In R Markdown these can be any expression, such as params$solutions.
        return value not in ("true", "t", "yes", "fenced")
    if name.removeprefix("data-") in _SHOWN_UNLESS_OFF:
        return value in _OFF
    if name in ("tags", "slideshow", "slide_type", "audience", "nbsphinx"):
        return any(map(is_hiding_name, re.findall(r"[\w-]+", value)))
    if name in ("style", "color"):
        return bool(_UNSEEN_STYLE.search(value if name == "style" else f"color: {value}"))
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
    return next((name for name, value in given.items() if option_hides(name, str(value))), None)


def is_marked_public(front_matter: Mapping[str, object]) -> bool:
    return any(str(front_matter.get(name)).lower() in ("true", "yes") for name in ("publish", "published"))
