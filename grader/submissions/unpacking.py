"""Every file in the folders and zips that the teacher named, each under a name of its own."""

import io
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import MAX_FILE_BYTES, read_bytes, too_large
from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.lms_filenames import LmsUpload
from bayesquiz.grader.tables.reading import ZIP_MAGIC

MAX_ZIP_ENTRIES = 100_000
MAX_ZIP_BYTES = 2_000_000_000
MAX_INNER_ZIP_ENTRIES = 1_000
MAX_INNER_ZIP_BYTES = 200_000_000
MAX_ZIP_DEPTH = 3

_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_LITTER_NOTE = "a hidden or system file"
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_EMPTY_ZIP_MAGIC = b"PK\x05\x06"
_UTF8_NAME = 0x800
_ENCRYPTED = 0x1
_ZIP64_END_BYTES = 98
_START_BYTES = 16
_EARLIEST_YEAR = 1980
_UNPACK = "unpack it yourself and give the folder"


@dataclass
class _Allowance:
    """What is left of the limits, which a zip shares with the zips inside it."""

    entries: int = MAX_ZIP_ENTRIES
    size: int = MAX_ZIP_BYTES


def unpack(
    paths: Sequence[Path], find_upload: Callable[[Sequence[str]], LmsUpload | None]
) -> Iterator[File | Candidate]:
    """Every file, whatever the order of `paths`. One that cannot or need not be read is already a candidate."""
    found = _find(paths)
    for path, source in sorted(_shortest_names(found).items()):
        file = File(source, path.parts[-3:], str(path.parent), find_upload=find_upload)
        if found[path]:
            yield file.candidate.with_kind("ignored", _LITTER_NOTE)
            continue
        try:
            if not path.is_file():
                raise InputError("cannot be opened: it is a broken link, a closed folder or not an ordinary file")
            # A download full of photos may be far larger than any one file that is read.
            if file.suffix == ".zip" and path.stat().st_size > MAX_FILE_BYTES:
                with suppress(OSError), path.open("rb") as stream:
                    _check_stated_entries(stream)
                yield from _unzip(replace(file, batch=str(path)), path, _Allowance(), 1)
            elif large := _large_scan(file, path):
                yield large
            else:
                yield from _opened(replace(file, data=read_bytes(path)), _Allowance(), 0)
        except InputError as error:
            yield file.candidate.with_kind("fault", error.cause)


def _large_scan(file: File, path: Path) -> File | None:
    """A pile's scan is read a page at a time, so it may be of any size."""
    with suppress(OSError):
        if path.stat().st_size > MAX_FILE_BYTES:
            with path.open("rb") as stream:
                large = replace(file, data=stream.read(_START_BYTES), path=path)
            return large if large.may_be_scan else None
    return None


def _is_litter(name: str) -> bool:
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name.lower() in _LITTER


def _find(paths: Sequence[Path]) -> dict[Path, bool]:
    """Each file once, however often and by whatever links it was named, and whether it is litter."""
    found: dict[str, tuple[bool, Path]] = {}
    folders = set()
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that is too long.
            raise InputError("does not exist; give a file, folder or zip of submissions", path)
    pending = [path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths]
    named = {path for path in pending if path.is_dir()}
    while pending:
        path = pending.pop()
        litter = _is_litter(path.name) and path not in named
        real = os.path.realpath(path) if path.is_symlink() else str(path)
        if not litter and path.is_dir() and os.access(path, os.R_OK | os.X_OK):
            if real not in folders:
                folders.add(real)
                pending += Path(real).iterdir()
        else:
            found[real] = min(found.get(real, (litter, path)), (litter, path))
    return {path: litter for litter, path in found.values()}


def _shortest_names(paths: Collection[Path]) -> dict[Path, str]:
    """A file's name, with as many of its folders as tell it from the others."""
    names: dict[Path, str] = {}
    length = 1
    while paths:
        tails = {path: "/".join(path.parts[-length:]) for path in paths}
        counts = Counter(tails.values())
        # The bytes of a name in no known encoding are spelled out, so that it can be written to a table.
        names |= {path: os.fsencode(tail).decode(errors="backslashreplace") for path, tail in tails.items()}
        paths = [path for path in paths if counts[tails[path]] > 1]
        length += 1
    return names


