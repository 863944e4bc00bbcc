"""Reading lecture notes: ordinary Markdown, perhaps with front matter and comments."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.parsing import parse
from bayesquiz.exercises.document.tex import RESERVED
from bayesquiz.exercises.loading.fields import Digits, Spec
from bayesquiz.exercises.loading.located_yaml import MAX_BYTES, parse_yaml
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.exercises.model.quiz import MAX_EXERCISES
from bayesquiz.exercises.selfcheck.block_settings import Variants
from bayesquiz.exercises.selfcheck.lecture import hidden
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.fences import CODE_SPAN, COMMENT, blocks_in
from bayesquiz.exercises.selfcheck.lecture.problems import Problems
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_text

_MARKERS = re.compile(r"^(?:[-#*+> \t\xa0]|\d+[.)])+", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?P<yaml>(?:#.*\n)*[\w-]+:(?:.*\n)+?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_CODE_OR_COMMENT = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)[\s\S]*?(?:\n[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?P<ticks>`++).{1,2000}?(?P=ticks)"
    r"|(?P<comment><!--[\s\S]*?(?:-->|\Z))",
    re.MULTILINE,
)


class FrontMatter(Spec, frozen=True):
    title: str = ""
    subtitle: str = ""
    author: str | list[str] = ""
    date: str = ""
    digits: Digits | None = None
    variants: Variants | None = None


@dataclass(frozen=True)
class Notes:
    path: Path
    front: FrontMatter
    title: t.Nodes
    subtitle: t.Nodes
    body: t.Nodes


def read_notes(path: Path) -> Notes:
    text = re.sub("\r\n?", "\n", unicodedata.normalize("NFC", read_text(path, MAX_BYTES)))
    # A no-break space after # or a bullet, as some keyboards type it, would undo the heading or the list.
    text = _MARKERS.sub(lambda markers: markers[0].replace("\xa0", " "), text)
    if "\0" in text or RESERVED.search(text):
        raise InputError("is not plain text; notes are a Markdown file", path)
    if len(re.findall(r"(?:```|~~~)[ \t{.]{0,9}exercise", text, re.IGNORECASE)) > MAX_EXERCISES:
        raise InputError(f"has more than {MAX_EXERCISES} exercises; split it into several pages", path)
    front, problems = FrontMatter(), Problems(path)
    if path.suffix.lower() == ".ipynb":
        problems.needs_renderer(None, "is a notebook", "save its text as Markdown")
    if found := _FRONT_MATTER.match(text):
        data, source = parse_yaml(found["yaml"], path, first_line=text.count("\n", 0, found.start("yaml")) + 1)
        if withheld := hidden.withholding_field(data):
            problems.hidden(source.lines[withheld.partition(":")[0],], withheld)
        # Other tools keep their own settings here too.
        known = {name: value for name, value in dict(data).items() if name in FrontMatter.__struct_fields__}
        front = validate(known, FrontMatter, source)
        text = "\n" * found[0].count("\n") + text[found.end() :]
    _find_hidden(text, 1, problems)
    problems.errors.raise_any()
    body = markdown(text, path, 1)
    if not body:
        raise InputError("is empty; write some notes in it", path)
    titles = [node for node in body if isinstance(node, t.Heading) and node.level == 1]
    if front.title:
        title = markdown(front.title, path, source.lines["title",], inline=True)
    elif len(titles) == 1 and titles[0] is body[0]:
        title, body = titles[0].children, body[1:]
    else:
        title = (t.Text(path.stem),)
    subtitle = markdown(front.subtitle, path, source.lines["subtitle",], inline=True) if front.subtitle else ()
    return Notes(path, front, title, subtitle, body)


def _find_hidden(text: str, line: int, problems: Problems) -> None:
    prose = text
    for block in blocks_in(text, line):
        prose = prose[: block.start] + re.sub(".", " ", text[block.start : block.end]) + prose[block.end :]
        attributes, name = Attributes().read(block.info), block.info.strip("{.").partition(" ")[0].strip("}:").lower()
        attributes.take_options(block.body)
        if block.marker == COMMENT:
            if hidden.is_mark(block.body):
                problems.hidden(block.line, f"<!--{block.body}-->")
        elif name in ("note", "warning", "takeaways", "question") and not block.body.startswith(":"):
            _find_hidden(block.body, block.line + 1, problems)
        elif name in ("exercise", "figure") and not block.body.startswith(":"):
            continue
        elif hidden.hides(attributes) or hidden.mark_in_code(block.body):
            problems.hidden(block.line, block.marker + block.info)
        elif block.info.startswith("{") or block.marker[0] in ":<":
            problems.needs_renderer(block.line, f"{block.marker}{block.info} is another tool's block", "remove it")
    marks = rf"{CODE_SPAN}|(?P<mark>{hidden.IN_PROSE}|^%.*)"
    marks += r"|(?P<marked><\w+\s[^<>]*>|<template>|\{[.:#\w][^{}]*\}|^\+\+\+.*)"
    for found in re.finditer(marks, prose, re.MULTILINE):
        marked = found["marked"] or ""
        is_attributes = re.search(r"[.=<+]", marked) and hidden.hides(Attributes().read(marked.replace('":', "=")))
        if found["mark"] or is_attributes:
            problems.hidden(line + prose.count("\n", 0, found.start()), found[0])


def markdown(text: str, path: Path, line: int, *, inline: bool = False) -> t.Nodes:
    """The tree of some text that starts on this line. Comments are the author's own, and are left out."""

    def without_comment(match: re.Match[str]) -> str:
        if not match["comment"]:
            return match[0]
        if not match[0].endswith("-->"):
            raise t.ProseError(
                "a comment opened with <!-- is never closed; add -->", text.count("\n", 0, match.start())
            )
        return "\n" * match[0].count("\n")

    try:
        return parse(_CODE_OR_COMMENT.sub(without_comment, text), inline, images=True).children
    except t.ProseError as error:
        raise InputError(str(error), path, line + error.offset) from None
