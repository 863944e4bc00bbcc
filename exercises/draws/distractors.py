"""The options that one student sees: a choice's own, or a numeric part's key among its named mistakes."""

from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from bayesquiz.grader.keys.bands import clashes, mistake_spans
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Option
from bayesquiz.grader.kinds.stand_ins import WithStandIns


def _text(value: Q, node: Node, variant: Variant) -> str:
    """All options take the same form, so that a neat fraction cannot give the key away."""
    if not node.blank.kind.is_rounded:
        return as_text(show_value(value))
    return decimal_text(value, variant.graph.scheme.digits).replace("-", "−")


def distractors(variant: Variant, node: Node) -> list[Option]:
    """The named mistakes that can stand beside the key."""
    key = variant.key.span(node.blank.name)
    found = {
        _text(span.number, node, variant): span.value
        for _, span in mistake_spans(node, variant.key)
        if node.blank.kind.in_range(span.value) and not clashes(key, span)
    }
    return [Option(*pair) for pair in found.items()]


def wrong_options(node: Node) -> int:
    """Some mistakes are left out each time, or the key would often be the middle number."""
    return 3 if len(node.mistakes) >= 5 else min(2, len(node.mistakes))


def deal_options(exercise: Exercise, variant: Variant, chance: Chance) -> int:
    """Give the variant its options. Returns how far they miss the ranks by size that were drawn for the keys."""
    missed = 0
    # Ranks are drawn before anything that depends on the variant, so that they stay put while it is redrawn.
    ranks = {name: chance.below(wrong_options(exercise.graph.nodes[name]) + 1) for name in sorted(exercise.choices)}
    for name, node in exercise.graph.nodes.items():
        if node.blank.kind.has_options:
            options = [Option(text, option) for option, text in exercise.wording.option_texts(variant, name).items()]
        elif name in ranks:
            options, miss = _around_key(variant, node, ranks[name], chance)
            missed += miss
        else:
            if isinstance(node.blank.kind, WithStandIns):
                variant.options[name] = node.blank.kind.stand_ins(name, variant.values[name])
            continue
        if name in ranks or exercise.shuffles(name):
            options = chance.sample(options, len(options))
        variant.options[name] = tuple(options)
    return missed


def _around_key(variant: Variant, node: Node, rank: int, chance: Chance) -> tuple[list[Option], int]:
    key = variant.key.span(node.blank.name).number
    wrong = distractors(variant, node)
    below, above = (
        [option for option in wrong if Q(option.value) < key],
        [option for option in wrong if Q(option.value) > key],
    )
    wanted = min(wrong_options(node), len(wrong))
    possible = range(max(0, wanted - len(above)), min(wanted, len(below)) + 1)
    lower = rank if rank in possible else possible[chance.below(len(possible))]
    options = [
        Option(_text(key, node, variant), key),
        *chance.sample(below, lower),
        *chance.sample(above, wanted - lower),
    ]
    return options, (lower != rank) + wrong_options(node) - wanted
