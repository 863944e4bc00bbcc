"""What a page holds in order to check answers: each blank's bands, as the grader lists them, and their feedback."""

from collections.abc import Callable, Iterator
from functools import partial

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.model.wording import Wording
from bayesquiz.exercises.selfcheck.follow_through import FollowThrough, is_checked
from bayesquiz.exercises.selfcheck.structured import listed, structured_checks
from bayesquiz.exercises.selfcheck.two_figures import short_bands
from bayesquiz.grader.core.rounding import as_rational, decimal_text
from bayesquiz.grader.keys.bands import Band, blank_bands, mistake_spans, option_band
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Structured
from bayesquiz.grader.kinds.choice import lettered

_CREDITS = Credits()


def checks(
    wording: Wording,
    variant: Variant,
    write: Callable[[Passage], str],
    *,
    takes_two_figures: bool = False,
    follow_through: FollowThrough | None = None,
) -> dict[str, object]:
    """For each label: its `bands`, or for a choice the outcome of each of its `options`.

    An outcome is [verdict, credit, mistake], where a mistake is an index into `feedback`, and into `mistakes` for its
    names. A band is as `listed` gives it. Beside the bands are the `key` and, where two figures will do, `short`: the
    `key` to three, and `answers`, each an outcome and its value. `follows` is from `FollowThrough.checks`.
    """
    feedback: dict[tuple[str, tuple[str, ...]], int] = {}

    def outcome(blank: Blank, band: Band) -> list[object]:
        said = wording.explanation(variant, blank, band.mistakes)
        words = write(said) if said else ""
        place = feedback.setdefault((words, band.mistakes), len(feedback)) if words else None
        return [band.verdict, float(band.credit), place]

    blanks: dict[str, object] = {}
    follows = follow_through.checks(variant) if follow_through else {}
    for node in filter(is_checked, variant.graph.nodes.values()):
        held = _lone_checks(node, variant, partial(outcome, node.blank), takes_two_figures=takes_two_figures)
        if node.blank.label in follows:
            held["follows"] = follows[node.blank.label]
        blanks[node.blank.label] = held
    return {
        "blanks": blanks,
        "feedback": [words for words, _ in feedback],
        "mistakes": [names for _, names in feedback],
    }


def _lone_checks(
    node: Node, variant: Variant, outcome: Callable[[Band], list[object]], *, takes_two_figures: bool
) -> dict[str, object]:
    """For a blank whose earlier ones are right."""
    blank = node.blank
    if isinstance(blank.kind, Structured):
        return structured_checks(blank.kind, node, variant, outcome)
    bands = blank_bands(node, variant.key, _CREDITS)
    if options := variant.options.get(blank.name):
        return {"options": {lettered(at, each): outcome(option_band(bands, each)) for at, each in enumerate(options)}}
    key = as_rational(variant.values[blank.name])
    held: dict[str, object] = {"key": key, "bands": [listed(band, outcome) for band in bands]}
    if takes_two_figures and blank.kind.is_rounded:
        answers = [[*outcome(band), band.value] for band in short_bands(key, blank.kind, bands)]
        held["short"] = {"key": decimal_text(key, variant.graph.scheme.digits), "answers": answers}
    return held


def hidden_mistakes(variant: Variant) -> Iterator[tuple[str, str]]:
    """The label and name of each mistake whose value is not the key, but lies in the key's band."""
    for name, node in variant.graph.nodes.items():
        # A column's mistake still shows in its other cells.
        for mistake, span in mistake_spans(node, variant.key) if node.blank.part == name else ():
            key = variant.key.span(name)
            if span.value != key.value and key.holds(span.value):
                yield node.blank.label, mistake.name
