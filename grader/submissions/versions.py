"""A student's work as it stood after each submission. Tables with different columns add up, blank by blank."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.arrivals import Arrival
from bayesquiz.grader.submissions.model import Entry, Judge, Score, Submission, points_label


@dataclass(frozen=True, eq=False)
class Version:
    """For each label, the submission that its answer comes from."""

    student: Student
    judge: Judge
    origins: Mapping[str, Arrival]

    @cached_property
    def parts(self) -> list[Arrival]:
        by_source = {each.sent.candidate.source: each for each in self.origins.values()}
        return [by_source[source] for source in sorted(by_source)]

    @cached_property
    def answers(self) -> dict[str, Entry]:
        return {label: each.sent.candidate.answers[label] for label, each in self.origins.items()}

    @cached_property
    def sheet_owner(self) -> str:
        """Where a course system drew the numbers, each answer names its own sheet."""
        named = (each.sent.sheet_owner for each in self.parts)
        return next(filter(None, named), "") or next((entry.sheet_owner for entry in self.answers.values()), "")

    @cached_property
    def submission(self) -> Submission:
        lateness = {label: each.lateness for label, each in self.origins.items() if each.lateness}
        source = " + ".join(each.candidate.source for each in self.parts)
        time = max(filter(None, (each.candidate.time for each in self.parts)), default=None)
        return Submission(self.student, self.sheet_owner, source, self.answers, time, bool(lateness), lateness=lateness)

    @cached_property
    def score(self) -> Score:
        return self.judge.score(self.submission)

    def replaced_by(self, new: Arrival) -> dict[str, Arrival]:
        """The labels whose answers a new submission would change, and where those came from."""
        given = new.candidate.answers
        changed = {
            label: each for label, each in self.origins.items() if given.get(label) not in (None, self.answers[label])
        }
        return changed | self._points_outdated_by(new)

    def _points_outdated_by(self, new: Arrival) -> dict[str, Arrival]:
        """Points that a marker gave for an exercise in one file were for that work, and not for new answers to it."""
        if not (by_hand := {label: each for label, each in self.origins.items() if each.candidate.is_by_hand}):
            return {}
        answered = (label for label, entry in new.candidate.answers.items() if entry.typed and label[0].isdigit())
        wholes = {points_label(int(label.rstrip(ascii_lowercase))) for label in answered}
        return {label: each for label, each in by_hand.items() if label in wholes}

    def is_other_sheet(self, new: Arrival) -> bool:
        """Whether the two answer different sheets, or would leave one exercise with answers to two sets of numbers."""
        owners = {each.sent.sheet_owner for each in (*self.parts, new)} - {""}
        owner, merged = min(owners, default=""), {**self.answers, **new.candidate.answers}
        drawn = {(label.rstrip(ascii_lowercase), entry.sheet_owner or owner) for label, entry in merged.items()}
        return len(owners) > 1 or len(drawn) > len(dict(drawn))

    def holds(self, new: Arrival) -> bool:
        """Whether it has all of a submission's answers already."""
        return new.candidate.answers.items() <= self.answers.items() and not self.is_other_sheet(new)

    def then(self, new: Arrival) -> "Version":
        kept = self.origins if self.origins and not self.is_other_sheet(new) else {}
        outdated = self._points_outdated_by(new)
        kept = {label: each for label, each in kept.items() if label not in outdated}
        origins = {**kept, **dict.fromkeys(new.candidate.answers, new)}
        if kept and new.lateness and new.lateness.share and not self.holds(new):
            origins |= {label: each for label, each in kept.items() if _was_in_already(label, each, new)}
        return Version(self.student, self.judge, origins)


def _was_in_already(label: str, earlier: Arrival, late: Arrival) -> bool:
    """An answer is as late as it was when it first came, if as much is known of that time."""
    is_known = bool(earlier.candidate.time) and (earlier.is_attested or not late.is_attested) and not earlier.doubt
    return is_known and late.candidate.answers.get(label) == earlier.candidate.answers[label]
