"""What Moodle and Canvas share: HTML that survives their cleaners and filters, and what to tell the teacher."""

import re
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape

from bayesquiz.exercises.document import tex
from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.exercise import Exercise
from bayesquiz.exercises.figures import Plot
from bayesquiz.exercises.formats.html import HtmlWriter
from bayesquiz.exercises.formats.phrases import counted
from bayesquiz.exercises.handout import Handout
from bayesquiz.grader.progress import progress
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.variant import Variant
from bayesquiz.grader.variant_codes import variant_code

ONE_DECIMAL = "the odds as one decimal number"
NO_OTHER_FORM = "Type only the number, with no % sign or arithmetic."

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OPENS_MATHS = re.compile(r"[$\\]")
_WORDS_IN_MATHS = re.compile(r"(\\(?:text[a-z]*|mbox)\s*\{)((?:\\.|[^{}\\])*)\}")
_ESCAPED_SIGN = re.compile(r"\\[%&#_]")
_ASKS_ANOTHER_FORM = re.compile(
    r"\b(?:as|or|give|type|enter|write) (?:an? )?(?:exact )?(?:fraction|ratio|percent)"
    r"|(?:such as|like|form) \$?\w+ ?[:/] ?\w",
    re.IGNORECASE,
)
_CELL = "border:1px solid #999;padding:0.3em 0.6em"


def storable(text: str) -> str:
    """Without the control characters that no XML file can hold."""
    return _NOT_XML.sub("", text)


def xml(text: str) -> str:
    return escape(storable(text))


def unfiltered(html: str) -> str:
    """Moodle's filters, which make a picture of the (n) in P(n), leave this alone; Canvas keeps it as HTML."""
    return f'<span class="nolink">{html}</span>'


class CourseWriter(HtmlWriter):
    """Maths is TeX for the site's MathJax, styles are inline and figures are files."""

    @abstractmethod
    def attached(self, plot: Plot) -> str | None:
        """The address of the plot's file; None where only its description can be given."""

    def escape(self, text: str) -> str:
        # MathJax finds no delimiter that an element splits.
        return _OPENS_MATHS.sub(r"<span>\g<0></span>", escape(storable(text), quote=False))

    def maths(self, node: t.Maths) -> str:
        source, (opening, closing) = node.tex, ("$$", "$$") if node.display else (r"\(", r"\)")
        if not tex.PLACEHOLDER.search(source):
            return f"{opening}{self.formula(source)}{closing}"
        return opening + self.later(lambda values, _: self.formula(tex.fill(source, values))) + closing

    def formula(self, source: str) -> str:
        if _ESCAPED_SIGN.search(source):
            source = _WORDS_IN_MATHS.sub(_signs_outside, source)
        return escape(storable(source), quote=False)

    def figure(self, node: t.Figure) -> str:
        return self.later(lambda values, _: f"<p>{unfiltered(self._picture(values[node.index]))}</p>")

    def _picture(self, plot: Plot) -> str:
        if not (address := self.attached(plot)):
            return f"[Figure: {self.escape(plot.description)}]"
        style = "max-width:100%;background-color:#fff"
        return f'<img src="{address}" alt="{xml(plot.description)}" width="480" style="{style}">'

    def paragraph(self, node: t.Paragraph) -> str:
        return f"<p>{unfiltered(self.nodes(node.children))}</p>"

    def heading(self, node: t.Heading) -> str:
        return f"<h4>{unfiltered(self.nodes(node.children))}</h4>"

    def fence(self, node: t.Fence) -> str:
        return storable(super().fence(node))

    def table(self, node: t.Table) -> str:
        aligns = node.aligns or ("",) * len(node.header)

        def row(cells: tuple[t.Nodes, ...], scopes: list[str]) -> str:
            html = ""
            for cell, align, scope in zip(cells, aligns, scopes, strict=True):
                tag, attribute = ("th", f' scope="{scope}"') if scope and cell else ("td", "")
                content = unfiltered(self.nodes(cell)) if cell else ""
                html += f'<{tag}{attribute} style="{_CELL};text-align:{align or "left"}">{content}</{tag}>'
            return f"<tr>{html}</tr>"

        head = row(node.header, ["col"] * len(aligns))
        body = "".join(row(cells, ["row" * node.to_fill] + [""] * (len(aligns) - 1)) for cells in node.rows)
        style = "border-collapse:collapse;margin-bottom:1em"
        return f'<table style="{style}"><thead>{head}</thead><tbody>{body}</tbody></table>'

    def hint(self, hints: t.Nodes) -> str:
        return f'<div style="font-size:90%"><em>Hint:</em>{self.nodes(hints)}</div>' if hints else ""


def _signs_outside(words: re.Match[str]) -> str:
    """Inside \\text{}, MathJax shows the backslash of an escaped sign."""
    command = words[1]
    return f"{{{command}{_ESCAPED_SIGN.sub(lambda sign: f'}}{sign[0]}{command}', words[2])}}}}}"


def dealt(handout: Handout, exercise: Exercise, system: str) -> Iterator[tuple[Sheet, str, Variant]]:
    """Each sheet, with its variant code and its variant of this exercise."""
    record = handout.record
    for sheet in progress(record.sheets, f"Writing exercise {exercise.position} for {system}", long=100):
        code = variant_code(record.set_id, sheet.owner, sheet.fingerprint)
        yield sheet, code, Variant.restored(exercise.graph, sheet.variants[exercise.position - 1])


def bank_name(name: str, sheet: Sheet) -> str:
    """What the teacher sees in the list of questions. A copy's code leads to its rows of key.csv."""
    return f"{name} (sheet {sheet.owner})" if sheet.coded else name


def parts_of(question: t.Passage) -> list[t.Part]:
    return [node for node in question.document.children if isinstance(node, t.Part)]


class Losses:
    """What a system cannot carry, gathered so that each kind is told once."""

    def __init__(self, system: str) -> None:
        self.system = system
        self._labels: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, message: str, label: str) -> None:
        """`message` has {} where the blanks are named. Call it once for each variant."""
        self._labels[message][label] += 1

    def notices(self, handout: Handout) -> Iterator[str]:
        sheets = handout.record.sheets
        for message, counts in self._labels.items():
            blanks = (
                label if count == len(sheets) else f"{label} ({counted(count, 'variant')})"
                for label, count in counts.items()
            )
            yield f"{self.system}: {message.format(', '.join(blanks))}"
        for exercise in handout.exercises:
            spec = exercise.template.spec
            asks = (part.ask for name, part in spec.parts.items() if name in (exercise.use.parts or spec.parts))
            if found := _ASKS_ANOTHER_FORM.search(" ".join([spec.text, *asks])):
                yield (
                    f"{self.system}: its number boxes read only decimals, but exercise {exercise.position} says "
                    f'"{found[0]}...". Reword it if that tells students how to answer.'
                )
        if not all(sheet.coded for sheet in sheets):
            yield (
                f"{self.system}: variants are drawn at random, so students will not get their own sheets' numbers and "
                "may see a classmate's solution. Do not also hand out this set's sheets for marks."
            )
