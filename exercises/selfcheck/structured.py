"""What a page holds in order to check an answer that is more than one number or one option."""

from collections.abc import Callable, Iterator

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import as_rational
from bayesquiz.grader.formulas import Value
from bayesquiz.grader.keys.bands import Band, blank_bands, mistake_spans
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.items import item_bands, item_mistakes
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.tolerance import around
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Compound, Structured

Outcome = Callable[[Band], list[object]]
"""A band's verdict, its credit and the place of its feedback."""


def listed(band: Band, outcome: Outcome) -> list[object]:
    """Its outcome, value, low, high and whether it takes only fractions.

    Where there is a value, the ends are measured from it: they are then much the same in every band, and pack well.
    """
    origin = band.value if isinstance(band.value, Q) else 0
    ends = (end if end is None else end - origin for end in (band.low, band.high))
    return [*outcome(band), band.value, *ends, band.fraction_only]


def _bare_outcome(band: Band) -> list[object]:
    return [band.verdict, float(band.credit), None]


def structured_checks(kind: Structured, node: Node, variant: Variant, outcome: Outcome) -> dict[str, object]:
    """Its `kind` and its `targets`, each an outcome and a value. Or for a compound answer its `forms`, each with
    the bands of its `items` and its `mistakes`: an outcome, and the bands that each item must be in.
    """
    # The node's own kind has learnt from the key's formula.
    if isinstance(node.blank.kind, Structured):
        kind = node.blank.kind
    if not isinstance(kind, Compound):
        options, bands = variant.options.get(node.blank.name, ()), blank_bands(node, variant.key, Credits())
        return {
            "kind": kind.name,
            "targets": [[*outcome(band), kind.for_script(band.value, options)] for band in bands],
        }
    forms = {}
    for form, count in dict(_forms(kind, node, variant)).items():
        items = item_bands(node, variant.key, Credits(), None, form)
        mistakes = item_mistakes(node, variant.key, Credits(), None, form, count)
        forms[form] = {
            "items": [[listed(band, outcome) for band in bands] for bands in items],
            "mistakes": [
                [
                    *outcome(band),
                    [[listed(Band.over(span, "mistake", Q(0)), _bare_outcome) for span in each] for each in spans],
                ]
                for band, spans, _ in mistakes
            ],
        }
    misfit = kind.misfit(variant.values[node.blank.name])
    return {"kind": kind.name, "forms": forms, "misfit": misfit, "names": kind.names}


def carried_checks(kind: Structured, node: Node, variant: Variant, value: Value) -> dict[str, object]:
    """The same with no mistakes, and with the value that follows from a reader's own work in place of the key."""
    if not isinstance(kind, Compound):
        target = kind.for_script(value, variant.options.get(node.blank.name, ()))
        return {"kind": kind.name, "targets": [["right", 1, None, target]]}

    def bands(number: Q | float) -> list[list[object]]:
        span = around(as_rational(number), kind.item, variant.graph.scheme.digits)
        return [listed(Band.over(span, "right", Q(1)), _bare_outcome)]

    forms = {form: {"items": list(map(bands, kind.items(value, form) or ()))} for form in kind.forms(value)}
    return {"kind": kind.name, "forms": forms, "names": kind.names}


def _forms(kind: Compound, node: Node, variant: Variant) -> Iterator[tuple[str, int]]:
    """Those of the key and of its mistakes, each with the number of its items."""
    values: list[Value] = [variant.values[node.blank.name]]
    values += (span.value for _, span in mistake_spans(node, variant.key))
    for value in values:
        for form in kind.forms(value):
            yield form, len(kind.items(value, form) or ())
