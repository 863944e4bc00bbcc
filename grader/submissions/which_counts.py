"""Which of a student's submissions counts: the latest, unless replacing an earlier one with it needs a person."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayesquiz.grader.notices import with_steps
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.arrivals import Arrival, in_order
from bayesquiz.grader.submissions.attribution import Attributed, Outcomes
from bayesquiz.grader.submissions.deadlines import Deadline
from bayesquiz.grader.submissions.model import Judge, Submission
from bayesquiz.grader.submissions.versions import Version
from bayesquiz.grader.typed import is_blank

_MOST_RIVALS = 8
_REMEDY = "Under read_as, put count to mark this one, combine to fill its gaps from earlier work, or ignore"
_WHOSE = (
    "If this one is a classmate's, put their id under read_as; "
    "otherwise put count to mark it, or ignore to leave it out"
)


class _Rival(NamedTuple):
    """An earlier version that is still in the running, and the submission that could not simply replace it."""

    version: Version
    challenger: Arrival
    doubt: str
    """Empty if the better score settles it, as between late work and work on time."""


def choose(
    student: Student, own: Sequence[Attributed], deadline: Deadline, judge: Judge
) -> tuple[Submission | None, Outcomes]:
    """Make one submission of a student's candidates. While a person has to choose, it is the one that scores best."""
    if not own:
        return None, []
    first, *later = arrivals = in_order(own, deadline)
    latest = Version(student, judge, {}).then(first)
    rivals: list[_Rival] = []
    for new in later:
        if not _adds_nothing(latest, new):
            latest, rivals = latest.then(new), _rivals_after(new, latest, rivals, deadline)
    standing = _best([latest, *(each.version for each in rivals)], is_doubted=any(each.doubt for each in rivals))
    doubts = _for_review(latest, rivals)
    outcomes = [_outcome(each, standing, doubts.get(each.candidate.source, "")) for each in arrivals]
    return standing.submission, [outcome for each in outcomes for outcome in each]


def _for_review(latest: Version, rivals: Sequence[_Rival]) -> dict[str, str]:
    """By source, why a person must look. Each rivalry is put once, at the later submission."""
    # A time that is in doubt matters in every version that could come out best.
    versions = (latest, *(each.version for each in rivals))
    doubts = {part.candidate.source: part.doubt for version in versions for part in version.parts}
    for version, challenger, doubt in rivals:
        if doubt and version.is_other_sheet(challenger):
            # Either could be the one with the mistyped id.
            doubts |= {each.candidate.source: _other_sheet_than(challenger.candidate.source) for each in version.parts}
            doubts[challenger.candidate.source] = _other_sheet_than(version.submission.source)
        elif doubt:
            doubts[challenger.candidate.source] = with_steps(doubt, _REMEDY)
    return doubts


def _other_sheet_than(source: str) -> str:
    return with_steps(f"answers another sheet than {source}, under the same id", _WHOSE)


def _best(versions: Sequence[Version], *, is_doubted: bool) -> Version:
    """Unless the student is in review anyway, a version that a marker's points could make the best is shown to one."""
    if len(versions) == 1:
        return versions[0]
    return max(versions, key=lambda each: (each.score[::-1] if is_doubted else each.score, not each.submission.late))


def _adds_nothing(version: Version, new: Arrival) -> bool:
    """A second copy of the same answers matters only if more is known of who sent it, or when."""
    if new.sent.chosen or not version.holds(new):
        return False
    copies = [version.origins[label] for label in new.candidate.answers]
    if any(each.sent.chosen for each in copies):
        return True
    if new.is_attested and not all(each.is_attested for each in copies):
        return False
    if new.lateness:
        # A copy with no time of its own could be the late work, typed out again.
        return all(each.candidate.time or each.is_attested for each in copies)
    return all(_knows_as_much(each, new) for each in copies)


def _knows_as_much(copy: Arrival, new: Arrival) -> bool:
    return bool(copy.candidate.time or not new.candidate.time) and (copy.sent.vouched or not new.sent.vouched)


