"""From whatever was sent to the answers that count, with a receipt for every file and row."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from types import MappingProxyType

from msgspec.structs import replace

from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.attribution import Senders, Sent, with_listings
from bayesquiz.grader.submissions.candidate import Parcel
from bayesquiz.grader.submissions.model import Assignment, Expected, Inbox, Problem, Receipt, Submission
from bayesquiz.grader.submissions.readers import read_file
from bayesquiz.grader.submissions.unpacking import gather
from bayesquiz.grader.submissions.which_counts import Fate, choose


def collect(
    paths: Sequence[Path], expected: Expected, assigned: Mapping[str, Assignment] = MappingProxyType({})
) -> Inbox:
    """`assigned` holds the teacher's decisions about files and rows, by their source."""
    inbox = Inbox()
    parcels = with_listings(list(_parcels(paths, expected)))
    inbox.notices += dict.fromkeys(Notice("submission", notice) for parcel in parcels for notice in parcel.notices)
    decisions = _standing(assigned, parcels, inbox.notices)
    senders = Senders(expected, parcels)
    fates = []
    by_student = defaultdict(list)
    for parcel in parcels:
        sent = _decided(parcel, decisions.get(parcel.source), senders, inbox.notices)
        if sent.student and sent.parcel.kind != "ignored":
            by_student[sent.student.id].append(sent)
        else:
            fates.append(_unused(sent, None, ()))
    for student_id, own in sorted(by_student.items()):
        student = own[0].student
        assert student
        submission, own_fates = _settle(student, own, expected.due)
        fates += own_fates
        if submission:
            inbox.counted[student_id] = submission
    order = {parcel.source: at for at, parcel in enumerate(parcels)}
    for sent, outcome, note, is_problem, holds in sorted(fates, key=lambda fate: order[fate.sent.parcel.source]):
        parcel, student_id = sent.parcel, sent.student.id if sent.student else ""
        inbox.receipts += [Receipt(source, student_id, outcome, note) for source in (parcel.source, *parcel.more_rows)]
        if is_problem:
            inbox.problems.append(Problem(parcel.source, student_id if holds else "", note, parcel.content))
    return inbox


def _parcels(paths: Sequence[Path], expected: Expected) -> Iterator[Parcel]:
    """Numbered where a source would repeat: a zip can hold two files of one name, and a file two sets of answers."""
    counts: Counter[str] = Counter()

    for item in gather(paths):
        for parcel in [item] if isinstance(item, Parcel) else read_file(item, expected):
            source = parcel.source
            counts[source] += 1
            while counts[source] > 1:
                source = f"{source} #{counts[source]}"
                counts[source] += 1
            yield parcel if source == parcel.source else replace(parcel, source=source)


def _standing(assigned: Mapping[str, Assignment], parcels: Sequence[Parcel], notices: list[Notice]) -> dict[str, str]:
    """Whose each source is, by the decisions that have not lapsed."""
    contents = {parcel.source: parcel.content for parcel in parcels}
    by_content = defaultdict(list)
    for parcel in parcels if assigned else ():
        by_content[parcel.content].append(parcel)
    decided = Counter(content for _, content in assigned.values())
    standing = {}
    for source, (student, content) in sorted(assigned.items()):
        moved = [
            parcel.source
            for parcel in by_content[content]
            # A file's source gains its folder when another file of the same name arrives.
            if (source not in contents and parcel.source.endswith(f"/{source}") and parcel.source not in assigned)
            or (decided[content] == 1 and _names_its_sender(parcel))
        ]
        now = moved[0] if contents.get(source) != content and len(moved) == 1 else source
        if now not in contents:
            notices.append(
                Notice("decision", f"The decision about {source} was not used: no such file or row was given.")
            )
        elif content not in ("", contents[now]):
            notices.append(Notice("decision", f"The decision about {source} has lapsed: what it holds has changed."))
        else:
            standing[now] = student.strip()
    return standing


