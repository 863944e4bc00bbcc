"""Files and rows as items for a marker: whose each is, and which of a student's counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from bayesquiz.commands.reviewing.choices import keeping
from bayesquiz.commands.reviewing.piles import Piles
from bayesquiz.commands.reviewing.saved_rows import FILE, is_typed_out, short_digest
from bayesquiz.commands.reviewing.views import Choice, Item, Received
from bayesquiz.grader.decisions.meanings import problem_cells
from bayesquiz.grader.decisions.model import WAYS_TO_COUNT
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.marking.judging import KeyJudge
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.roster.directory import loose_spelling
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.candidate import File
from bayesquiz.grader.submissions.lms_filenames import lms_upload
from bayesquiz.grader.submissions.model import Problem, Sent, Submission
from bayesquiz.grader.submissions.unpacking import unpack

_MOST_OWNERS = 4
_MOST_SHEETS_TRIED = 30
_WORDS = (*WAYS_TO_COUNT, "ignore")
_FOR_A_PAGE = {
    "missing": (
        Choice("Type its answers from the paper", "count", effect="its blanks are listed for review"),
        Choice("Leave its blanks unanswered", "ignore", effect="they earn nothing"),
    ),
    "rival": (
        Choice("Mark this scan", "count", effect="in place of the other"),
        Choice("Leave this scan out", "ignore"),
    ),
    "foreign": (Choice("Leave them out", "ignore", effect="they are not marked in this set"),),
}


def file_id(source: str) -> str:
    return f"file-{short_digest(source)}"


class Files:
    """The files and rows of one marking."""

    def __init__(self, piles: Piles) -> None:
        self._piles, self._rows, self._inbox = piles, piles.rows, piles.marking.marked.inbox
        self._record = piles.facts.problem_set.record

    @cached_property
    def _sent(self) -> dict[str, Sent]:
        return {each.source: each for each in self._inbox.sent}

    @cached_property
    def waiting(self) -> list[Item]:
        # A file whose decisions disagree is a problem twice, and the later says so.
        problems = {problem.source: problem for problem in self._inbox.problems}
        return [self._item(problem, waits=True) for problem in problems.values()]

    def _item(self, problem: Problem, *, waits: bool) -> Item:
        student, blank, typed = problem_cells(problem)
        rows = self._rows.about((FILE, problem.source))
        said = [row.cells for row in rows]
        owners = {(row.cells.read_as or row.cells.student).casefold() for row in rows if not is_typed_out(row)}
        owners |= {row.cells.student.casefold() for row in rows if is_typed_out(row) and "count" not in owners}
        is_disputed = waits and len(owners) > 1
        return Item(
            file_id(problem.source),
            "disagreement" if is_disputed else "file",
            blank,
            typed,
            students=(student,) if student else (),
            waits=waits,
            version=short_digest(typed, said),
            cause=problem.cause,
        )

    def item(self, item_id: str) -> Item:
        if waiting := next((item for item in self.waiting if item.id == item_id), None):
            return waiting
        for each in self.with_id(item_id):
            return self._item(Problem(each.source, each.student, "", each.content), waits=False)
        for decided in self._rows.decisions.files:
            if file_id(decided.source) == item_id:
                return self._item(Problem(decided.source, "", "", decided.content), waits=False)
        raise InputError("There is no such file or row among the submissions any more.")

    def with_id(self, item_id: str) -> list[Sent]:
        return [each for each in self._inbox.sent if file_id(each.source) == item_id]

    def received(self, sent: Sequence[Sent]) -> list[Received]:
        receipts = {each.source: each[2:] for each in self._inbox.receipts}
        return [
            Received(
                file_id(each.source),
                each.source,
                each.file,
                each.student,
                each.time,
                *receipts.get(each.source, ("review", "")),
                {label: entry.typed for label, entry in each.answers.items()},
                {label: entry.scan for label, entry in each.answers.items() if entry.scan},
            )
            for each in sent
        ]

    def of_student(self, student: str) -> list[Sent]:
        return [each for each in self._inbox.sent if each.student == student and not each.is_listing]

    def beside(self, item: Item) -> list[Sent]:
        """The item's own file or row, and then all else from its student. For a whole table, its rows."""
        source = source_of(item)
        if not (own := self._sent.get(source)):
            return [each for each in self._inbox.sent if each.file == source]
        return [own, *(each for each in self.of_student(own.student) if own.student and each is not own)]

    def student_of(self, item: Item) -> str:
        """Empty unless it is taken for someone's in the class."""
        sent = self._sent.get(source_of(item))
        return sent.student if sent and sent.student in self._rows.results else ""

    def can_change_hands(self, item: Item) -> bool:
        """Whether there is any use in saying whose it is."""
        sent = self._sent.get(source_of(item))
        return not (sent and sent.page_fault in ("missing", "foreign"))

    def is_by_hand(self, item: Item) -> bool:
        return any(map(is_typed_out, self._rows.about((FILE, source_of(item)))))

    def can_be_typed_out(self, item: Item) -> bool:
        """Not a whole table, a scanned paper, or anything whose own answers can count."""
        if not (sent := self._sent.get(source_of(item))) or sent.page_fault:
            return False
        is_paper = sent.answers and sent.source in self._inbox.pages
        return self.is_by_hand(item) or not (sent.can_count or is_paper)

    def choices(self, item: Item) -> Iterator[Choice]:
        sent = self._sent.get(source_of(item))
        if item.kind == "disagreement":
            yield from (keeping(row) for row in self._rows.about((FILE, source_of(item))) if not is_typed_out(row))
            return
        if sent and sent.page_fault:
            yield from _FOR_A_PAGE[sent.page_fault]
            return
        if not sent:
            yield Choice("Mark the table with this set", "count")
        elif not self._is_for_other_numbers(sent):
            yield from self._likely_copies(sent)
            yield from self._ways_to_count(sent)
            for student in self._likely_owners(sent):
                yield Choice(f"It is from {student.name_and_id}", student.id, effect=self._evidence(sent, student))
        yield Choice("Leave it out", "ignore", effect="nothing in it is marked")

    def _is_for_other_numbers(self, sent: Sent) -> bool:
        """Such as a sheet from before a reissue: marking it with this set's keys is never the likely choice."""
        return sent.fingerprint is not None and all(
            each.fingerprint != sent.fingerprint for each in self._record.sheets
        )

    def _likely_copies(self, sent: Sent) -> Iterator[Choice]:
        """For answers that give no code, or one that they do not fit."""
        result = self._rows.results.get(sent.student)
        if sent.can_count or sent.fingerprint or not (result and sent.answers):
            return
        typed = Submission(result.student, sent.sheet_owner, sent.source, sent.answers)
        if sent.sheet_owner:
            codes = list(filter(None, [self._judge.other_copy(typed)]))
        else:
            codes = [sheet.owner for sheet in self._record.sheets if sheet.coded][:_MOST_SHEETS_TRIED]
        scores = {code: self._judge.score(replace(typed, sheet_owner=code)).certain for code in codes}
        for code in sorted(scores, key=scores.__getitem__, reverse=True)[:2]:
            yield Choice(f"Mark it against copy {code}", code, effect=f"there it earns {score_text(scores[code])}")

    def _ways_to_count(self, sent: Sent) -> Iterator[Choice]:
        if not (sent.answers and sent.sheet_owner and (result := self._rows.results.get(sent.student))):
            return
        alone = Submission(result.student, sent.sheet_owner, sent.source, sent.answers)
        score = score_text(self._judge.score(alone).certain)
        yield Choice(f"Count it for {result.student.name_and_id}", "count", effect=f"alone, it earns {score} so far")
        if sent.has_several_times:
            yield Choice("Count it, as of the latest time at which it could have come", "count late")
        others = (each for each in self.of_student(sent.student) if each.can_count and each is not sent)
        if any(each.sheet_owner == sent.sheet_owner for each in others):
            yield Choice("Count it, and fill its gaps from their earlier work", "combine")

    def _likely_owners(self, sent: Sent) -> list[Student]:
        """Those whom it names, and then missing students whose keys, ids or names are nearest."""
        if sent.can_count or (sent.student and not sent.answers):
            return []
        claims = [claim[:100] for claim in sent.claims if claim]
        # The account that it came through is the surest sign.
        named = [student for claim in (sent.student, *claims) if (student := self._rows.directory.find(claim))]
        likely = {each.id: each for each in named + self._best_fitting(sent) + self._nearest_missing(claims[:4])}
        likely.pop(self._already_offered(sent), None)
        return list(likely.values())[:_MOST_OWNERS]

    def _already_offered(self, sent: Sent) -> str:
        """Its own student, unless giving it to them would find it a sheet."""
        has_own_sheet = any(sheet.owner == sent.student for sheet in self._record.sheets)
        return sent.student if sent.sheet_owner or not has_own_sheet else ""

    @cached_property
    def _missing(self) -> list[Student]:
        return [result.student for result in self._rows.results.values() if not result.submission]

    def _best_fitting(self, sent: Sent) -> list[Student]:
        """The missing student on whose sheet it earns more than on any other's, unless there are too many to try."""
        owners = {sheet.owner for sheet in self._record.sheets}
        tried = [student for student in self._missing if student.id in owners]
        if sent.fingerprint or not sent.answers or len(tried) > _MOST_SHEETS_TRIED:
            return []
        scores = [self._judge.score(Submission(each, each.id, sent.source, sent.answers)).certain for each in tried]
        best = [student for student, score in zip(tried, scores, strict=True) if score and score == max(scores)]
        return best if len(best) == 1 else []

    def _nearest_missing(self, claims: Sequence[str]) -> list[Student]:
        texts = ((text, who) for who in self._missing for text in (who.id, who.name, who.email, who.login))
        known = {loose_spelling(text): who for text, who in texts if text}
        return [known[each] for claim in claims for each in get_close_matches(loose_spelling(claim), known, 2)]

    def _evidence(self, sent: Sent, student: Student) -> str:
        """Answers seldom fit any sheet but their own."""
        counted = self._rows.results[student.id].submission
        standing = f"{counted.source} counts for them now" if counted else "nothing of theirs counts yet"
        answered = (sheet for sheet in self._record.sheets if sheet.fingerprint == sent.fingerprint)
        own = [sheet for sheet in self._record.sheets if sheet.owner == student.id]
        # Pinned numbers give everyone the same fingerprint.
        sheet = min(answered, key=lambda each: each not in own, default=own[0] if own else None)
        if sent.sheet_owner or not (sent.answers and sheet):
            return standing
        score = self._judge.score(Submission(student, sheet.owner, sent.source, sent.answers))
        whose = "their sheet" if sheet in own else f"the sheet that it answers, which is {sheet.owner}'s,"
        return f"on {whose} it earns {score_text(score.certain)}; {standing}"

    @cached_property
    def _judge(self) -> KeyJudge:
        facts = self._piles.facts
        return KeyJudge(facts.marker(self._piles.marking), self._rows.decisions, list, facts.trials)

    def checked_owner(self, read_as: str) -> str:
        """One of the words that settle a file, a student's id, or a copy's code."""
        record = self._record
        if student := None if read_as.casefold() in _WORDS else self._rows.directory.find(read_as):
            return student.id
        known = {*map(loose_spelling, _WORDS), *(loose_spelling(sheet.owner) for sheet in record.sheets if sheet.coded)}
        if not read_as or (record.roster.students and loose_spelling(read_as) not in known):
            hint = did_you_mean(read_as, self._rows.results) if read_as else ""
            raise InputError(f"`read_as` must be one student's id, email or full name{hint}", options=["read_as"])
        return read_as


def source_of(item: Item) -> str:
    return item.blank.removeprefix("file: ")


def find_file(paths: Sequence[Path], source: str) -> File | None:
    """None if it is gone, or could not be opened."""
    files = (each for each in unpack(paths, lms_upload) if isinstance(each, File))
    return next((each for each in files if each.source == source), None)
