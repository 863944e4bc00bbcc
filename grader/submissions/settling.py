"""For each student, the submission that counts and what became of everything else that they sent."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions import set_aside, which_counts
from bayesquiz.grader.submissions.attribution import Attributed, Outcomes
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.deadlines import Deadline, Deadlines
from bayesquiz.grader.submissions.model import (
    Judge,
    Receipt,
    Score,
    Submission,
)


def settle_class(
    attributed: Sequence[Attributed], deadlines: Deadlines, judge: Judge, memo: Memo
) -> tuple[dict[str, Submission], Outcomes]:
    """The submission that counts for each student, and what became of every candidate."""
    counted, outcomes = {}, []
    students: dict[str, Student] = {}
    by_student = defaultdict(list)
    for each in attributed:
        if each.student:
            students.setdefault(each.student.id, each.student)
            by_student[each.student.id].append(each)
        else:
            outcomes += set_aside.outcomes([each], None)
    for student_id, student in sorted(students.items()):
        inputs = student, by_student[student_id], deadlines.of(student)
        # Decisions about marks matter here only through the scores that were compared.
        settled = memo.recall(
            ("settled", student_id),
            inputs,
            partial(_settle, *inputs, judge),
            holds=lambda last: all(judge.score(each) == score for each, score in last.scores),
        )
        outcomes += settled.outcomes
        if settled.submission:
            counted[student_id] = settled.submission
    return counted, outcomes


class _Settled(NamedTuple):
    submission: Submission | None
    outcomes: Outcomes
    scores: list[tuple[Submission, Score]]
    """Those that had to be compared."""


class _ScoreKeeper(Judge):
    """Keeps the scores that another judge was asked for."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self.scores: list[tuple[Submission, Score]] = []

    def score(self, submission: Submission) -> Score:
        self.scores.append((submission, score := self._judge.score(submission)))
        return score


def _settle(student: Student, sent: Sequence[Attributed], deadline: Deadline, judge: Judge) -> _Settled:
    own, keeper = set_aside.doubt_unknown_accounts(sent), _ScoreKeeper(judge)
    submission, chosen = which_counts.choose(student, [each for each in own if each.can_count], deadline, keeper)
    outcomes = chosen + set_aside.outcomes(own, submission)
    if submission:
        marked = {each.source for each in chosen if isinstance(each, Receipt) and each.outcome == "counted"}
        submission = _for_feedback(submission, [each.candidate for each in own if not each.candidate.is_copy], marked)
    return _Settled(submission, outcomes, keeper.scores)


def _for_feedback(submission: Submission, own: Sequence[Candidate], marked: set[str]) -> Submission:
    """With what else the student sent, and the way back: that of the answers, or else that of any file of theirs."""
    others = [each for each in own if each.source not in marked]
    named = tuple((each.source, each.time) for each in others if each.answers or each.kind == "fault")
    uploads = [each.lms for each in (*(each for each in own if each.source in marked), *others) if each.lms]
    lms = min(
        uploads, key=lambda each: (not each.return_as, not each.return_as.endswith((".html", ".txt"))), default=None
    )
    return replace(submission, others=named, origin=lms.system if lms else None, return_as=lms.return_as if lms else "")
