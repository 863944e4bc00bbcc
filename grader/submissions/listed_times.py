"""Which of a course system's listed times is an upload's, when work and lists were both downloaded more than once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bayesquiz.grader.submissions.candidate import Candidate

Times = tuple[datetime, ...]
"""One listed time, in each way that it can be read."""

_CLOCK_ERROR = timedelta(hours=1)


class _Version(NamedTuple):
    """What an account had handed in when some download was made."""

    packed: tuple[int, ...]
    contents: frozenset[str]
    saved: datetime | None
    """By the student's clock."""


def possible_times(uploads: Sequence[Candidate], listed: Collection[Times]) -> dict[str, list[Times]]:
    """For one account's uploads, by content: the times at which each could have come, the earliest first.

    A list has only the latest time, and does not say which download it goes with. Empty if none can be the upload's.
    """
    versions, times = _versions(uploads), sorted(listed)
    if _pair_off(versions, times):
        possible = [[time] for time in times]
    else:
        possible = [_by_own_clock(each, versions, times) for each in versions]
    found = defaultdict(list)
    for version, own in zip(versions, possible, strict=True):
        for content in version.contents:
            found[content].append(own)
    # A file that is in several versions came with the first of them.
    return {content: min(options) for content, options in found.items()}


def _versions(uploads: Sequence[Candidate]) -> list[_Version]:
    """Those that differ, in the order in which they were first downloaded."""
    downloads = defaultdict(list)
    for each in uploads:
        downloads[each.batch].append(each)
    versions: dict[frozenset[str], _Version] = {}
    for files in sorted(downloads.values(), key=_packed):
        contents = frozenset(each.content for each in files)
        saved = max(filter(None, (each.saved for each in files)), default=None)
        versions.setdefault(contents, _Version(_packed(files), contents, saved))
    return list(versions.values())


def _packed(files: Sequence[Candidate]) -> tuple[int, ...]:
    return max(each.packed for each in files)


def _pair_off(versions: Sequence[_Version], times: list[Times]) -> bool:
    """Whether each download seems to have come with a list of its own."""
    is_in_order = len({each.packed for each in versions if each.packed}) == len(versions) == len(times)
    return is_in_order and all(time in _since(each.saved, times) for each, time in zip(versions, times, strict=True))


def _by_own_clock(version: _Version, versions: Sequence[_Version], times: list[Times]) -> list[Times]:
    """The clock is believed where it admits to a later time. It only ever suggests an earlier one."""
    own = _since(version.saved, times)
    if len(versions) == 1:
        # With nothing else that the time could belong to, a clock that rules it out is wrong.
        return own or times[-1:]
    if not (version.saved and own):
        return own
    later = (_since(each.saved, times) for each in versions if each.saved and each.saved > version.saved)
    taken = [possible[0] for possible in later if len(possible) == 1]
    return [time for time in own if time not in taken] or [(version.saved,), *own]


def _since(saved: datetime | None, times: list[Times]) -> list[Times]:
    return [time for time in times if not saved or max(time) + _CLOCK_ERROR >= saved]
