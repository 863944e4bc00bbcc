"""Notes as HTML: headings that the contents list can link to, pictures, and the blocks that fences place."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.loading.images import MAX_EMBEDDED_BYTES, embedded
from bayesquiz.exercises.selfcheck.block_settings import read_exercise, read_figure
from bayesquiz.exercises.selfcheck.markup import PracticeWriter
from bayesquiz.exercises.selfcheck.notes import Notes, markdown
from bayesquiz.exercises.selfcheck.panels import Panels
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.errors import InputError

MAX_NESTING = 4
CALL_OUTS = {"note": "Note", "warning": "Take care", "takeaways": "Key takeaways"}
BLOCKS = ("exercise", "figure", "question", *CALL_OUTS)

_ANSWER_RULE = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)
_BLANK_ID = re.compile(r"(?:ask-|note-)?\d+[a-z]+")


class Section(NamedTuple):
    anchor: str
    title: Markup
    level: int


class _Words(TextWriter):
    def image(self, node: t.Image) -> str:
        return node.description

    def link(self, node: t.Link) -> str:
        return self.nodes(node.children)


def plain_words(children: t.Nodes) -> str:
    return _Words().write(t.Passage(t.Document(children)))


def block(name: str, *arguments: object) -> str:
    """A macro of the blocks' layout."""
    return str(getattr(layout("selfcheck-blocks.html").module, name)(*arguments))


class NotesWriter(PracticeWriter):
    def __init__(self, notes: Notes, panels: Panels) -> None:
        super().__init__()
        self.sections: list[Section] = []
        self.live_figures = 0
        self._path, self._panels = notes.path, panels
        self._top = min((node.level for node in notes.body if isinstance(node, t.Heading)), default=2)
        self._level = 1
        self._embedded = 0
        self._anchors: dict[str, int] = {}
        self._starts = [1]
        """The line on which the text being written starts, and the same for the texts around it."""

    def heading(self, node: t.Heading) -> str:
        html = self.nodes(node.children)
        if len(self._starts) > 1:
            level = min(self._level + 1, 6)
            return f"<h{level}>{html}</h{level}>"
        level = self._level = min(max(node.level - self._top, 0) + 2, self._level + 1, 6)
        anchor = self._anchor(plain_words(node.children))
        if level <= 3:
            self.sections.append(Section(anchor, Markup(re.sub("</?a\\b[^>]*>", "", html)), level))
        return f'<h{level} id="{anchor}">{html}</h{level}>'

    def _anchor(self, title: str) -> str:
        """As GitHub names them, so that links written for it work here. The page's own ids have capitals."""
        anchor = re.sub(r"[^\w -]", "", title.lower()).strip().replace(" ", "-") or "section"
        stem, count = anchor, self._anchors.get(anchor, 0)
        while anchor in self._anchors or _BLANK_ID.fullmatch(anchor):
            count += 1
            anchor = f"{stem}-{count}"
        self._anchors |= {anchor: 0, stem: count}
        return anchor

    def image(self, node: t.Image) -> str:
        line = self._starts[-1] + node.line
        address = embedded(node.source, self._path, line)
        self._embedded += len(address)
        if self._embedded > MAX_EMBEDDED_BYTES:
            cause = f"the images would make a page of over {MAX_EMBEDDED_BYTES // 10**6} MB; use smaller ones"
            raise InputError(cause, self._path, line)
        return f'<img src="{escape(address)}" alt="{escape(node.description)}">'

    def fence(self, node: t.Fence) -> str:
        line = self._starts[-1] + node.line
        word, _, rest = re.sub(r"\s", " ", node.info).partition(" ")
        name = word.strip("{}.:").lower()
        if name in CALL_OUTS:
            title = self._markdown(rest.strip() or CALL_OUTS[name], line, inline=True)
            return block("call_out", name, title, self._markdown(node.text, line + 1))
        placers: dict[str, Callable[[str, str, int], str]] = {
            "exercise": self._exercise,
            "figure": self._figure,
            "question": self._question,
        }
        if name in placers:
            return placers[name](rest.strip(), node.text, line)
        if near := get_close_matches(name, BLOCKS, n=1, cutoff=0.8):
            cause = f"there is no block {word!r}; did you mean {near[0]!r}? To show it as code, call it 'text'"
            raise InputError(cause, self._path, line)
        return super().fence(node)

    def _markdown(self, text: str, line: int, *, inline: bool = False) -> Markup:
        if len(self._starts) > MAX_NESTING:
            raise InputError(f"blocks are nested more than {MAX_NESTING} deep", self._path, line)
        self._starts.append(line)
        html = self.nodes(markdown(text, self._path, line, inline=inline))
        self._starts.pop()
        return Markup(html)

    def _exercise(self, template: str, text: str, line: int) -> str:
        use, source = read_exercise(template, text, self._path, line)
        panel = self._panels.add(use, source, opens_pinned=True, count=use.variants)
        return block("exercise", panel, min(self._level + 1, 6)) if panel else ""

    def _figure(self, info: str, text: str, line: int) -> str:
        kind, _, title = info.partition(" ")
        figure = read_figure(kind, text, self._path, line)
        self.live_figures += figure.settings is not None
        return block("figure", kind, self._markdown(title, line, inline=True), Markup(figure.still), figure.settings)

    def _question(self, first: str, text: str, line: int) -> str:
        """The question is the rest of the fence's line, or what comes before a line of dashes."""
        if first:
            asked, answer, start = Markup("<p>{}</p>").format(self._markdown(first, line, inline=True)), text, line + 1
        elif rule := _ANSWER_RULE.search(text):
            asked = self._markdown(text[: rule.start()], line + 1)
            answer, start = text[rule.end() :], line + 1 + text.count("\n", 0, rule.end())
        else:
            asked, answer, start = Markup(), "", line
        if not (asked and answer.strip()):
            raise InputError("write the question, then a line of three dashes, then its answer", self._path, line)
        return block("question", asked, self._markdown(answer, start))
