"""Why draws are thrown away, and when that is a fault."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from bayesquiz.exercises.audit.findings import Finding, finding, percent, with_remedy
from bayesquiz.exercises.audit.prose import is_bad_maths
from bayesquiz.exercises.audit.survey import Draw, Survey, grouped, share
from bayesquiz.exercises.draws.fairness import Rejection, Standard, drawn_text
from bayesquiz.grader.keys.scheme import part_of
from bayesquiz.grader.keys.variant import Variant

_CLASHES_TRIED = 200


def _rejected(draws: list[Draw]) -> list[tuple[Rejection, list[Draw]]]:
    """Grouped by the part at fault, since a cause may quote the numbers and a column has several cells."""
    groups = grouped(draws, lambda draw: (why := draw.rejection) and (why.kind, part_of(why.step), why.mistake))
    return [(group[0].rejection, group) for _, group in groups if group[0].rejection]


def rejections(survey: Survey) -> list[tuple[str, float]]:
    def reason(why: Rejection) -> str:
        if why.kind in ("condition", "clash", "prose"):
            return " ".join(why.cause.split())
        return survey.exercise.template.source.error(survey.exercise.place(why.step), why.cause).cause

    return [(reason(why), share(draws, survey.draws)) for why, draws in _rejected(survey.draws)]


def _let_through(survey: Survey) -> list[Draw]:
    """The draws that meet the conditions. One that was never reached, or had no value itself, lets nothing through."""
    conditions = survey.exercise.builder.conditions
    tested = conditions["require"] + (conditions["prefer"] if survey.standard is Standard.PREFERRED else [])
    needed = {*survey.exercise.graph.draws, *tested}
    return [
        draw
        for draw in survey.draws + survey.edges
        if needed <= draw.variant.values.keys()
        and not (draw.rejection and (draw.rejection.kind == "condition" or draw.rejection.step in needed))
    ]


def undefined(survey: Survey) -> Iterator[Finding]:
    """Such a draw is never handed out, but only the author can say whether the formula or the draw is wrong."""
    exercise, reported = survey.exercise, set()
    for why, draws in _rejected(_let_through(survey)):
        if why.kind == "undefined":
            reported.add(exercise.template.source.error(exercise.place(why.step), "").line)
            often = share(draws, survey.draws)
            remedy = "mend the formula" + ", or rule these values out under `require`" * bool(survey.kept)
            cause = with_remedy(f"in {percent(often) if often else 'a few'} of the draws, {why.cause}", remedy)
            yield finding("undefined", survey.exercise, why.step, cause, draws[0].variant)
    if not survey.kept:
        # A draw stops at its first failure, which would hide the others.
        values = drawn_text(exercise, survey.draws[0].variant.values)
        for error in exercise.tried_out():
            if error.line not in reported:
                yield Finding.of("maths" if is_bad_maths(error) else "undefined", error, values)


def _with_keys(survey: Survey) -> list[Variant]:
    variants = [draw.variant for draw in _let_through(survey) if draw.weight]
    return [variant for variant in variants[:_CLASHES_TRIED] if not survey.fairness.undefined_key(variant)]


def clashing(survey: Survey) -> Iterator[Finding]:
    """Where no draw is fair: the mistakes that are always too close to the key, or else the one that is most often."""
    if survey.kept and survey.standard is not Standard.USABLE:
        return
    exercise, fairness = survey.exercise, survey.fairness
    variants = _with_keys(survey)
    clashes = [list(fairness.clashes(variant)) for variant in variants]
    counts = Counter(chain.from_iterable(clashes) if all(clashes) else ())
    always = [clash for clash, count in counts.items() if count == len(variants)]
    remedy = "change the pinned values" if exercise.pinned else "change its formula or the draws"
    for clash in always or [clash for clash, _ in counts.most_common(1)]:
        variant = next(variant for variant, found in zip(variants, clashes, strict=True) if clash in found)
        when = "in every draw" if always else "in many draws, and no draw is free of such a clash"
        cause = f"{clash.cause} {when}; {remedy}, ask for more digits or remove the mistake"
        yield finding("mistake", exercise, clash.step, cause, variant, clash.mistake)


def undrawable(survey: Survey) -> Finding:
    """For an exercise whose usable draws are too rare for `make` to find."""
    why, draws = _rejected(survey.draws)[0]
    remedy = "loosen it or widen the draws" if why.kind == "condition" else "mend the formula or the draws"
    usable = "too few draws" if survey.kept else "no draw" if survey.is_complete else "no draw tried"
    cause = with_remedy(
        f"{usable} can be used: in {percent(share(draws, survey.draws))}, {why.cause}",
        "change the pinned values" if survey.exercise.pinned else remedy,
    )
    return finding("undrawable", survey.exercise, why.step, cause, draws[0].variant, why.mistake)
