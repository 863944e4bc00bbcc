"""A question with a student's marks in place of its boxes."""

from collections.abc import Mapping, Sequence
from html import escape

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.reports.remarks import Remark

Remarks = Mapping[str, Remark]


class MarkedHtml(HtmlWriter):
    remarks: Remarks
    """By label. Set it before writing a student's question."""

    def blank(self, node: t.Blank) -> str:
        label = node.blank.label
        before = f'<span class="cell">{label}</span>' if node.cell else ""
        marked = self.later(lambda _: self.answer(self.remarks[label]) if label in self.remarks else "")
        if node.options is not None:
            before = self.filled(node.options, self._listed)
        return f'<div class="marked">{before}{marked}</div>'

    def part(self, node: t.Part) -> str:
        labels = [blank.label for blank in node.blanks]
        return super().part(node) + self.later(lambda _: self.comments(labels))

    def table(self, node: t.Table) -> str:
        """A worked table may be wider than a phone, and a keyboard must be able to scroll it."""
        html = super().table(node)
        return html if node.to_fill else html.replace("<div", '<div tabindex="0"', 1)

    def answer(self, remark: Remark) -> str:
        typed = f'<span class="typed">{escape(remark.typed)}</span>' if remark.typed else ""
        if remark.picture:
            typed = f'<img class="written" src="{remark.picture}" alt="What you wrote">{typed}'
        if remark.read_as:
            typed += f'<span class="key">read as {escape(remark.read_as)}</span>'
        key = f'<span class="key">Answer: <b>{escape(remark.key)}</b></span>' if remark.key else ""
        return typed + _verdict(remark.verdict, remark.tone, remark.points) + key

    def comments(self, labels: Sequence[str]) -> str:
        """Cells of a table that share a comment have it once."""
        comments: dict[str, list[str]] = {}
        for label in labels:
            if remark := self.remarks.get(label):
                if remark.unmet:
                    comments.setdefault(f"<p>{escape(remark.unmet)}</p>", []).append(label)
                if remark.advice:
                    heading = "<p><b>Model answer</b></p>" if remark.is_model else ""
                    comments.setdefault(heading + self.write(remark.advice), []).append(label)
                if remark.note:
                    note = f'<p class="from-marker"><b>Marker’s note:</b> {escape(remark.note)}</p>'
                    comments.setdefault(note, []).append(label)
        html = ""
        for comment, which in comments.items():
            named = f'<span class="label">{", ".join(which)}</span>' if len(labels) > 1 else ""
            html += f'<div class="comment">{named}{comment}</div>'
        return html

    def _listed(self, options: t.Options) -> str:
        items = (f"<li><b>{letter(at)}</b> {self.write(passage)}</li>" for at, (_, passage) in enumerate(options))
        return f'<ul class="offered">{"".join(items)}</ul>'


def _verdict(verdict: str, tone: str, points: str) -> str:
    return f'<span class="verdict {tone}">{verdict}{f" <small>({points})</small>" if points else ""}</span>'


class MarkedText(TextWriter):
    remarks: Remarks

    def part(self, node: t.Part) -> str:
        labels = [blank.label for blank in node.blanks]
        return super().part(node) + self.later(lambda _: self.comments(labels))

    def blank(self, node: t.Blank) -> str:
        """A part's lines of marks follow it directly; a cell only gives its label."""
        return node.blank.label if node.cell else super().blank(node).removesuffix("\n")

    def comments(self, labels: Sequence[str]) -> str:
        text = ""
        for label in labels:
            if remark := self.remarks.get(label):
                typed = f"{remark.typed} – " if remark.typed else ""
                text += f"  {label}: {typed}{remark.verdict}{f' ({remark.points})' if remark.points else ''}."
                text += f" Read as {remark.read_as}." if remark.read_as else ""
                text += f" Answer: {remark.key}\n" if remark.key else "\n"
                text += f"    {remark.unmet}\n" if remark.unmet else ""
                if remark.advice:
                    text += f"    {'Model answer: ' * remark.is_model}{self.finished(remark.advice)}\n"
                text += f"    Marker’s note: {remark.note}\n" if remark.note else ""
        return text + "\n"
