"""Reading what people saved, and writing files whole or not at all."""

import os
from pathlib import Path

from bayesquiz.grader.errors import InputError

MAX_FILE_BYTES = 50_000_000


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(min(limit, os.fstat(file.fileno()).st_size or limit) + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit / 1e6:g} MB", path)
    return data


def decode(data: bytes, name: str | Path) -> str:
    """Text from the encodings that editors and spreadsheets save: UTF-8, UTF-16 and Windows-1252."""
    from charset_normalizer import from_bytes

    # TeX, fractions and ≈ look like noise to the library, so its scores count for nothing against valid UTF-8.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None:
        raise InputError("is not text in a known encoding; save it as UTF-8", name)
    return str(match)


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path)


def write_whole(path: Path, content: str | bytes, *, durable: bool = False) -> None:
    """Write beside the file and rename, so a crash leaves the old file or the new one.

    `durable` also survives a power cut. It is too slow for each of a thousand sheets, which a rerun can make again.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        remedy = "close it in other programs" if isinstance(error, PermissionError) else "mend that"
        raise InputError(f"cannot be written: {error.strerror}; {remedy} and run the command again", path) from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made a folder: {error.strerror}; choose another place", path) from None
