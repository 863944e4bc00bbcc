"""Reading what people saved, and writing files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import BinaryIO

from bayesquiz.grader.errors import InputError

MAX_FILE_BYTES = 50_000_000


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(min(limit, os.fstat(file.fileno()).st_size or limit) + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    if len(data) > limit:
        raise too_large(limit, path)
    return data


def too_large(limit: int = MAX_FILE_BYTES, path: Path | None = None) -> InputError:
    return InputError(f"is larger than the limit of {limit / 1e6:g} MB", path)


def digest_of(path: Path) -> bytes:
    """Of a file of any size. Raises `OSError` if it cannot be read."""
    with path.open("rb") as file:
        return file_digest(file, "blake2b").digest()


def decode(data: bytes, name: str | Path) -> str:
    """Text from the encodings that editors and spreadsheets save: UTF-8, UTF-16 and Windows-1252."""
    return text_and_encoding(data, name)[0]


def text_and_encoding(data: bytes, name: str | Path) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    # TeX, fractions and ≈ look like noise to the library, so its scores count for nothing against valid UTF-8,
    # and it need hardly sample the text.
    matches = from_bytes(data, steps=1, chunk_size=16, threshold=100, cp_isolation=["utf_8", "utf_16", "cp1252"])
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None:
        raise InputError("is not text in a known encoding; save it as UTF-8", name)
    return str(match), match.encoding


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path)


@contextmanager
def whole_file(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """A file that is written beside `path` and then renamed, so a crash leaves the old file or the new one.

    `durable` also survives a power cut. It is too slow for each of a thousand sheets, which a rerun can make again.
    """
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except BaseException as error:
        with suppress(OSError):
            partial.unlink()
        if not isinstance(error, OSError):
            raise
        remedy = "close it in other programs" if isinstance(error, PermissionError) else "mend that"
        raise InputError(f"cannot be written: {error.strerror}; {remedy} and try again", path) from None


def write_whole(path: Path, content: str | bytes, *, durable: bool = False) -> None:
    with whole_file(path, durable=durable) as file:
        file.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)


def write_if_changed(path: Path, text: str) -> bool:
    """Returns whether it was written."""
    if path.exists() and path.read_bytes() == text.encode():
        return False
    write_whole(path, text)
    return True


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made a folder: {error.strerror}; choose another place", path) from None
