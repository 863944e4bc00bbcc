"""What is lifted out of Markdown before markdown-it sees it: maths, and the marks that dialects add to running text.

Otherwise the bar of P(A|B) would end a table's cell, and a line of working that starts with a minus would be a list.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import hidden, nodes as n, tags
from bayesquiz.exercises.selfcheck.lecture.asides import ASIDE
from bayesquiz.exercises.selfcheck.lecture.attributes import Attributes
from bayesquiz.exercises.selfcheck.lecture.equations import ENVIRONMENTS
from bayesquiz.exercises.selfcheck.lecture.fences import CODE_SPAN
from bayesquiz.exercises.selfcheck.lecture.foreign import FOREIGN, report_foreign
from bayesquiz.exercises.selfcheck.lecture.macros import DEFINITION
from bayesquiz.exercises.selfcheck.lecture.problems import quoted
from bayesquiz.exercises.selfcheck.lecture.spelling import WORDS
from bayesquiz.exercises.selfcheck.lecture.targets import NUMBERED

if TYPE_CHECKING:
    from bayesquiz.exercises.selfcheck.lecture.reader import Reader

Lifted = str | Callable[[], t.Nodes]
"""The Markdown that takes a mark's place, or what gives its nodes. That is called in the order of reading."""

_INLINE = rf"(?:{WORDS}|\\[\s\S]|[^\\$\n]|\n(?![ \t]*\n))"
_LIST = r"(?:[^{}\"\n]|\"[^\"\n]*\"|\n(?!\s*\n)){0,500}+\}"
_ATTRIBUTES = rf"\{{[ \t]*(?=[#.][a-zA-Z_]|[\w-]+=|-[ }}]){_LIST}"
_QUARTO_LABEL = rf"@(?i:sec|{'|'.join(NUMBERED)})-[\w-]*\w"
_MARKS = {
    "role": r"\{(?P<role_name>[a-z][\w:+-]*)\}`(?P<role_text>[^`]{1,1000})`",
    "foreign": FOREIGN,
    "code": CODE_SPAN,
    "display": rf"\$\$(?P<in_dollars>(?:{WORDS}|\\[\s\S]|[^\\$]){{1,10000}}+)\$\$"
    r"(?:[ \t]*\((?P<myst_label>[a-zA-Z][\w:.-]*)\)(?=[ \t]*$)|\s{0,9}(?P<after>\{#eq-[^{}\n]*\}))?"
    rf"|\\\[(?P<in_brackets>{_INLINE}{{1,10000}}?)\\\]"
    rf"|\\begin\{{(?P<environment>{ENVIRONMENTS})\}}[\s\S]{{1,10000}}?\\end\{{(?P=environment)\}}",
    # Two prices are not maths: with spaces inside its dollars, a formula must look like one.
    "inline": rf"\\\((?P<in_parens>{_INLINE}{{1,5000}}?)\\\)|\$(?P<in_dollar>(?!\s){_INLINE}{{1,5000}}+(?<!\s)"
    rf"|(?=[^$]{{0,500}}[\\^_=]){_INLINE}{{1,5000}}+"
    r"|(?!\d)(?=[^$]{0,80}[a-zA-Z])(?:[^$a-zA-Z\n]|[a-zA-Z](?![a-zA-Z])){1,80}+(?!\$\w))\$(?!\d)",
    "definition": DEFINITION,
    "unclosed": rf"\$\$|\\[(\[]|\$(?=[\\a-zA-Z])|\\begin\{{{ENVIRONMENTS}\}}",
    "comment": r"^\[[^\]\n]*\]:[ \t]*(?:#|<>)(?:[ \t]+[(\"'](?P<remark>.*)[)\"'])?[ \t]*$",
    "hidden": rf"{hidden.IN_PROSE}|^[ \t]*%.*",
    "aside": ASIDE,
    "tag": tags.TAG,
    "reference": r"\\(?P<command>eqref|ref|autoref|[cC]ref)\{(?P<tex_label>[^{}]+)\}|\\@ref\((?P<bookdown>[^()]+)\)"
    rf"|\[-?{_QUARTO_LABEL}(?:[;,] *{_QUARTO_LABEL})*\](?!\()|(?<![\w/]){_QUARTO_LABEL}",
    "tie": rf"(?<=[\w.,)])~(?=\(?\\(?:eq|auto|[cC]|@)?ref\b|\$|\\\(|{_QUARTO_LABEL})|(?<=[a-zA-Z]\.)~(?=[\w(])"
    rf"|\b(?i:section|chapter|exercise|week|page|{'|'.join(NUMBERED.values())})s?~(?=[\d(])",
    "target": r"^[ \t]*\((?P<target_name>[^()\n]+)\)=[ \t]*$",
    "cell_break": r"^\+\+\+(?: .*)?$",
    "spacing": r"\\(?:newpage|clearpage|pagebreak|noindent|(?:big|med|small)skip|vfill|hfill|centering)\b"
    r"|\\[vh]space\*?\{[^{}]*\}|\{\{< *pagebreak *>\}\}|^\. \. \.$|\{%-? *(?:end)?raw *-?%\}"
    r"|^\[TOC\]$|(?i:<!doctype html>)",
    "span": rf"\[(?=(?:[^\[\]]|\[[^\[\]]*\]){{0,2000}}+\]{_ATTRIBUTES})",
    "attributes": rf"\]{_ATTRIBUTES}|(?<=[)`]){_ATTRIBUTES}|\{{(?::|[ \t]*[#.][a-zA-Z_]){_LIST}"
    rf"|{_ATTRIBUTES}(?=[ \t#]*$)",
    "address": r"\]\((?P<url>(?:[^()<>\"\n]|\([^()\n]*\)){1,2000}+)(?=[)\"])|<?https?://[^\s<>\[\]()`{}]+",
    "caret": r"\^\[(?!(?:[^\[\]]|\[[^\[\]]*\]){1,5000}+\])",
    "escape": r"\\[\s\S]",
}
MARKS = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MARKS.items()), re.MULTILINE)