def _rivals_after(new: Arrival, latest: Version, rivals: Sequence[_Rival], deadline: Deadline) -> list[_Rival]:
    """The versions that are in the running, besides the latest, once a new submission has come."""
    newest = latest.then(new)
    kept = []
    for old, challenger, doubt in (_Rival(latest, new, ""), *rivals):
        updated = newest if old is latest else old.then(new)
        if cause := next(_doubts(old, new, updated, deadline), ""):
            kept.append(_Rival(old, new, cause))
        elif new.lateness and deadline.rule and not new.sent.chosen:
            kept.append(_Rival(old, challenger, doubt))
        # What the new one does not speak for is as much in question as it was.
        if updated.origins != newest.origins:
            kept.append(_Rival(updated, challenger, doubt))
    if len(kept) > _MOST_RIVALS:
        kept.sort(key=lambda each: (each.version.score, bool(each.doubt)), reverse=True)
        kept = [*kept[: _MOST_RIVALS - 1], max(kept[_MOST_RIVALS - 1 :], key=lambda each: bool(each.doubt))]
    return kept


def _doubts(old: Version, new: Arrival, updated: Version, deadline: Deadline) -> Iterator[str]:
    """Each reason why a person must agree before `new` turns `old` into `updated`."""
    replaced = old.origins if old.is_other_sheet(new) else old.replaced_by(new)
    earlier = " and ".join(sorted({each.candidate.source for each in replaced.values()})[:3]) or old.submission.source
    if not new.sent.chosen:
        yield from _broken_rules(old, new, updated, deadline, earlier)
    elif any(each.sent.chosen and not each.is_before(new) for each in replaced.values()):
        yield f"differs from {earlier}, and decisions say that both count"


def _broken_rules(old: Version, new: Arrival, updated: Version, deadline: Deadline, earlier: str) -> Iterator[str]:
    """`earlier` names what the new submission would replace."""
    replaced = old.replaced_by(new)
    if old.is_other_sheet(new):
        yield f"answers another sheet than {earlier}"
    if any(each.sent.chosen for each in replaced.values()):
        yield f"would replace {earlier}, which a decision says counts"
    if not all(each.is_before(new) for each in replaced.values()):
        how_late = ", or how late it is: counting it takes its earliest time" if new.doubt else ""
        yield f"differs from {earlier}, and no time says for certain which is later{how_late}"
    if emptied := _emptied(old, updated):
        yield f"leaves {', '.join(emptied[:6])}{', ...' * (len(emptied) > 6)} empty, which {earlier} answered"
    if new.lateness and deadline.rule:
        # The better score counts, so late work cannot lower it.
        if old.holds(new) and not old.submission.late:
            yield f"is late, though {earlier} has the same answers and nothing to show that it was"
    elif new.lateness and replaced:
        yield f"is late, differs from {earlier}, and the quiz has no late rule"
    elif not _is_vouched_for(new, old) and updated.score.could_be_below(old.score):
        yield f"scores less than {earlier}, and no course system or form vouches for who sent it"


def _emptied(old: Version, updated: Version) -> list[str]:
    now = updated.answers
    return [
        label
        for label, entry in old.answers.items()
        if label in now and is_blank(now[label].typed) and not is_blank(entry.typed)
    ]


def _is_vouched_for(new: Arrival, old: Version) -> bool:
    """An account that the roster does not know can replace only what it sent itself."""
    account = new.sent.unknown_account
    return new.sent.vouched and (not account or all(each.sent.unknown_account == account for each in old.parts))


def _outcome(arrival: Arrival, standing: Version, doubt: str) -> Outcomes:
    sent, counted = arrival.sent, standing.submission.source
    stands = any(each is arrival for each in standing.parts)
    if doubt:
        return sent.for_review(doubt, "counted" if stands else "review")
    if stands:
        is_draft = bool(sent.candidate.lms and sent.candidate.lms.is_draft)
        decided = "marked by hand" if sent.candidate.is_by_hand else "assigned by a decision"
        notes = {decided: sent.assigned, "late": arrival.lateness, "a draft": is_draft}
        return sent.settled("counted", "; ".join(note for note, applies in notes.items() if applies))
    if standing.holds(arrival):
        return sent.settled("duplicate", f"the same answers as {counted}")
    return sent.settled("superseded", f"{'late; ' * bool(arrival.lateness)}{counted} counts instead")
