"""Every check, on one exercise."""

from dataclasses import replace

from bayesquiz.exercises.audit import draws, guessing, keys, mistakes, names, prose
from bayesquiz.exercises.audit.findings import Audit, Finding
from bayesquiz.exercises.audit.survey import Survey, share, unpinned
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.draws.fairness import Standard, drawn_text
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.errors import InputError


def audit(exercise: Exercise, name: str) -> Audit:
    survey, dealer = _surveyed(exercise)
    wording = list(prose.faulty_prose(survey))
    found = [*draws.undefined(survey), *draws.clashing(survey), *wording]
    if not (found or (dealer and survey.kept)):
        found.append(draws.undrawable(survey))
    if survey.kept:
        found += [*keys.endless_decimals(survey), *keys.ugly_keys(survey), *keys.wide_bands(survey)]
        found += names.hidden(survey)
    if survey.kept and not wording:
        # These write the question out, or deal it.
        found += [*prose.ugly_givens(survey), *_for_lack_of_variety(survey, dealer)]
    found += names.unused(exercise, drawn_text(exercise, (survey.kept or survey.draws)[0].variant.values))
    return Audit(
        name,
        sorted(dict.fromkeys(found), key=lambda finding: (not finding.is_fault, finding.line or 0)),
        survey.count(),
        share(survey.kept, survey.draws),
        draws.rejections(survey),
        names.carries(exercise),
    )


def _surveyed(exercise: Exercise) -> tuple[Survey, Dealer | None]:
    """At the standard that `make` would use. There is no dealer if `make` would refuse the exercise."""
    try:
        dealer = Dealer(exercise, "check")
    except InputError:
        return Survey(exercise, Standard.USABLE if exercise.pinned else Standard.PREFERRED, is_refused=True), None
    return Survey(exercise, dealer.standard), dealer


def _monotony(survey: Survey, dealer: Dealer | None) -> list[Finding]:
    if not survey.kept:
        return []
    ranks = guessing.predictable_ranks(dealer) if dealer else ()
    return [*mistakes.unreachable(survey), *guessing.guessable(survey), *ranks]


def _for_lack_of_variety(survey: Survey, dealer: Dealer | None) -> list[Finding]:
    """Pinning is meant to take variety away, so these are faults only if the exercise has them without its pins."""
    exercise = survey.exercise
    found = _monotony(survey, dealer)
    if not (found and exercise.pinned):
        return found
    own = {(finding.kind, finding.line) for finding in _monotony(*_surveyed(unpinned(exercise)))}
    return [
        replace(finding, is_fault=is_own)
        for finding in found
        if (is_own := (finding.kind, finding.line) in own) or len(survey.kept) > 1
    ]
