"""An exercise as Canvas items. Groups draw independently, so each part is a whole question with one answer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, cast

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.figures import Plot
from bayesquiz.exercises.formats.lms import canvas_qti as qti, sketch_plots
from bayesquiz.exercises.formats.lms.combinations import combinations
from bayesquiz.exercises.formats.lms.html import NO_OTHER_FORM, LmsWriter, unfiltered
from bayesquiz.exercises.formats.lms.question_pool import QuestionPool
from bayesquiz.exercises.formats.lms.structured import LmsForm, key_places, lms_form
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.messages import precision
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.keys.bands import Band, blank_bands, option_band
from bayesquiz.grader.keys.items import item_nodes
from bayesquiz.grader.keys.lms_intervals import KEPT_PLACES, RoundingBox, rounding_box
from bayesquiz.grader.keys.scheme import Blank, total_points
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box, Compound
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.record import Settings

_LONGEST = 16_000
"""Canvas replaces a text of over 16,384 characters, after making its images' addresses longer."""
_ESSAY = "you mark the written answer to {} in SpeedGrader."
_ONE_CELL = "a question has one box, so for the table {} it asks for one cell, worth the whole table's points."
_UNMARKED = "it cannot mark {}, so students answer in an essay box, which you mark in SpeedGrader."
_ONE_NUMBER = "a question has one box, so for {} it asks for one of the numbers, worth the whole part's points."
_TICKS = "its tick boxes can reward ticking everything, so {} is one choice among combinations, with no part marks."
_PLACES = "it has no ranking, so in {} an option is matched to each place, and earns a share if it is right."
_WHICH_APPLY = "<p>Choose the answer that names all those that apply, and no others.</p>"
_ANY_CHOICE = "<p>If this rests on a choice of your own, say what you chose.</p>"
_INEXACT = "four decimals cannot give the exact key of {}, so the question asks for a rounded one."
_SCALED = "it keeps four decimals, too few for {}, so the question asks for the answer times a power of ten."
_BY_PLACES = "it keeps four decimals, so {} is asked and marked to those, which is fewer figures than the quiz sets."
_TOO_CLOSE = "in {}, a named mistake is too close to the key to tell apart, and earns full marks."
_TOO_LONG = f"{{}} is left out, because its text is over {_LONGEST:,} characters; shorten the exercise."


class Group(NamedTuple):
    """A part, whose items Canvas draws one of."""

    position: int
    """The exercise's."""
    place: int
    label: str
    points: str
    is_rounded: bool

    @classmethod
    def of(cls, position: int, place: int, part: t.Part) -> "Group":
        points = points_text(exact := total_points(part.blanks))
        return cls(position, place, part.label, points, Q(points) != exact)


class Item(NamedTuple):
    group: Group
    html: str
    response: qti.Response
    solution: str


class CanvasWriter(LmsWriter):
    """Writes a part as the question that is asked, or as a step that leads up to a later one."""

    def __init__(self, attach: Callable[[Plot], str | None]) -> None:
        super().__init__()
        self._attach = attach
        self._has_undrawn = False
        self._asked: Blank | None = None

    def attached(self, plot: Plot) -> str | None:
        address = self._attach(plot)
        self._has_undrawn |= address is None
        return address

    def take_undrawn(self) -> bool:
        """Whether a figure has been described instead of drawn since this was last asked."""
        had, self._has_undrawn = self._has_undrawn, False
        return had

    def part(self, node: t.Part) -> str:
        """Without its options, which could show a key to a later part."""
        table = self.table(node.answer) if isinstance(node.answer, t.Table) else ""
        hint = self.finished_by(lambda html: html if self._asked else "", self.hint(node.hints))
        return self.nodes(node.ask) + table + hint

    def blank(self, node: t.Blank) -> str:
        return self.later(lambda _: "<strong>?</strong>" if self._asked is node.blank else "&nbsp;")

    def asking(self, blank: Blank, part: t.Passage) -> str:
        """The part with its hint, and with this blank picked out if it is a table's cell."""
        self._asked = blank
        html, self._asked = self.write(part), None
        return html


