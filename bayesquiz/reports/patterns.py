"""The report's account of the mistakes that no author named."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import msgspec
from markupsafe import Markup

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.loading.bank import shared_mistakes
from bayesquiz.exercises.loading.fields import MistakeSpec
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.grader.core.rounding import points_text
from bayesquiz.grader.decisions.model import AS_IF, COLUMNS, EVERYONE
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.marking.fitting import WrongEntry
from bayesquiz.grader.patterns.expression import Expression
from bayesquiz.grader.patterns.search import Pattern
from bayesquiz.grader.patterns.table import examples
from bayesquiz.grader.record import Record, StoredExercise

Placing = Literal["new", "instead", "under"]
"""Where lines go in a part: as its first `mistakes`, instead of those that it has, or under them."""

_GREEK = ("alpha", "beta", "gamma", "delta", "theta", "mu", "sigma", "tau")
_ENCLOSED = {
    "sqrt": r"\sqrt{%s}",
    "exp": r"\exp\left(%s\right)",
    "floor": r"\left\lfloor %s\right\rfloor",
    "ceil": r"\left\lceil %s\right\rceil",
}
_NOT_FOR_TEX = re.compile(r"[^A-Za-z0-9_()\[\].,+*/<>=!-]")


class Example(NamedTuple):
    """One student's entry, with the numbers from which the formula gives it."""

    student: str
    label: str
    numbers: list[Markup]
    typed: str
    key: str


class ShownPattern(NamedTuple):
    """A pattern, ready for the report's layout."""

    pattern: Pattern
    labels: str
    name: str
    """Of the part or column, in words."""
    formula: Markup
    key_formula: Markup
    examples: list[Example]
    template: str
    placing: Placing
    template_lines: str
    decision_lines: str
    worth: str


def shown_pattern(pattern: Pattern, record: Record) -> ShownPattern:
    first = pattern.blanks[0]
    exercise = next(each for each in record.exercises if first in each.scheme.blanks)
    placing = _placing(first, exercise)
    return ShownPattern(
        pattern,
        ", ".join(blank.label for blank in pattern.blanks),
        first.part.replace("_", " "),
        _typeset(r"\displaystyle " + tex(pattern.formula)),
        _typeset(r"\displaystyle " + tex(pattern.key)),
        [_example(pattern, entry) for entry in examples(pattern.entries)],
        exercise.name,
        placing,
        template_lines(pattern, placing),
        decision_lines(pattern),
        points_text(first.points),
    )


def _placing(blank: Blank, exercise: StoredExercise) -> Placing:
    """Shared mistakes alone may be written as a list, to which one with its own formula cannot be added."""
    names = [mistake.name for mistake in blank.mistakes]
    if not names:
        return "new"
    written = (own for own in _written_mistakes(exercise.template["parts"]) if list(own) == names)
    return "instead" if all(_is_as_shared(*each) for own in written for each in own.items()) else "under"


def _written_mistakes(parts: Mapping[str, Any]) -> Iterator[dict[str, MistakeSpec]]:
    """Those of each part, column and total."""
    for part in parts.values():
        yield msgspec.convert(part.get("mistakes", {}), dict[str, MistakeSpec])
        yield from _written_mistakes(part.get("columns") or {})
        if isinstance(total := part.get("total"), dict):
            yield from _written_mistakes({"total": total})


def _is_as_shared(name: str, mistake: MistakeSpec) -> bool:
    shared = shared_mistakes().get(name, MistakeSpec())
    return mistake == MistakeSpec(answer=shared.answer, feedback=shared.feedback)


def template_lines(pattern: Pattern, placing: Placing) -> str:
    """YAML for the part's `mistakes`, under a name that it does not have yet."""
    taken = [mistake.name for mistake in pattern.blanks[0].mistakes]
    signs = {"+": "plus", "-": "minus", "*": "times", "/": "over", "**": "to"}
    words = (signs.get(word, word.lower()) for word in re.findall(r"\*\*|[-+*/]|[A-Za-z0-9]+", str(pattern.formula)))
    name = "_".join(("as", *words))[:40].rstrip("_")
    while name in taken:
        name += "_again"
    lines = [f"{name}:", f"  answer: {_yaml_text(str(pattern.formula))}", f"  feedback: {_advice(pattern)}"]
    if placing == "under":
        return "\n".join(lines)
    return "\n  ".join(("mistakes:", *(f"{each}:" for each in taken), *lines))


def _yaml_text(text: str) -> str:
    return "'{}'".format(text.replace("'", "''")) if re.search(r"""^[^\w(]|[:#]""", text) else text


def _advice(pattern: Pattern) -> str:
    return _yaml_text(f"It looks as if you worked out ${tex(pattern.formula)}$.")


def decision_lines(pattern: Pattern) -> str:
    """A decisions file that, as it stands, gives a note and no points."""
    formula = f"{AS_IF} {pattern.formula}"
    cell = '"{}"'.format(formula.replace('"', '""')) if re.search('[",]', formula) else formula
    rows = (f"{EVERYONE},{blank.label},{cell},,,Check your formula here." for blank in pattern.blanks)
    return "\n".join((",".join(COLUMNS), *rows))


def tex(formula: Expression) -> str:
    if not formula.operands:
        return _term_tex(formula.text)
    bare = [tex(operand) for operand in formula.operands]
    if formula.text in _ENCLOSED:
        return _ENCLOSED[formula.text] % bare[0]
    if formula.text == "/":
        return rf"\frac{{{bare[0]}}}{{{bare[1]}}}"
    left, right = (rf"\left({each}\right)" if formula.brackets(at) else each for at, each in enumerate(bare))
    if formula.text == "**":
        return f"{{{left}}}^{{{bare[1]}}}"
    return rf"{left} \times {right}" if formula.text == "*" else f"{left} {formula.text} {right}"


def _term_tex(text: str) -> str:
    """A name or a number, or a call, an item or a condition that is made of them."""
    spaced = "\\ ".join(_NOT_FOR_TEX.sub(" ", text).split())
    return re.sub(r"[A-Za-z][A-Za-z0-9_]*", lambda name: _name_tex(name[0]), spaced)


def _name_tex(name: str) -> str:
    if name in _GREEK:
        return f"\\{name}"
    return name if len(name) == 1 else r"\mathrm{{{}}}".format(name.replace("_", "\\ "))


def _typeset(source: str) -> Markup:
    return Markup(HtmlWriter().write(t.Passage(t.Document((t.Maths(source),)))))


def _example(pattern: Pattern, entry: WrongEntry) -> Example:
    numbers = [Markup("{} = {}").format(_typeset(tex(term)), value) for term, value in pattern.numbers(entry)]
    variant = entry.work.variant
    key = variant.printed(entry.blank, variant.values[entry.blank.name]).by_eye
    return Example(entry.student, entry.blank.label, numbers, entry.mark.typed, key)
