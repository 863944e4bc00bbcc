"""Notes as HTML: headings that the contents list can link to, pictures, footnotes, and the blocks that fences place."""

import re
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.loading.images import MAX_EMBEDDED_BYTES, embedded, is_remote
from bayesquiz.exercises.model.quiz import MAX_EXERCISES
from bayesquiz.exercises.selfcheck.avoiding import withheld_by
from bayesquiz.exercises.selfcheck.block_settings import read_exercise, read_figure
from bayesquiz.exercises.selfcheck.lecture import nodes as n
from bayesquiz.exercises.selfcheck.lecture.arranging import plain_words as plain_words
from bayesquiz.exercises.selfcheck.lecture.equations import with_references
from bayesquiz.exercises.selfcheck.links import Links
from bayesquiz.exercises.selfcheck.markup import PracticeWriter
from bayesquiz.exercises.selfcheck.notes import Notes
from bayesquiz.exercises.selfcheck.panels import Panels
from bayesquiz.exercises.writers.layouts import layout

_LINK_TAGS = re.compile(r"</?a\b[^>]*>")
_NOT_IN_CONTENTS = re.compile(r'<sup class="mention">.*?</sup>|</?a\b[^>]*>|<span id="[^"]*"></span>')


class Section(NamedTuple):
    anchor: str
    title: Markup
    level: int


def block(name: str, *arguments: object) -> str:
    """A macro of the blocks' layout."""
    return str(getattr(layout("selfcheck-blocks.html").module, name)(*arguments))


