"""Candidates that cannot count: the doubts that a student's other files raise, and which need a person."""

from collections import Counter
from collections.abc import Container, Sequence

from bayesquiz.grader.submissions.attribution import Attributed, Outcomes
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.model import Submission

_OTHER_ACCOUNT = "came from {}, but another account also sent answers for this student"


def doubt_unknown_accounts(own: Sequence[Attributed]) -> Sequence[Attributed]:
    """Keep an account that the roster does not know from replacing what came for a student through another."""
    usable = [each for each in own if each.can_count]
    if all(each.candidate.answers == usable[0].candidate.answers for each in usable):
        return own
    vouched = any(each.has_known_account for each in usable)
    accounts_in = Counter(system for system, _ in {each.unknown_account for each in usable if each.unknown_account})

    def judged(each: Attributed) -> Attributed:
        if (
            each.can_count
            and not each.assigned
            and (unknown := each.unknown_account)
            and (vouched or accounts_in[unknown[0]] > 1)
        ):
            return each._replace(doubt=_OTHER_ACCOUNT.format(unknown[1]))
        return each

    return [judged(each) for each in own]


def outcomes(own: Sequence[Attributed], counted: Submission | None) -> Outcomes:
    """What becomes of those of one student's candidates that cannot count, given the submission that does."""
    batches = {each.candidate.batch for each in own if each.candidate.answers and each.candidate.kind != "ignored"}
    has_files = any(each.candidate.kind not in ("listing", "ignored", "duplicate") or each.assigned for each in own)
    return [each for unused in own if not unused.can_count for each in _outcome(unused, counted, batches, has_files)]


def _outcome(unused: Attributed, counted: Submission | None, batches: Container[str], has_files: bool) -> Outcomes:
    candidate = unused.candidate
    later = counted if counted and _came_before(candidate, counted) else None
    match candidate.kind:
        case "ignored" | "duplicate":
            return unused.settled(candidate.kind, candidate.note)
        case "listing" if has_files:
            return unused.settled("ignored", "the course system's record of who handed in, and when")
        case "listing" if not (candidate.times and unused.student):
            return unused.settled("ignored", "lists no submission to mark")
        case "attachment" if later or candidate.batch in batches:
            return unused.settled("ignored", "holds no answers, but another of the student's files does")
    cause = unused.doubt if candidate.kind == "answers" else candidate.note
    if candidate.kind == "fault" and candidate.answers and unused.doubt and unused.student:
        cause += f". Besides, it {unused.doubt}"
    if later:
        cause += f" ({later.student.id} sent {later.source} later, and that counts)"
    return unused.for_review(cause, holds_student=not later)


def _came_before(candidate: Candidate, counted: Submission) -> bool:
    # The student's clock is trusted here only when nothing better is known.
    latest = max(candidate.times, default=candidate.own_time)
    return bool(latest and counted.time and latest < counted.time)
