"""Moodle XML: a category for each exercise, holding a cloze question for each sheet."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from functools import partial
from html import escape

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.exercises.formats.lms import moodle_cloze as cloze
from bayesquiz.exercises.formats.lms.html import (
    NO_OTHER_FORM,
    LmsWriter,
    unfiltered,
    xml,
)
from bayesquiz.exercises.formats.lms.moodle_structured import NOTICES, Control, controls
from bayesquiz.exercises.formats.lms.question_pool import PoolVariant, QuestionPool
from bayesquiz.exercises.formats.lms.structured import LmsForm, lms_form
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import counted, precision, worth
from bayesquiz.exercises.writers.text import TextWriter
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import exact_decimal, points_text, roundings
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.keys.bands import Band, blank_bands, first_match, option_band
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Settings
from bayesquiz.grader.submissions.variant_codes import Box as ListedBox, box_list

_WRITTEN = (
    "it cannot mark a written answer, so the one-line box for {} carries no marks there; `grade` lists it for you."
)
_FRACTION = "no decimal gives the exact key of {}, so a text box asks for a fraction in lowest terms."
_TOO_CLOSE = "in {}, a named mistake is too close to the key to tell apart as a decimal, and earns marks."
_LONGEST_NAME = 150
_TIGHT_LESS_THAN = re.compile(r"&lt;(?! )")


def write(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    record, pool = problem_set.record, QuestionPool(problem_set, "Moodle")
    # Alternatives share a category, so that Moodle's random question chooses between them.
    groups = pool.groups()
    marks = [points_text(max(sum(_marks(each.graph), Q(0)) for each in group)) for group in groups]

    def pieces() -> Iterator[bytes]:
        yield b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
        # With the set's id, another set of the same title cannot mix its variants into these categories.
        top = f"$course$/top/{_in_path(record.quiz.title.lstrip('/'))} ({record.set_id})"
        for group, mark in zip(groups, marks, strict=True):
            titles = " or ".join(f"{exercise.position}. {exercise.title}" for exercise in group[1:])
            title = f"{group[0].title} or {titles}" if titles else group[0].title
            path = f"{top}/{group[0].position}. {_in_path(title)} ({counted(mark, 'mark')})"
            yield f'<question type="category"><category><text>{xml(path)}</text></category></question>\n'.encode()
            for exercise in group:
                yield from map(_QuestionWriter(exercise, record.quiz, pool).question, pool.variants(exercise))
        yield b"</quiz>\n"

    folder.write(folder.moodle_quiz, pieces())
    advice = [
        f"Moodle: add one random question from each category, and set their marks to {', '.join(marks)}; each starts "
        "at 1. Moodle gives no follow-through and misreads fractions: give its Responses export to `grade` for both."
    ]
    if record.quiz.instructions or record.quiz.due:
        advice.append("Moodle: the file holds only questions; put instructions and due dates in the settings.")
    return [Notice("format", text) for text in (*advice, *pool.advice())]


def _in_path(title: str) -> str:
    """Moodle strips what looks like a tag from a name, and takes a single slash for a new level."""
    return escape(" ".join(title.split())[:_LONGEST_NAME], quote=False).replace("/", "//")


def _marks(graph: Graph) -> list[Q]:
    """For each blank, what Moodle itself can award."""
    return [
        Q(0) if blank.kind.box is Box.WRITING or lms_form(blank, graph) is LmsForm.UNMARKED else blank.points
        for blank in graph.scheme.blanks
    ]


def _boxes(part: t.Part, controls: Mapping[str, list[Control]]) -> Iterator[ListedBox]:
    answer = part.answer
    nodes = [answer] if isinstance(answer, t.Blank) else [node for row in answer.rows for cell in row for node in cell]
    for node in nodes:
        if isinstance(node, t.Blank):
            own = [ListedBox(node.blank.label, False)] * len(controls[node.blank.name])
            yield from own or [ListedBox(node.blank.label, node.options is not None)]


class _FeedbackWriter(LmsWriter):
    """For the inside of a blank, which can have no files."""

    def attached(self, plot: Plot) -> None:
        return None


class _PopUpWriter(_FeedbackWriter):
    """A typed answer's feedback is a pop-up, which MathJax never sees, so its formulas are written as plain text."""

    def __init__(self) -> None:
        super().__init__()
        self._text_writer = TextWriter()

    def maths(self, node: t.Maths) -> str:
        formula = t.Document((node,))
        line_break = "<br>" if node.display else ""
        text = self.later(lambda values: self.escape(self._text_writer.write(t.Passage(formula, values)).strip()))
        return line_break + text + line_break