class NotesWriter(PracticeWriter):
    """Writes one page's notes. What it finds wrong joins their problems, and it goes on."""

    def __init__(self, notes: Notes, panels: Panels, links: Links) -> None:
        super().__init__()
        self.sections: list[Section] = []
        self.live_figures = 0
        self._notes, self._problems, self._panels, self._links = notes, notes.problems, panels, links
        self._top = min((node.level for node in notes.body if isinstance(node, n.Section)), default=2)
        self._level = 1
        self._embedded = self._exercises = 0
        self._mentioned: list[str] = []
        """The footnotes' labels, in the order of their numbers."""

    def html(self, children: t.Nodes) -> Markup:
        return Markup(self.nodes(children))

    def paragraph(self, node: t.Paragraph) -> str:
        html = super().paragraph(node)
        return html if html[len("<p>") : -len("</p>")].strip() else ""

    def section(self, node: n.Section) -> str:
        html, level = self.nodes(node.children), min(self._level + 1, 6)
        if not node.is_nested:
            level = self._level = min(max(node.level - self._top, 0) + 2, level)
            if level <= 3:
                self.sections.append(Section(node.anchor, Markup(_NOT_IN_CONTENTS.sub("", html)), level))
        return f'<h{level} id="{node.anchor}">{html}</h{level}>'

    def anchor(self, node: n.Anchor) -> str:
        return f'<span id="{node.id}"></span>'

    def formula(self, node: n.Formula) -> str:
        def number_of(label: str) -> str:
            return re.sub(r"[^\w .*∗⋆†′-]", "", self._links.target(label, node.line)[1].number)

        html = self.maths(t.Maths(with_references(node.tex, number_of), node.display))
        if node.has_row_numbers:
            return f'<span class="equation rows">{html}</span>'
        return f'<span class="equation">{html}{self.maths(t.Maths(node.number))}</span>' if node.number else html

    def reference(self, node: n.Reference) -> str:
        address, target = self._links.target(node.label, node.line)
        words = node.form.replace("{number}", target.number).replace("{name}", target.name)
        if target.page and "{" in node.form and target.number != target.name:
            # Each page counts from 1, so a number alone would seem to be this page's.
            words += f" in “{target.page}”"
        return f'<a href="{escape(address)}">{escape(words)}</a>'

    def hyperlink(self, node: n.Hyperlink) -> str:
        address, name = self._links.address(node.url, node.line)
        words = _LINK_TAGS.sub("", self.nodes(node.children)) or escape(name)
        return f'<a href="{escape(address)}">{words}</a>' if address else words

    def styled(self, node: n.Styled) -> str:
        return f"<{node.element}>{self.nodes(node.children)}</{node.element}>"

    def listing(self, node: n.Listing) -> str:
        if node.is_output:
            return f'<pre class="output" tabindex="0"><samp>{escape(node.text)}</samp></pre>'
        return self.fence(t.Fence("", node.text, 0))

    def captioned(self, node: n.Captioned) -> str:
        return f"<figure>{self.nodes(node.children)}<figcaption>{self.nodes(node.caption)}</figcaption></figure>"

    def callout(self, node: n.CallOut) -> str:
        macro = "folded" if node.is_folded else "call_out"
        return block(macro, node.kind, self.html(node.title), self.html(node.children))

    def question(self, node: n.Question) -> str:
        return block("question", self.html(node.asked), self.html(node.answer))

    def image(self, node: n.Image) -> str:
        if is_remote(node.source):
            cause = f"the image {node.source} is not a local file, and the page must work offline"
            self._problems.needs_renderer(node.line, cause, "save it beside this file")
        elif self._embedded <= MAX_EMBEDDED_BYTES:
            with self._problems.errors.gathering():
                address = embedded(self._links.image(node.source), self._notes.path, node.line)
                self._embedded += len(address)
                if self._embedded > MAX_EMBEDDED_BYTES:
                    cause = f"the images would make a page of over {MAX_EMBEDDED_BYTES // 10**6} MB; use smaller ones"
                    self._problems.add(node.line, cause)
                width = f' style="width:{node.width}"' if node.width else ""
                return f'<img src="{escape(address)}" alt="{escape(node.description)}"{width}>'
        return ""

    def exercisefence(self, node: n.ExerciseFence) -> str:
        self._exercises += 1
        if self._exercises > MAX_EXERCISES:
            self._problems.add(None, f"has more than {MAX_EXERCISES} exercises; split it into several pages")
            return ""
        with self._problems.errors.gathering():
            use, source = read_exercise(node.template, node.settings, self._notes.path, node.line)
            withheld_by((self._notes.path.parent / place for place in node.avoid), self._panels.withheld)
            # Notes that are already stopped need only their problems found, not fifty sets of numbers.
            count = 1 if self._problems.errors.found else use.variants
            if panel := self._panels.add(use, source, opens_pinned=True, count=count):
                return block("exercise", panel, min(self._level + 1, 6))
        return ""

    def figurefence(self, node: n.FigureFence) -> str:
        caption = self.html(node.caption)
        with self._problems.errors.gathering():
            figure = read_figure(node.kind, node.settings, self._notes.path, node.line)
            self.live_figures += figure.settings is not None
            return block("figure", node.kind, caption, Markup(figure.still), figure.settings)
        return ""

    def footnotemark(self, node: n.FootnoteMark) -> str:
        if node.label not in self._notes.footnotes:
            remedy = f"add a line that starts [^{node.label}]:, or write \\[ for a bracket"
            self._problems.add(node.line, f"the footnote [^{node.label}] has no text; {remedy}")
            return ""
        if is_first := node.label not in self._mentioned:
            self._mentioned.append(node.label)
        number = self._mentioned.index(node.label) + 1
        name = f' id="Mention-{number}"' if is_first else ""
        return f'<sup class="mention"><a{name} href="#Footnote-{number}" role="doc-noteref">{number}</a></sup>'

    def footnotes(self) -> list[Markup]:
        """Those that were mentioned so far, and those that they mention."""
        written = [self.html(self._notes.footnotes[label][0]) for label in self._mentioned]
        for label, (_, line) in self._notes.footnotes.items():
            if label not in self._mentioned:
                self._problems.remark(line, f"nothing refers to the footnote [^{label}], so it is left out.")
        return written
