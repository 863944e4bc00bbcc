"""What a course system records beside the files in its download: who sent them, when, and whether as a draft."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain

from bayesquiz.grader.notices import Notice, some_of
from bayesquiz.grader.roster.directory import same_name
from bayesquiz.grader.roster.systems import SYSTEMS
from bayesquiz.grader.submissions.attribution import Attributed
from bayesquiz.grader.submissions.candidate import Candidate
from bayesquiz.grader.submissions.listed_times import Times, possible_times, with_credible_dates
from bayesquiz.grader.submissions.lms_filenames import LmsUpload
from bayesquiz.grader.submissions.model import Submission

_MOST_NAMED = 10


def applied(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Give each upload the email and time that are listed for its account, and pass over a download's own index."""
    candidates = with_credible_dates(candidates)
    listings, uploads = defaultdict(list), defaultdict(list)
    for each in candidates:
        if each.kind == "listing" and each.lms:
            listings[_account(each.lms)].append((each.lms, each.sender.accounts))
        elif each.lms and not (each.lms.times or each.lms.unread_time):
            uploads[_account(each.lms)].append(each)
    indexes = {SYSTEMS[each.lms.system].download.index for each in candidates if each.lms} - {""}

    @cache
    def times_of(account: tuple[str, str], listed: frozenset[Times]) -> dict[str, list[Times]]:
        return possible_times(uploads[account], listed)

    def completed(file: Candidate) -> Candidate:
        if not (lms := file.lms):
            name = file.file.rpartition("/")[2]
            is_index = file.kind == "attachment" and any(re.fullmatch(index, name) for index in indexes)
            return file.with_kind("ignored", "the course system's list of the download") if is_index else file
        if file.kind == "listing" or lms.times or lms.unread_time:
            return file
        # Another assignment's worksheet gives the same numbers to other people.
        rows = [row for row in listings[_account(lms)] if lms.login or not lms.name or same_name(row[0].name, lms.name)]
        if len({accounts for _, accounts in rows}) != 1:
            return file
        latest, accounts = max(rows, key=lambda row: row[0].times)
        lms = lms._replace(unread_time=latest.unread_time, is_draft=latest.is_draft)
        if listed := frozenset(each.times for each, _ in rows if each.times):
            possible = times_of(_account(lms), listed)[file.source]
            is_unlisted = bool(possible) and possible[0] not in listed
            may_be_earlier = not file.saved and (is_unlisted or _is_undated_rival(file, uploads[_account(lms)]))
            lms = _with_times(lms, possible, may_be_earlier=may_be_earlier)
        return file._replace(lms=lms, sender=file.sender._replace(accounts=accounts + file.sender.accounts))

    return _with_listed_texts_as_copies([completed(each) for each in candidates])


def _with_listed_texts_as_copies(candidates: list[Candidate]) -> list[Candidate]:
    """A worksheet repeats the online text that is in the zip, and a decision about one must hold for the other."""
    uploads = defaultdict(list)
    for each in candidates:
        if each.lms and each.answers and not each.is_listed_text:
            uploads[_account(each.lms)].append(each)

    def as_copy(text: Candidate) -> Candidate:
        for upload in uploads[_account(text.lms)] if text.lms and text.is_listed_text else ():
            if (upload.answers, upload.saved) == (text.answers, text.saved) and set(text.times) <= set(upload.times):
                return upload._replace(source=text.source, file=text.file, batch=text.batch)
        return text

    return [as_copy(each) for each in candidates]


def _is_undated_rival(file: Candidate, uploads: Sequence[Candidate]) -> bool:
    """Of two versions with no date of any kind, either could be the one that was replaced before a list was made."""
    return not file.packed and any(each.batch != file.batch and each.content != file.content for each in uploads)


def _with_times(lms: LmsUpload, possible: Sequence[Times], *, may_be_earlier: bool) -> LmsUpload:
    return lms._replace(
        times=tuple(sorted(chain.from_iterable(possible))),
        has_rival_times=len(possible) > 1 or may_be_earlier,
        may_be_earlier=may_be_earlier,
    )


def _account(lms: LmsUpload) -> tuple[str, str]:
    return lms.system, lms.login or lms.number


def notices(
    attributed: Sequence[Attributed], counted: Mapping[str, Submission], *, has_late_rule: bool
) -> Iterator[Notice]:
    """Of drafts that were marked, and of downloads whose lateness rests on the students' own clocks."""
    uploads = [
        (each.student.id, each.candidate.lms)
        for each in attributed
        if each.student and each.candidate.lms and each.can_count and each.student.id in counted
    ]
    if drafts := sorted({student for student, lms in uploads if lms.is_draft}):
        who = some_of(drafts, _MOST_NAMED)
        text = f"Work that is still a draft, and was never submitted, has been marked for {who}."
        yield Notice("submission", text, drafts[0] if len(drafts) == 1 else "")
    for title in _untimed(lms for _, lms in uploads) if has_late_rule else ():
        text = f"Files from {title} came with no times, so lateness goes by the students' own clocks."
        yield Notice("submission", f"{text} Give its grading worksheet or list of submissions too.")


def _untimed(uploads: Iterable[LmsUpload]) -> list[str]:
    """The systems that said nothing of when some upload came."""
    systems = {lms.system for lms in uploads if not (lms.times or lms.unread_time)}
    return sorted(SYSTEMS[system].title for system in systems if not SYSTEMS[system].download.marks_late)
