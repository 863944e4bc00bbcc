"""Keeping what is dropped in, and setting it aside again. No file is ever overwritten or deleted."""

import filecmp
import re
import shutil
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import IO, Literal, NamedTuple

from bayesquiz.grader.files.disk import make_folder, whole_file
from bayesquiz.grader.files.set_folder import SetFolder

Kept = Literal["new", "again", "namesake"]
"""A namesake differs from an earlier file of its name."""

_MOST_BYTES = 240
_DEEPEST = 8


def safe_path(sent: str) -> Path:
    """As near to the browser's name as every system allows: course systems say in names whose a file is."""
    parts = [_safe_name(part) for part in re.split(r"[/\\]", sent) if part.strip(". ")]
    return Path(*parts[-_DEEPEST:] or ["unnamed"])


def _safe_name(name: str) -> str:
    name = re.sub(r'[\x00-\x1f<>:"|?*\ud800-\udfff]', "_", name).rstrip(". ")
    if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name):
        return f"_{name}"
    ending = Path(name).suffix[:12]
    is_long = len(name.encode()) > _MOST_BYTES
    return name.encode()[: _MOST_BYTES - 48].decode(errors="ignore") + ending if is_long else name


def keep(folder: SetFolder, name: Path, content: IO[bytes]) -> Kept:
    """Marking must never meet half a file, so it is written outside the submissions first."""
    make_folder(folder.removed)
    arrived = folder.removed / f".arriving-{token_hex(4)}"
    with whole_file(arrived, durable=True) as file:
        shutil.copyfileobj(content, file)
    return _move_in(folder, arrived, name)


def _move_in(folder: SetFolder, file: Path, name: Path) -> Kept:
    for number in count(1):
        path = folder.submissions / (f"same-name-{number}" if number > 1 else "") / name
        if path.is_file() and filecmp.cmp(file, path, shallow=False):
            file.unlink()
            return "again"
        if not (path.exists() or path.is_symlink() or any(each.is_file() for each in path.parents)):
            break
    make_folder(path.parent)
    file.rename(path)
    return "new" if number == 1 else "namesake"


def files_in(folder: Path) -> list[Path]:
    """Each by its path from this folder."""
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def remove(folder: SetFolder, name: Path) -> None:
    """Move a file or a folder out of the submissions, into a numbered place of its own."""
    place = next(path for number in count(1) if not (path := folder.removed / str(number)).exists())
    make_folder((place / name).parent)
    (folder.submissions / name).rename(place / name)


class Removed(NamedTuple):
    place: str
    files: list[Path]


def removed(folder: SetFolder) -> list[Removed]:
    found = (Removed(path.name, files_in(path)) for path in sorted(folder.removed.glob("*/")))
    return [each for each in found if each.files]


def put_back(folder: SetFolder, each: Removed) -> None:
    for name in each.files:
        _move_in(folder, folder.removed / each.place / name, name)


def by_folder(folder: Path) -> dict[str, list[str]]:
    """The files' paths, under the name of the folder that was dropped; loose files are under the empty name."""
    found: dict[str, list[str]] = {}
    for path in files_in(folder):
        found.setdefault(path.parts[0] if path.parent.parts else "", []).append(path.as_posix())
    return dict(sorted(found.items()))
