"""Which of a set's exercises a submission is marked on, and what it holds for any other."""

from collections.abc import Mapping

from bayesquiz.grader.record import Record, Sheet
from bayesquiz.grader.submissions.model import Submission, points_label
from bayesquiz.grader.typed import is_blank

_MOST_QUOTED = 12


class OwnExercises:
    """A sheet may have only some of its set's exercises, and a course system draws each from any sheet."""

    def __init__(self, record: Record) -> None:
        self.sheets = {sheet.owner: sheet for sheet in record.sheets}
        self.labels = [
            (*(blank.label for blank in exercise.scheme.blanks), points_label(at + 1))
            for at, exercise in enumerate(record.exercises)
        ]
        """For each exercise: those of its blanks, and of the whole."""
        self._rivals = {at: group for group in record.alternatives for at in group}

    def of(self, submission: Submission) -> dict[int, Sheet]:
        """By each exercise's index, the sheet whose numbers were answered."""
        typed = submission.answers
        drawn_from = [
            next((entry.sheet_owner for label in labels if (entry := typed.get(label)) and entry.sheet_owner), "")
            for labels in self.labels
        ]
        own = {}
        for at, owner in enumerate(drawn_from):
            sheet = self.sheets[owner or submission.sheet_owner]
            drawn = next((rival for rival in self._rivals.get(at, ()) if drawn_from[rival]), at)
            if sheet.variants[at] is not None and drawn == at:
                own[at] = sheet
        return own

    def strays(self, submission: Submission, own: Mapping[int, object]) -> str:
        """Its entries under the labels of other exercises, quoted for a person; empty if there are none."""
        found = [
            f"{label}: {entry.typed[:40]}"
            for at, labels in enumerate(self.labels)
            if at not in own
            for label in labels
            if (entry := submission.answers.get(label)) and not is_blank(entry.typed)
        ]
        return "; ".join(found[:_MOST_QUOTED]) + "; and more" * (len(found) > _MOST_QUOTED)
