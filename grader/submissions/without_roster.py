"""The class of a set that was made without a roster: whoever the submissions name."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from bayesquiz.grader.roster.directory import Directory, loose_spelling
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.candidate import Candidate, Sender


def students_named(candidates: Sequence[Candidate], codes: Container[str]) -> list[Student]:
    """A student for each sender of answers, known by id, else by account, else by name. Sheets' `codes` name nobody."""
    students: list[Student] = []
    senders = [each.sender for each in candidates if (each.answers and each.kind == "answers") or _is_attempt(each)]
    for rank in range(3):
        directory = Directory(students)
        groups, unnamed = defaultdict(list), []
        for sender in senders:
            identifiers = (sender.ids, sender.accounts, sender.names)[rank]
            texts = [text for text in identifiers if loose_spelling(text) not in codes]
            if not texts:
                unnamed.append(sender)
            elif not directory.find(texts[0]):
                groups[loose_spelling(texts[0])].append((" ".join(texts[0].split()), sender))
        students += map(_student, groups.values())
        senders = unnamed
    return students


def _is_attempt(row: Candidate) -> bool:
    """A row that a course system holds for an account, though it was never submitted."""
    return row.kind in ("attachment", "fault") and bool(row.sender.accounts and row.sender.names)


def _student(spellings: Sequence[tuple[str, Sender]]) -> Student:
    # The longest spelling still has its leading zeros.
    own_id = max((text for text, _ in spellings), key=lambda text: (len(text), text))
    name = _if_agreed(name for _, sender in spellings for name in sender.names)
    return Student(own_id, name, _if_agreed(text for _, sender in spellings for text in sender.accounts if "@" in text))


def _if_agreed(texts: Iterable[str]) -> str:
    spellings = {loose_spelling(text): text for text in sorted(texts)}
    return str(*spellings.values()) if len(spellings) == 1 else ""
