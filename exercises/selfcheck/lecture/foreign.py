"""Marks in running text that only another tool can set."""

import re
from typing import TYPE_CHECKING

from bayesquiz.exercises.selfcheck.lecture.problems import quoted
from bayesquiz.exercises.selfcheck.lecture.project import files_above
from bayesquiz.exercises.selfcheck.lecture.targets import NUMBERED
from bayesquiz.grader.files.disk import read_text

if TYPE_CHECKING:
    from bayesquiz.exercises.selfcheck.lecture.reader import Reader

_KEY = rf"@(?!(?i:sec|{'|'.join(NUMBERED)})-)[a-zA-Z_](?:[\w:.-]*\w)?"
_KINDS = {
    "inline_code": (r"(?<!`)`(?:r|\{\w+\}) [^`]{1,500}`", "code to run", "write its result there"),
    "raw": (r"`[^`\n]+`\{=\w+\}", "raw output for one format", "write it in Markdown"),
    "citation": (
        rf"\[(?:[^\[\]\n@]{{0,80}}[ ;-])?{_KEY}[^\[\]]{{0,300}}\](?![(\[])"
        rf"|\\[a-z]*cite[a-z]*(?:\[[^\]]*\])*\{{[^{{}}]*\}}",
        "a citation",
        "write it out in words or as a footnote",
    ),
    "author": (rf"(?<![\w/\\\[.]){_KEY}", "a citation", "write it out in words, or \\@ for an at sign"),
    "template": (
        r"\{\{<(?! *pagebreak)[^\n]{1,500}?>\}\}|\{%(?!-?\s*(?:comment|if|unless|(?:end)?raw)\b)[\s\S]{1,2000}?%\}"
        r"|\{\{ ?[a-zA-Z][\w.]+[^{}\n]{0,80}\}\}|\{#\s[^\n]*#\}|!?\[\[[a-zA-Z][^\[\],\n]{2,80}\]\]",
        "a shortcode or a template's tag",
        "write what it stands for",
    ),
    "table": (
        r"^[ \t]*\+[-=:]+\+[-=:+]*$(?:\n[ \t]*[+|].*)*|^[ \t]*-{3,}(?: +-{3,})+[ \t]*$",
        "part of one of Pandoc's tables",
        "write the table with | between its cells",
    ),
    "admonition": (r"^[ \t]*(?:!!!|\?\?\?\+?) +\w.*", "an MkDocs block", "write it between ::: note and :::"),
    "metadata": (
        r"(?<=\n\n)---[ \t]*\n[\w-]+:.*\n(?:(?:[\w-]+:|[ -]).*\n){0,50}?(?:---|\.\.\.)[ \t]*$",
        "a second block of front matter",
        "move its fields to the top of the file",
    ),
}
_NAME_IN_BRACES = re.compile(r"\{\{ ?[\w -]+\}\}")
FOREIGN = "|".join(f"(?P<foreign_{name}>{pattern})" for name, (pattern, _, _) in _KINDS.items())


def report_foreign(found: re.Match[str], line: int, reader: "Reader") -> bool:
    """Whether this match of `FOREIGN` is a problem. With no bibliography and no year, @name is somebody's handle."""
    kind = next(name for name in _KINDS if found[f"foreign_{name}"])
    if kind == "author" and not (reader.has_bibliography or re.search(r"\d{4}", found[0])):
        return False
    if kind == "inline_code" and found[0].startswith("`r") and not reader.is_pandoc:
        return False
    if _NAME_IN_BRACES.fullmatch(found[0]) and not _has_substitutions(reader):
        return False
    _, what, remedy = _KINDS[kind]
    reader.problems.needs_renderer(line, f"{quoted(found[0])} is {what}", remedy)
    return True


def _has_substitutions(reader: "Reader") -> bool:
    """Without any, {{name}} stands for nothing, and is the author's own words."""
    settings = files_above(reader.problems.path, "_config.yml", "myst.yml", "conf.py")
    return reader.has_substitutions or any("substitutions" in read_text(file) for file in settings)
