"""Give a teacher a folder to start from."""

from pathlib import Path

from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, write_whole


def init(folder: str | Path) -> list[Path]:
    """Write a starter course, quiz, roster, template and notes file. Nothing is overwritten."""
    target = Path(folder)
    starters = {target / path.name: path for path in sorted((DATA / "starter").iterdir())}
    if existing := [path.name for path in starters if path.exists()]:
        raise InputError(f"already holds {', '.join(existing)}; choose another folder", target)
    make_folder(target)
    for path, starter in starters.items():
        write_whole(path, starter.read_bytes())
    return list(starters)