def _names_its_sender(parcel: Parcel) -> bool:
    """Such a row is known by what it holds, even once its table is sorted or downloaded under another name."""
    return parcel.source != parcel.file and not parcel.envelope and bool(parcel.ids or parcel.accounts or parcel.names)


def _decided(parcel: Parcel, who: str | None, senders: Senders, notices: list[Notice]) -> Sent:
    if who == "":
        return senders.identify(replace(parcel, kind="ignored", note="ignored by a decision"))
    if who:
        if sent := senders.assign(replace(parcel, kind="answers") if parcel.answers else parcel, who):
            return sent
        notices.append(
            Notice(
                "decision",
                f"The decision about {parcel.source} was not used: {who!r} is not one student on the roster.",
            )
        )
    return senders.identify(parcel)


def _settle(student: Student, own: list[Sent], due: datetime | None) -> tuple[Submission | None, list[Fate]]:
    """One student's parcels: those fit to count compete, and the rest are weighed against the result."""
    own = _doubting_blanks(_doubting_strangers(own))
    usable = [sent for sent in own if _is_usable(sent)]
    submission, fates = choose(student, usable, due) if usable else (None, [])
    batches = {sent.parcel.batch for sent in own if sent.parcel.answers}
    others = [sent for sent in own if not _is_usable(sent)]
    has_files = any(sent.parcel.kind != "listing" for sent in own)
    return submission, fates + [_unused(sent, submission, batches, has_files=has_files) for sent in others]


def _is_usable(sent: Sent) -> bool:
    return sent.parcel.kind == "answers" and not sent.doubt


def _doubting_strangers(own: list[Sent]) -> list[Sent]:
    """An account that the roster does not know never replaces what came through another account."""
    usable = [sent for sent in own if _is_usable(sent)]
    if len(usable) < 2 or all(sent.parcel.answers == usable[0].parcel.answers for sent in usable):
        return own
    vouched = any(not sent.stranger and (sent.parcel.envelope or sent.parcel.accounts) for sent in usable)
    systems = Counter(system for system, _ in {sent.stranger for sent in usable if sent.stranger})
    return [
        sent._replace(doubt=f"came from {sent.stranger[1]}, but another account also sent answers for this student")
        if _is_usable(sent) and sent.stranger and (vouched or systems[sent.stranger[0]] > 1)
        else sent
        for sent in own
    ]


def _doubting_blanks(own: list[Sent]) -> list[Sent]:
    """Saving a sheet again after it has lost its answers must not wipe out the student's work."""
    if len(own) == 1:
        return own
    usable = filter(_is_usable, own)
    answered = {label for sent in usable for label, entry in sent.parcel.answers.items() if entry.typed}

    def wipes(sent: Sent) -> bool:
        answers = sent.parcel.answers
        return not any(entry.typed for entry in answers.values()) and not answered.isdisjoint(answers)

    doubt = "has every blank empty, unlike the student's other submission; assign it to them if it should count"
    return [
        sent._replace(doubt=doubt) if _is_usable(sent) and not sent.assigned and wipes(sent) else sent for sent in own
    ]


def _unused(sent: Sent, counted: Submission | None, batches: Container[str], *, has_files: bool = False) -> Fate:
    parcel = sent.parcel
    if parcel.kind == "ignored":
        return Fate(sent, "ignored", parcel.note)
    if parcel.kind == "listing" and (has_files or not parcel.times or not sent.student):
        return Fate(sent, "ignored", "used for its email and time" if has_files else "lists no submission to mark")
    # The student's clock is trusted here only when nothing better is known.
    times = parcel.times or ([parcel.saved] if parcel.saved else [])
    is_earlier = bool(counted and counted.time and times and max(times) < counted.time)
    if parcel.kind == "attachment" and (parcel.batch in batches or is_earlier):
        return Fate(sent, "ignored", "holds no answers, but another of the student's files does")
    cause = sent.doubt if parcel.kind == "answers" else parcel.note
    if is_earlier and counted:
        cause += f" ({counted.student.id} sent {counted.source} later, and that counts)"
    return Fate(sent, "review", cause, problem=True, holds=not is_earlier)