_REFERENCE_ROLES = {"eq": "({number})", "ref": "{name}", "numref": "{name}", "prf:ref": "{name}"}
_REFERENCE_COMMANDS = {"eqref": "({number})", "ref": "{number}"}
_STYLE_ROLES = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "code", "code": "code"}


class Lifter:
    """Says what becomes of each mark. It has a method for each of `MARKS` that is not left as it is."""

    def __init__(self, reader: "Reader") -> None:
        self._reader, self._problems = reader, reader.problems

    def lift(self, found: re.Match[str], line: int) -> Lifted:
        method: Callable[[re.Match[str], int], Lifted] | None = getattr(self, f"_{found.lastgroup}", None)
        return method(found, line) if method else found[0]

    def _formula(self, found: re.Match[str], source: str, line: int, *, display: bool, label: str = "") -> Lifted:
        if _start_of_line(found).lstrip().startswith(">"):
            source = re.sub(r"\n[ \t]*>[ \t>]*", "\n", source)
        return partial(self._reader.equations.formula, source, line, display=display, label=label)

    def _display(self, found: re.Match[str], line: int) -> Lifted:
        label = found["myst_label"] or hidden.checked(found["after"] or "", line, self._problems).id
        source = found["in_dollars"] or found["in_brackets"] or found[0]
        return self._formula(found, source, line, display=True, label=label)

    def _inline(self, found: re.Match[str], line: int) -> Lifted:
        # GitHub's way to write maths is $`x`$.
        return self._formula(found, (found["in_parens"] or found["in_dollar"]).strip("`"), line, display=False)

    def _definition(self, found: re.Match[str], line: int) -> Lifted:
        return self._formula(found, found[0], line, display=False)

    def _unclosed(self, found: re.Match[str], line: int) -> Lifted:
        if found[0] == "$" and re.match(r"[^$\n]{1,200} \$(?!\w)", found.string[found.end() : found.end() + 210]):
            cause = "maths cannot end with a space before its closing $; remove the space"
        else:
            cause = f"maths opened with {found[0]} is never closed; close it"
        if found[0].startswith("$"):
            cause += ", or write \\$ for a dollar sign"
        self._problems.add(line, cause)
        return _nothing

    def _foreign(self, found: re.Match[str], line: int) -> Lifted:
        return _nothing if report_foreign(found, line, self._reader) else found[0]

    def _hidden(self, found: re.Match[str], line: int) -> Lifted:
        if found[0].lstrip().startswith("%"):
            self._problems.hidden(line, found[0], "write a comment between <!-- and -->, and a per cent sign as \\%")
        else:
            self._problems.hidden(line, found[0])
        return _nothing

    def _aside(self, found: re.Match[str], line: int) -> Lifted:
        self._problems.hidden(line, found[0], "delete that content, or change these words if it is for every reader")
        return _nothing

    def _comment(self, found: re.Match[str], line: int) -> Lifted:
        """Markdown's own way to write one: the address of a link that is never used."""
        if hidden.is_mark(found["remark"] or ""):
            self._problems.hidden(line, found[0])
        return ""

    def _caret(self, found: re.Match[str], line: int) -> Lifted:
        """It opens no footnote, and the plug-in would search all the rest of the text for the end of one."""
        return "\\^["

    def _role(self, found: re.Match[str], line: int) -> Lifted:
        name, text = found["role_name"], found["role_text"]
        titled = re.fullmatch(r"(.*?)\s*<([^<>]+)>", text, re.DOTALL)
        words, target = titled.groups() if titled else ("", text)
        if name == "math":
            return self._formula(found, text, line, display=False)
        if name in _REFERENCE_ROLES:
            return lambda: (n.Reference(target, words.replace("%s", "{number}") or _REFERENCE_ROLES[name], line),)
        if name in ("doc", "download"):
            return lambda: (n.Hyperlink(target, (t.Text(words),) if words else (), line),)
        if name in _STYLE_ROLES:
            return lambda: (n.Styled(_STYLE_ROLES[name], (t.Text(text),)),)
        what = "a citation" if name.startswith(("cite", "footcite")) else "a role that only MyST can set"
        self._problems.needs_renderer(line, f"{quoted(found[0])} is {what}", "write it out in words")
        return _nothing

    def _reference(self, found: re.Match[str], line: int) -> Lifted:
        if label := found["tex_label"] or found["bookdown"]:
            command = found["command"] or ("eqref" if label.startswith("eq:") else "ref")
            form = _REFERENCE_COMMANDS.get(command, "{name}")
            return lambda: (n.Reference(label.strip(), form, line),)
        form = "{number}" if found[0].startswith("[-") else "{name}"
        labels = [each[0].lower() + each[1:] for each in re.findall(r"@([\w-]+)", found[0])]
        return lambda: tuple(node for each in labels for node in (t.Text(", "), n.Reference(each, form, line)))[1:]

    def _tie(self, found: re.Match[str], line: int) -> Lifted:
        """LaTeX's space that no line ends at. Elsewhere, as in y~x or ~50, the sign means itself."""
        return found[0].replace("~", "\xa0")

    def _target(self, found: re.Match[str], line: int) -> Lifted:
        return lambda: (n.Marked(Attributes(found["target_name"]), line),)

    def _cell_break(self, found: re.Match[str], line: int) -> Lifted:
        if hidden.hides(Attributes().read(re.sub(r'"\s*:', "=", found[0]))):
            self._problems.hidden(line, found[0])
        return ""

    def _spacing(self, found: re.Match[str], line: int) -> Lifted:
        return ""

    def _span(self, found: re.Match[str], line: int) -> Lifted:
        """Its opening bracket. The closing one goes with the attributes."""
        return ""

    def _attributes(self, found: re.Match[str], line: int) -> Lifted:
        is_attached = found[0][0] == "]" or _start_of_line(found).lstrip().startswith(("#", ":"))
        is_plain = re.match(r"\{[ \t]*[\w-]", found[0]) and not _start_of_line(found).endswith((")", "`"))
        if is_plain and not is_attached and not hidden.hides(Attributes().read(found[0])):
            # Such as the set {n=5} at the end of a line.
            return found[0]
        attributes = hidden.checked(found[0].lstrip("]"), line, self._problems)
        return lambda: (n.Marked(attributes, line),)

    def _address(self, found: re.Match[str], line: int) -> Lifted:
        """CommonMark ends an address at a space, where Pandoc and Jupyter's authors expect a file's name to go on."""
        url = found["url"] or ""
        if re.fullmatch(r"[^']+\.\w{1,5}(?:#\S*)?\s*", url):
            return "](" + url.strip().replace(" ", "%20") + " " * url.endswith(" ")
        return found[0]

    def _tag(self, found: re.Match[str], line: int) -> Lifted:
        lifted = tags.read_tag(found, line, self._problems)
        return lifted if isinstance(lifted, str) else lambda: lifted


def _nothing() -> t.Nodes:
    """For a mark that has been reported as a problem."""
    return ()


def _start_of_line(found: re.Match[str]) -> str:
    return found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
