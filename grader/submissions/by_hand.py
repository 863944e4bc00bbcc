"""A file whose answers or points a marker has typed out, such as a photograph."""

from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.model import Assignment


def as_typed_out(candidate: Candidate, decision: Assignment) -> Candidate:
    """It keeps its time and its way back to the student. As a fault, it counts only for whom it is assigned to."""
    sender = candidate.sender._replace(sheet_owner=decision.copy, ids=())
    typed = candidate._replace(answers=decision.answers, sender=sender, fingerprint=None, is_by_hand=True)
    return typed.with_kind("fault", "was marked by hand")