class Items:
    """Makes one exercise's items, a variant at a time."""

    def __init__(
        self, exercise: Exercise, quiz: Settings, pool: QuestionPool, questions: CanvasWriter, solutions: CanvasWriter
    ) -> None:
        self._exercise, self._quiz, self._pool = exercise, quiz, pool
        self._questions, self._solutions = questions, solutions
        self._title = f"<h4>{unfiltered(questions.escape(exercise.title))}</h4>"
        self._precision = precision(exercise.scheme.digits)
        self._text: t.Document | None = None
        self._parts: list[tuple[Group, t.Part, t.Document]] = []

    def of(self, variant: Variant) -> Iterator[Item]:
        wording, write = self._exercise.wording, self._questions.write
        question = wording.question(variant, hints=self._quiz.hints)
        if self._text is None:
            self._parts = [
                (Group.of(self._exercise.position, at, part), part, t.Document((part,)))
                for at, part in enumerate(question.parts)
            ]
            self._text = t.Document(question.document.children[: -len(self._parts)])
        values = question.values
        text = self._title + write(t.Passage(self._text, values))
        solution = self._solutions.write(wording.solution(variant))
        earlier = ""
        for group, part, document in self._parts:
            blank, how, response = self._answered(part, variant, values)
            html = text + _after(earlier) + self._questions.asking(blank, t.Passage(document, values)) + how
            is_written = blank.kind.box is Box.WRITING
            model = self._solutions.write(wording.model_answer(variant, blank)) if is_written else ""
            if len(html) > _LONGEST:
                self._pool.lose(_TOO_LONG, part.label)
            else:
                yield Item(group, html, response, model + solution)
            if part is not self._parts[-1][1]:
                earlier += f"<li>{write(t.Passage(document, values))}</li>"

    def _answered(self, part: t.Part, variant: Variant, values: t.Values) -> tuple[Blank, str, qti.Response]:
        """The blank to ask for, what to say about answering it, and its marking."""
        blank, lose, label = part.blanks[0], self._pool.lose, part.label
        if blank.kind.box is Box.WRITING:
            lose(_ESSAY, label)
            return blank, "", qti.essay()
        at = part.answer.options if isinstance(part.answer, t.Blank) else None
        shown = [] if at is None else cast(t.Options, values[at])
        if any(lms_form(each, variant.graph) is LmsForm.UNMARKED for each in part.blanks):
            lose(_UNMARKED, label)
            return blank, self._questions.lettered(shown) + _ANY_CHOICE * bool(variant.graph.open_blanks), qti.essay()
        if lms_form(blank, variant.graph) is LmsForm.PLOTS:
            return blank, *self._plots(blank, variant)
        if shown:
            return blank, *self._with_options(blank, variant, shown)
        return self._number(part, variant)

    def _plots(self, blank: Blank, variant: Variant) -> tuple[str, qti.Response]:
        self._pool.lose(sketch_plots.NOTICE, blank.label)
        figure, options = sketch_plots.plots(blank, variant, self._quiz.credits)
        return self._questions.write(figure), self._one_of(blank, variant, options)

    def _with_options(self, blank: Blank, variant: Variant, shown: t.Options) -> tuple[str, qti.Response]:
        form = lms_form(blank, variant.graph)
        if form is LmsForm.PLAIN:
            return "", self._choice(blank, variant, shown)
        self._pool.lose(_TICKS if form is LmsForm.TICKS else _PLACES, blank.label)
        if form is LmsForm.TICKS:
            offered = combinations(blank, variant, self._quiz.credits)
            return self._questions.lettered(shown) + _WHICH_APPLY, self._one_of(blank, variant, offered)
        right = key_places(blank, variant)
        places = range(len(right))
        matching = qti.matching([f"Place {at + 1}" for at in places], [*map(letter, places)], right)
        return self._questions.lettered(shown), matching

    def _number(self, part: t.Part, variant: Variant) -> tuple[Blank, str, qti.Response]:
        blank, only = part.blanks[0], ""
        if isinstance(blank.kind, Compound):
            name, box = _clearest_item(blank.kind, blank, variant)
            only = f"Work on paper, and enter only its <strong>{name}</strong>. "
        else:
            blank, box = _clearest(part, variant)
        if isinstance(part.answer, t.Table):
            only = "Work on paper, and enter only the cell marked <strong>?</strong>. "
        for happened, message in (
            (len(part.blanks) > 1, _ONE_CELL),
            (not blank.kind.is_scalar, _ONE_NUMBER),
            (not (blank.kind.is_rounded or box.is_exact), _INEXACT),
            (box.power, _SCALED),
            (box.by_places, _BY_PLACES),
            (box.confused, _TOO_CLOSE),
        ):
            if happened:
                self._pool.lose(message, part.label)
        return blank, f"<p>{only}{self._how(blank, box)} {NO_OTHER_FORM}</p>", qti.number(*box.accepted.ends())

    def _how(self, blank: Blank, box: RoundingBox) -> str:
        if box.is_exact:
            return "Give the exact value, as a whole number or decimal."
        form = f"a decimal to {KEPT_PLACES} decimal places" if box.by_places else self._precision
        first = f"Work out {blank.kind.as_decimal}. " if blank.kind.as_decimal else ""
        if box.power:
            return f"{first}<strong>Multiply your answer by {10**box.power:,}</strong>, and give the result as {form}."
        return f"{first}Give your answer as {form}."

    def _choice(self, blank: Blank, variant: Variant, shown: t.Options) -> qti.Response:
        bands = blank_bands(variant.graph.nodes[blank.name], variant.key, self._quiz.credits)
        matches = [option_band(bands, option) for option in variant.options[blank.name]]
        texts = [self._questions.write(passage) for _, passage in shown]
        return self._one_of(blank, variant, list(zip(texts, matches, strict=True)))

    def _one_of(self, blank: Blank, variant: Variant, matches: list[tuple[str, Band]]) -> qti.Response:
        options = []
        for html, band in matches:
            said = self._exercise.wording.explanation(variant, blank, band.mistakes)
            options.append((unfiltered(html), self._solutions.write(said) if said else ""))
        return qti.choice(options, [band.verdict for _, band in matches].index("right"))