class _OptionWriter(_FeedbackWriter):
    """An export may take a < with no space after it for a tag, and drop the answers that follow this option."""

    def escape(self, text: str) -> str:
        return _TIGHT_LESS_THAN.sub('&lt;<span style="font-size:0"> </span>', super().escape(text))

    def formula(self, source: str) -> str:
        return _TIGHT_LESS_THAN.sub("&lt; ", super().formula(source))


class _QuestionWriter(LmsWriter):
    """Writes one exercise's questions, a variant at a time."""

    _variant: Variant
    """The one in hand."""

    def __init__(self, exercise: Exercise, quiz: Settings, pool: QuestionPool) -> None:
        super().__init__()
        self._exercise, self._quiz, self._pool = exercise, quiz, pool
        self._digits = exercise.scheme.digits
        self._controls: dict[str, list[Control]] = {}
        self._counts: list[int] = []
        self._weights: dict[str, int] = {}
        self._feedback_writer, self._option_writer = _FeedbackWriter(), _OptionWriter()
        self._pop_up_writer = _PopUpWriter()
        self._files: list[str] = []
        self._heading = ""

    def question(self, dealt: PoolVariant) -> bytes:
        variant, code, name, title = dealt
        self._variant = variant
        wording, position = self._exercise.wording, self._exercise.position
        question = wording.question(variant, hints=self._quiz.hints)
        self._lay_out(question.parts)
        # The code comes first, where an export that cuts the text short still has it.
        text = f'<p style="font-size:85%">{name}{self._heading}{self.write(question)}'
        asked = self._field("questiontext", cloze.finished(text))
        solved = self._field("generalfeedback", self.write(wording.solution(variant)) + self._models(variant))
        return (
            f'<question type="cloze"><name><text>{title}</text></name>\n{asked}\n{solved}\n'
            f"<penalty>0</penalty><idnumber>{position}-{code}</idnumber></question>\n"
        ).encode()

    def _lay_out(self, parts: list[t.Part]) -> None:
        """The boxes and their weights, which change only when a list's length does."""
        blanks, credits = self._exercise.scheme.blanks, self._quiz.credits
        self._controls = {
            blank.name: controls(blank, self._variant, credits, partial(self._feedback, self._pop_up_writer, blank))
            for blank in blanks
        }
        if (counts := [len(each) or 1 for each in self._controls.values()]) != self._counts:
            shares = [marks / count for marks, count in zip(_marks(self._exercise.graph), counts, strict=True)]
            self._counts, self._weights = counts, dict(zip(self._controls, cloze.weights(shares), strict=True))
            self._heading = self._after_code(parts)

    def _after_code(self, parts: list[t.Part]) -> str:
        boxes = [box for part in parts for box in _boxes(part, self._controls)]
        typed = {label for label, is_choice in boxes if not is_choice}
        asks_digits = any(blank.kind.is_rounded for blank in self._exercise.scheme.blanks if blank.label in typed)
        how = (
            f"<p>Unless its box says otherwise, give each number as {precision(self._digits)}, with a point and not "
            f"a comma. {NO_OTHER_FORM}</p>"
        )
        return (
            f'<span style="display:none"> {box_list(boxes)}</span></p>'
            f"<h4>{unfiltered(self.escape(self._exercise.title))}</h4>{how if asks_digits else ''}"
        )

    def _models(self, variant: Variant) -> str:
        model = self._exercise.wording.model_answer
        return "".join(
            f"<p><strong>A model answer to {blank.label}</strong></p>{self.write(model(variant, blank))}"
            for blank in self._exercise.scheme.blanks
            if blank.kind.box is Box.WRITING
        )

    def _field(self, tag: str, html: str) -> str:
        """Every > in text is escaped, so nothing can end the CDATA early."""
        files, self._files = "".join(self._files), []
        return f'<{tag} format="html"><text><![CDATA[{html}]]></text>{files}</{tag}>'

    def attached(self, plot: Plot) -> str:
        name = f"figure{len(self._files) + 1}.svg"
        drawing = svg(plot).replace("<svg ", '<svg font-family="sans-serif" ', 1)
        self._files.append(
            f'<file name="{name}" path="/" encoding="base64">{b64encode(drawing.encode()).decode()}</file>'
        )
        return f"@@PLUGINFILE@@/{name}"

    def part(self, node: t.Part) -> str:
        answer = self.node(node.answer)
        return (
            f'<p style="margin:1em 0 0"><strong>{node.label}</strong> ({worth(node.blanks)})</p>{self.nodes(node.ask)}'
            f"{self.hint(node.hints)}<div>{answer}</div>"
        )

    def blank(self, node: t.Blank) -> str:
        blank = node.blank
        if lms_form(blank, self._exercise.graph) is not LmsForm.PLAIN:
            listed = "" if node.options is None else self.filled(node.options, self.lettered)
            return (f"{blank.label}<br>" if node.cell else listed) + self.later(lambda _: self._several(blank))
        if node.options is not None:
            return self.filled(node.options, partial(self._choice, blank))
        box = self.later(lambda _: self._words(blank) if blank.kind.box is Box.WRITING else self._number(blank))
        # Moodle's box is too wide for several to a row, but shrinks to fit what holds it.
        return f'<span style="display:block;width:6.5em">{blank.label}<br>{box}</span>' if node.cell else box

    def _several(self, blank: Blank) -> str:
        if notice := NOTICES.get(lms_form(blank, self._exercise.graph)):
            self._pool.lose(notice, blank.label)
        return "<br>".join(
            (self.write(above) if above else "")
            + (f"{caption}: " if caption else "")
            + write(self._weights[blank.name])
            for caption, write, above in self._controls[blank.name]
        )

    def _bands(self, blank: Blank) -> list[Band]:
        return blank_bands(self._exercise.graph.nodes[blank.name], self._variant.key, self._quiz.credits)

    def _words(self, blank: Blank) -> str:
        self._pool.lose(_WRITTEN, blank.label)
        return cloze.words(self._weights[blank.name])

    def _choice(self, blank: Blank, shown: t.Options) -> str:
        bands = self._bands(blank)
        options = [
            (f"{letter(at)}) {unfiltered(self._option_writer.write(passage))}", option_band(bands, option))
            for at, (option, (_, passage)) in enumerate(zip(self._variant.options[blank.name], shown, strict=True))
        ]
        return cloze.choice(self._weights[blank.name], options, partial(self._feedback, self._feedback_writer, blank))

    def _number(self, blank: Blank) -> str:
        bands, weight, kind = self._bands(blank), self._weights[blank.name], blank.kind
        listed = [band for band in bands if band.verdict != "review" and not band.fraction_only]
        close = (roundings(band.span.number, self._digits)[0] for band in bands if band.fraction_only)
        if any(first_match(listed, typed, self._digits).credit for typed in close):
            self._pool.lose(_TOO_CLOSE, blank.label)
        feedback = partial(self._feedback, self._pop_up_writer, blank)
        if not kind.is_rounded and not exact_decimal(listed[0].span.number):
            self._pool.lose(_FRACTION, blank.label)
            return f"{cloze.fraction(weight, listed, feedback)} (a fraction in lowest terms, with a / sign)"
        form = kind.as_decimal if kind.is_rounded else "exact value, as a whole number or decimal"
        return cloze.number(weight, listed, kind, self._digits, feedback) + (f" ({form})" if form else "")

    def _feedback(self, writer: LmsWriter, blank: Blank, band: Band) -> str:
        if band.verdict == "coarse":
            return f"This is rounded too far: give {self._digits} significant figures."
        said = band.mistake and self._exercise.wording.explanation(self._variant, blank, band.mistakes)
        return cloze.quoted(writer.write(said)) if said else ""
