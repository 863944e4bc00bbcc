"""Whether what a set's marks were worked from has changed since. Contents decide: copying a folder resets its times."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from bayesquiz.grader.files.disk import digest_of
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import Record
from bayesquiz.grader.submissions.candidate import digest

_RECORD = ""
"""Stands among the paths for the parts of the record that marks depend on."""


def record_digest(record: Record) -> dict[str, str]:
    marked_by = (
        [(each.scheme, each.accepted) for each in record.exercises],
        [sheet.fingerprint for sheet in record.sheets],
        [(student.id, student.due) for student in record.roster.students],
        (record.quiz.due, record.quiz.late, record.quiz.credits),
    )
    return {_RECORD: digest(msgspec.json.encode(marked_by, enc_hook=str))}


def file_digests(folder: SetFolder, paths: Iterable[Path]) -> dict[str, str]:
    """Of files and whole folders, each by its path from the set, so that a course can be moved."""
    return {_from(folder.path, path): _digest(path) for path in paths}


def changed_since(made_from: Mapping[str, str], folder: SetFolder, record: Record) -> Iterator[Path]:
    """A download that has been tidied away since is not a change."""
    for name, was in made_from.items():
        path = Path(os.path.normpath(folder.path.resolve() / name))
        if name == _RECORD:
            if record_digest(record)[_RECORD] != was:
                yield folder.record
        elif path.exists() and _digest(path) != was:
            yield path


def written_since(time: float, paths: Iterable[Path]) -> Iterator[Path]:
    """For results that kept no digests."""
    return (path for path in paths if any(file.stat().st_mtime > time for file in _files(path)))


def _from(start: Path, path: Path) -> str:
    # On Windows no path leads from one drive to another.
    with suppress(ValueError):
        path = Path(os.path.relpath(path.resolve(), start.resolve()))
    return path.as_posix().encode(errors="replace").decode()


def _files(path: Path) -> list[Path]:
    """Without those that editors and file managers leave."""
    found = (
        sorted(each for each in path.rglob("*") if not each.name.startswith((".", "~$"))) if path.is_dir() else [path]
    )
    return [each for each in found if each.is_file()]


def _digest(path: Path) -> str:
    whole = blake2b(digest_size=8)
    for each in _files(path):
        with suppress(OSError):
            whole.update(os.fsencode(each.name) + digest_of(each))
    return whole.hexdigest()