def _after(earlier: str) -> str:
    """A part may lean on the wording of those before it: "What is it after the first toss?"."""
    if not earlier:
        return ""
    return (
        '<div style="border-left:3px solid #999;padding-left:1em"><p><em>Steps that lead up to this question. '
        f"Work out any that you need, but do not enter them.</em></p><ol>{earlier}</ol></div>"
        "<p><strong>The question to answer here:</strong></p>"
    )


def _clearest_item(kind: Compound, blank: Blank, variant: Variant) -> tuple[str, RoundingBox]:
    """The name of the first of an answer's numbers that tells the named mistakes from the key."""
    key = variant.values[blank.name]
    boxes = [rounding_box(item, variant) for item in item_nodes(variant.graph.nodes[blank.name], variant.key)]
    tried = zip(kind.item_names(key), boxes, kind.own_items(key), strict=True)
    return min(tried, key=lambda each: _faults(each[2], each[1]))[:2]


def _faults(key: Q | float, box: RoundingBox) -> tuple[int, ...]:
    """The worst first. A cell that the data rule out can be filled in without any working."""
    return key == 0, box.confused, box.power, box.by_places


def _clearest(part: t.Part, variant: Variant) -> tuple[Blank, RoundingBox]:
    """Of a table's posteriors, or else its last column, the first cell that tells the named mistakes from the key."""
    cells = [blank for blank in part.blanks if blank.name != blank.part] or list(part.blanks)
    column = "posterior" if any(blank.part == "posterior" for blank in cells) else cells[-1].part
    tried = []
    for blank in cells:
        if blank.part == column:
            box = rounding_box(variant.graph.nodes[blank.name], variant)
            faults = _faults(variant.values[blank.name], box)
            if not any(faults):
                return blank, box
            tried.append((faults, blank, box))
    return min(tried, key=lambda each: each[0])[1:]
