"""Why draws are thrown away, and when that is a fault."""

from collections import Counter
from collections.abc import Iterator

from bayesquiz.exercises.audit.findings import Finding, finding, percent
from bayesquiz.exercises.audit.survey import Draw, Survey, grouped, share
from bayesquiz.exercises.fairness import Rejection, Standard

_CLASHES_TRIED = 200


def _rejected(survey: Survey) -> list[tuple[Rejection, list[Draw]]]:
    """Grouped by the part at fault, since a cause may quote the numbers and a column has several cells."""
    groups = grouped(
        survey.draws, lambda draw: (why := draw.rejection) and (why.kind, why.step.partition("[")[0], why.mistake)
    )
    return [(draws[0].rejection, draws) for _, draws in groups if draws[0].rejection]


def rejections(survey: Survey) -> list[tuple[str, float]]:
    def reason(why: Rejection) -> str:
        if why.kind in ("condition", "clash"):
            return " ".join(why.cause.split())
        return survey.exercise.template.source.error(survey.exercise.place(why.step), why.cause).cause

    return [(reason(why), share(draws, survey.draws)) for why, draws in _rejected(survey)]


def undefined(survey: Survey) -> Iterator[Finding]:
    """Such a draw is never handed out, but only the author can say whether the formula or the draw is wrong."""
    exercise = survey.exercise
    conditions = exercise.outline.conditions
    tested = conditions["require"] + (conditions["prefer"] if survey.standard is Standard.PREFERRED else [])
    for why, draws in _rejected(survey):
        # A condition that was never reached, or that had no value itself, let nothing through.
        passed = [draw for draw in draws if all(name in draw.variant.values for name in tested)]
        if why.kind == "undefined" and passed and why.step not in exercise.graph.draws:
            first = passed[0].rejection or why
            cause = (
                f"{first.cause}, in {percent(share(passed, survey.draws))} of draws; "
                "mend the formula, or rule these values out under `require`"
            )
            yield finding("undefined", exercise, first.step, cause, passed[0].variant)


def clashing(survey: Survey) -> Iterator[Finding]:
    """Where no draw is fair: the mistakes that are always too close to the key, or else the one that is most often."""
    if survey.kept and survey.standard is not Standard.USABLE:
        return
    exercise = survey.exercise
    draws = [draw for draw in survey.draws if not draw.rejection or draw.rejection.kind == "clash"][:_CLASHES_TRIED]
    clashes = [list(survey.examiner.clashes(draw.variant)) for draw in draws]
    counts = Counter(clash for found in clashes for clash in found)
    always = [clash for clash, count in counts.items() if count == len(draws)]
    remedy = "change the pinned values" if exercise.pinned else "change its formula or the draws"
    for clash in always or [clash for clash, _ in counts.most_common(1)]:
        variant = next(draw.variant for draw, found in zip(draws, clashes, strict=True) if clash in found)
        when = "in every draw" if always else "in many draws, and no draw is free of such a clash"
        cause = f"{clash.cause} {when}; {remedy}, ask for more digits or remove the mistake"
        yield finding("mistake", exercise, clash.step, cause, variant, clash.mistake)


def undrawable(survey: Survey) -> Finding:
    """For an exercise whose usable draws are too rare for `make` to find."""
    why, draws = _rejected(survey)[0]
    remedy = "loosen it or widen the draws" if why.kind == "condition" else "mend the formula or the draws"
    cause = (
        f"{'too few draws' if survey.kept else 'no draw'} can be used: in {percent(share(draws, survey.draws))}, "
        f"{why.cause}; {'change the pinned values' if survey.exercise.pinned else remedy}"
    )
    return finding("undrawable", survey.exercise, why.step, cause, draws[0].variant, why.mistake)
