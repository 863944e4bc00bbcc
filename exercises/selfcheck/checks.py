"""What a page holds in order to check answers: each blank's bands, as the grader lists them, and their feedback."""

from collections.abc import Callable, Iterator
from functools import partial

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.model.wording import Wording
from bayesquiz.exercises.selfcheck.structured import listed, structured_checks
from bayesquiz.exercises.selfcheck.two_figures import short_bands
from bayesquiz.grader.core.rounding import as_rational, decimal_text
from bayesquiz.grader.keys.bands import Band, blank_bands, mistake_spans, option_band
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box, Structured
from bayesquiz.grader.kinds.choice import lettered

_CREDITS = Credits()
_OR = " <strong>Or:</strong> "
"""Between the feedback of mistakes that give one value."""


def checks(
    wording: Wording, variant: Variant, write: Callable[[Passage], str], *, takes_two_figures: bool = False
) -> dict[str, object]:
    """For each label: its `bands`, or for a choice the outcome of each of its `options`.

    An outcome is [verdict, credit, mistake], where a mistake is an index into `feedback`, and into `mistakes` for its
    names. A band is an outcome followed by its value, low, high and whether it takes only fractions. Beside the bands
    are the `key` and, where two figures will do, `short`: the `key` to three, and `answers`, each an outcome and value.
    """
    feedback: dict[tuple[str, tuple[str, ...]], int] = {}

    def place(blank: Blank, mistakes: tuple[str, ...]) -> int | None:
        passages = [wording.feedback(variant, blank, name) for name in mistakes if name]
        words = _OR.join(dict.fromkeys(write(passage) for passage in passages if passage))
        return feedback.setdefault((words, tuple(filter(None, mistakes))), len(feedback)) if words else None

    def outcome(blank: Blank, band: Band) -> list[object]:
        return [band.verdict, float(band.credit), place(blank, band.mistakes)]

    def typed(blank: Blank, bands: list[Band]) -> dict[str, object]:
        key = as_rational(variant.values[blank.name])
        held: dict[str, object] = {
            "key": key,
            "bands": [listed(band, partial(outcome, blank)) for band in bands],
        }
        if takes_two_figures and blank.kind.is_rounded:
            answers = [[*outcome(blank, band), band.value] for band in short_bands(key, blank.kind, bands)]
            held["short"] = {"key": decimal_text(key, variant.graph.scheme.digits), "answers": answers}
        return held

    blanks: dict[str, object] = {}
    for name, node in variant.graph.nodes.items():
        blank = node.blank
        if blank.kind.box is Box.WRITING or node.condition:
            continue
        if isinstance(blank.kind, Structured):
            blanks[blank.label] = structured_checks(blank.kind, node, variant, partial(outcome, blank))
            continue
        bands = blank_bands(node, variant.key, _CREDITS)
        if options := variant.options.get(name):
            blanks[blank.label] = {
                "options": {
                    lettered(at, option): outcome(blank, option_band(bands, option))
                    for at, option in enumerate(options)
                }
            }
        else:
            blanks[blank.label] = typed(blank, bands)
    return {
        "blanks": blanks,
        "feedback": [words for words, _ in feedback],
        "mistakes": [names for _, names in feedback],
    }


def hidden_mistakes(variant: Variant) -> Iterator[tuple[str, str]]:
    """The label and name of each mistake whose value is not the key, but lies in the key's band."""
    for name, node in variant.graph.nodes.items():
        # A column's mistake still shows in its other cells.
        for mistake, span in mistake_spans(node, variant.key) if node.blank.part == name else ():
            key = variant.key.span(name)
            if span.value != key.value and key.holds(span.value):
                yield node.blank.label, mistake.name
