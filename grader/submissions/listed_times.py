"""Which of a course system's listed times is an upload's, when work and lists are downloaded on several days.

A list has only each account's latest time, and does not say which download it goes with.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from bayesquiz.grader.submissions.candidate import Candidate

Times = tuple[datetime, ...]
"""One time, in each way that it can be read."""

_CLOCK_ERROR = timedelta(hours=1)
_ZONE_ERROR = timedelta(hours=14)
"""A zip's dates are in no known zone."""


class _Version(NamedTuple):
    """What an account had handed in, from one download until one that has something else."""

    files: list[Candidate]
    packed: datetime | None
    """The date of the first of those downloads."""
    saved: datetime | None
    """By the student's clock."""

    def allows(self, time: Times) -> bool:
        """Nothing is handed in before it is saved, or after it is downloaded."""
        is_too_early = self.saved and max(time) + _CLOCK_ERROR < self.saved
        return not (is_too_early or self.was_here_before(time))

    def was_here_before(self, time: Times) -> bool:
        return bool(self.packed and self.packed + _ZONE_ERROR < min(time))


def with_credible_dates(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """Zips that are all older than every listed time were dated by a wrong clock."""
    listed = [time for each in candidates if each.kind == "listing" for time in each.times]
    packed = [each.packed for each in candidates if each.packed and each.lms]
    if listed and packed and max(packed) + _ZONE_ERROR < min(listed):
        return [each._replace(packed=None) for each in candidates]
    return candidates


def possible_times(uploads: Sequence[Candidate], listed: Collection[Times]) -> dict[str, list[Times]]:
    """For one account's uploads, by source: the times at which each could have come, the earliest first.

    Empty if it is newer than every list.
    """
    versions, times = _versions(uploads), sorted(listed)
    if _pair_off(versions, times):
        possible = [[time] for time in times]
    else:
        possible = [_unpaired(each, versions, times) for each in versions]
    found: dict[str, list[Times]] = {}
    stayed: dict[str, list[Times]] = {}
    for version, own in zip(versions, possible, strict=True):
        # A file that was left in place while others changed is as early as it was.
        stayed = {each.content: min(own, stayed.get(each.content, own)) for each in version.files}
        found |= {each.source: stayed[each.content] for each in version.files}
    return found


def _versions(uploads: Sequence[Candidate]) -> list[_Version]:
    """In the order of the zips' dates. Where that is not known, downloads with the same contents go together."""
    by_batch = defaultdict(list)
    for each in uploads:
        by_batch[each.batch].append(each)
    downloads = sorted(by_batch.values(), key=_contents)
    if all(map(_packed, downloads)):
        downloads.sort(key=lambda files: str(_packed(files)))
    runs = ([each for files in alike for each in files] for _, alike in groupby(downloads, _contents))
    return [
        _Version(files, _packed(files), max(filter(None, (each.saved for each in files)), default=None))
        for files in runs
    ]


def _contents(files: Sequence[Candidate]) -> list[str]:
    return sorted({each.content for each in files})


def _packed(files: Sequence[Candidate]) -> datetime | None:
    return min(filter(None, (each.packed for each in files)), default=None)


def _pair_off(versions: Sequence[_Version], times: list[Times]) -> bool:
    """Whether each version seems to have been downloaded with a list of its own."""
    is_in_order = len({each.packed for each in versions if each.packed}) == len(versions) == len(times)
    return is_in_order and all(
        time in _latest_then(version, times) for version, time in zip(versions, times, strict=True)
    )


def _latest_then(version: _Version, times: list[Times]) -> list[Times]:
    """The times that it allows, but for any that another had certainly followed by the day of its download."""
    allowed = [time for time in times if version.allows(time)]
    past = [time for time in allowed if version.packed and max(time) < version.packed - _ZONE_ERROR]
    return [time for time in allowed if time not in past[:-1]]


def _unpaired(version: _Version, versions: Sequence[_Version], times: list[Times]) -> list[Times]:
    """The student's clock is believed where it admits to a later time. It only ever suggests an earlier one."""
    own = _latest_then(version, times)
    later = (_latest_then(each, times) for each in versions if _is_later(each, version))
    replaced_by = min((possible[-1] for possible in later if possible), default=None)
    if free := [time for time in own if not replaced_by or time < replaced_by]:
        return _with_unlisted_times(version, versions, free)
    if version.packed and (own or any(map(version.was_here_before, times))):
        # It was replaced before any list was made. If no later work was downloaded, a person must hear of that.
        latest = (version.packed + _ZONE_ERROR,) if len(versions) > 1 or _came_again(version) else times[-1]
        return [(min(version.saved or version.packed, version.packed),), *own, latest]
    if version.saved and own:
        return [(version.saved,), *own]
    # With nothing else that the time could belong to, a clock that rules it out is wrong.
    return times[-1:] if len(versions) == 1 else []


def _with_unlisted_times(version: _Version, versions: Sequence[_Version], times: list[Times]) -> list[Times]:
    """With versions and lists that do not pair off, a version may have come at a time that no list has."""
    if version.saved:
        was_replaced = any(_is_later(each, version) for each in versions)
        return [(version.saved,), *times] if was_replaced and version.saved + _CLOCK_ERROR < min(times[0]) else times
    earlier = [each for each in versions if each.packed and _is_later(version, each)]
    if version.packed and any(each.allows(times[-1]) for each in earlier):
        return [*times, (version.packed,)]
    return times


def _came_again(version: _Version) -> bool:
    return len({each.packed for each in version.files}) > 1


def _is_later(one: _Version, other: _Version) -> bool:
    if one.packed and other.packed and one.packed != other.packed:
        return one.packed > other.packed
    return bool(one.saved and other.saved and one.saved > other.saved)
