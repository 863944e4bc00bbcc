"""Templates written inside tests, and students who work through them in a stated way."""

from decimal import ROUND_HALF_UP, Context, Decimal
from textwrap import dedent

from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.kinds import Compound
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.submissions.model import Entry


def exercise_from(folder, text, **use):
    path = folder / "template.yaml"
    path.write_text(dedent(text).lstrip("\n"), "utf-8")
    return Exercise.alone(load_template(path), **use)


def deal(exercise, count=1):
    dealer = Dealer(exercise, "test")
    return [dealer.deal(str(student)) for student in range(count)]


def mark(variant, typed, credits=None):
    """Marks by part name, for answers by part name."""
    labels = {blank.name: blank.label for blank in variant.graph.scheme.blanks}
    entries = {labels[name]: text if isinstance(text, Entry) else Entry(text) for name, text in typed.items()}
    return {each.blank.name: each for each in mark_exercise(variant, entries, credits or Credits())}


def verdicts(variant, **typed):
    return [each.verdict for each in mark(variant, typed).values()]


def to_figures(value, figures, rounding=ROUND_HALF_UP):
    """By the decimal module, which shares nothing with the grader's rounding."""
    value = Q(value)
    return format(Context(figures, rounding).divide(Decimal(value.numerator), Decimal(value.denominator)), "f")


def structured_text(kind, value, write=None):
    """Its numbers are written by `write`, unless they are whole. A formula is written in full."""
    if not (write and isinstance(kind, Compound)):
        return kind.key(value, 10).exact
    return kind.write(value, (str(each) if each == int(each) else write(each) for each in kind.own_items(value)))


def kind_value(kind, text):
    [(value, _)] = kind.read(text)
    return value


def work_through(variant, write=None, slips=None):
    """The answers of a student who works each blank from what they wrote before.

    `write` turns a value into what they put down, and `slips` replaces the values of some blanks.
    """
    own = {}
    typed = {}
    for name, node in variant.graph.nodes.items():
        if node.blank.kind.name == "text":
            continue
        values = variant.graph.values({step: variant.values[step] for step in variant.graph.printed} | own)
        value = slips[name] if slips and name in slips else node.key.run(values)
        if node.blank.kind.name == "choice":
            own[name] = value
            typed[name] = letter([option.value for option in variant.options[name]].index(value))
        elif not node.blank.kind.is_scalar:
            typed[name] = structured_text(node.blank.kind, value, write)
            own[name] = kind_value(node.blank.kind, typed[name])
        else:
            exact = to_figures(value, 12) if isinstance(value, float) else str(value)
            typed[name] = write(value) if write and node.blank.kind.name != "exact" else exact
            own[name] = Q(typed[name])
    return typed