def _opened(file: File, allowance: _Allowance, depth: int) -> Iterator[File | Candidate]:
    if not _is_archive(file):
        return iter([file])
    batch = file.batch if depth else f"{file.batch}/{file.parts[-1]}"
    return _unzip(replace(file, batch=batch), io.BytesIO(file.data), allowance, depth + 1)


def _is_archive(file: File) -> bool:
    """Workbooks and other documents are zips too."""
    if not file.data.startswith((ZIP_MAGIC, _EMPTY_ZIP_MAGIC)):
        return False
    _check_stated_entries(io.BytesIO(file.data))
    with suppress(Exception), ZipFile(io.BytesIO(file.data)) as archive:
        return _DOCUMENT_PARTS.isdisjoint(archive.namelist())
    return True


def _check_stated_entries(stream: BinaryIO) -> None:
    """Listing a huge zip takes seconds, but its Zip64 end record, which has a fixed layout, gives the count."""
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _ZIP64_END_BYTES))
    record = stream.read()
    if record.startswith(b"PK\x06\x06") and int.from_bytes(record[32:40], "little") > MAX_ZIP_ENTRIES:
        raise InputError(f"holds more than the limit of {MAX_ZIP_ENTRIES:,} files; {_UNPACK}")


def _unzip(file: File, stream: Path | io.BytesIO, allowance: _Allowance, depth: int) -> Iterator[File | Candidate]:
    try:
        archive = ZipFile(stream)
    except Exception:  # zipfile raises many kinds of error for a damaged file.
        yield file.candidate.with_kind("fault", "is damaged or cut short; download it or ask for it again")
        return
    with archive:
        members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
        if refusal := _refusal(members, allowance, depth):
            yield file.candidate.with_kind("fault", refusal)
            return
        for member in sorted(members, key=lambda member: member.filename):
            name = _member_name(member)
            parts = tuple(name.split("/"))
            source, packed = f"{file.source}/{name}", file.packed or _date(member)
            inner = File(source, file.parts + parts, file.batch, find_upload=file.find_upload, packed=packed)
            if any(map(_is_litter, parts)):
                yield inner.candidate.with_kind("ignored", _LITTER_NOTE)
                continue
            try:
                yield from _opened(replace(inner, data=_unpacked(archive, member)), allowance, depth)
            except InputError as error:
                yield inner.candidate.with_kind("fault", error.cause)


def _refusal(members: Sequence[ZipInfo], allowance: _Allowance, depth: int) -> str:
    """Why a zip is not unpacked; if there is no reason, it is charged to the allowance."""
    size = sum(member.file_size for member in members if member.file_size <= MAX_FILE_BYTES)
    most, largest = (MAX_ZIP_ENTRIES, MAX_ZIP_BYTES) if depth == 1 else (MAX_INNER_ZIP_ENTRIES, MAX_INNER_ZIP_BYTES)
    if not members:
        return "is an empty zip"
    if depth > MAX_ZIP_DEPTH:
        return f"is a zip nested deeper than the limit of {MAX_ZIP_DEPTH}; {_UNPACK}"
    if len(members) > min(most, allowance.entries):
        return f"takes its zip past the limit of {most:,} files; {_UNPACK}"
    if size > min(largest, allowance.size):
        return f"takes its zip past the limit of {largest / 1e6:,g} MB unpacked; {_UNPACK}"
    allowance.entries -= len(members)
    allowance.size -= size
    return ""


def _date(member: ZipInfo) -> datetime | None:
    """A zip with no dates has the earliest that it can hold, or zeros."""
    with suppress(ValueError):
        return datetime(*member.date_time, tzinfo=UTC) if member.date_time[0] > _EARLIEST_YEAR else None
    return None


def _member_name(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # Many programs write UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    if member.flag_bits & _ENCRYPTED:
        raise InputError(f"has a password; {_UNPACK}")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"is compressed in an unusual way; {_UNPACK}")
    try:
        with archive.open(member) as stream:
            # Asking for the stated size keeps a member that lies about it from filling the memory.
            return stream.read(member.file_size + 1)
    except Exception:
        raise InputError("is damaged inside its zip; download it again") from None
