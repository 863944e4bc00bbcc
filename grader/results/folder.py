"""The results folder. A run writes everything aside, and moves it in only when it is complete."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import tzinfo
from itertools import count
from pathlib import Path

from bayesquiz.grader.decisions.model import Decisions
from bayesquiz.grader.decisions.reading import read_file
from bayesquiz.grader.decisions.worths import Worths
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, read_bytes, write_whole
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.results import history
from bayesquiz.grader.results.history import Run, Seen, load_run, save_run
from bayesquiz.grader.submissions.candidate import digest

_TO_FILL_IN = (ResultFile.REVIEW_WORKBOOK, ResultFile.REVIEW_TABLE)
_ASIDE = ".next"


def _digests(folder: Path) -> dict[str, str]:
    return {str(name): digest((folder / name).read_bytes()) for name in _TO_FILL_IN if (folder / name).is_file()}


def deciding_files(folder: Path) -> list[Path]:
    """All that a `ResultsFolder` reads: what tells of the last run, and whatever a marker may have filled in."""
    return [folder / history.FILE, folder / ResultFile.GRADES, *folder.glob("*review*")]


class ResultsFolder:
    """Where one set's results go, and what the last run left there. Nothing is written until `replaced`."""

    def __init__(self, path: Path, set_id: str) -> None:
        self.path = path
        self.set_id = set_id
        last = load_run(path)
        self._is_ours = last is not None and last.set_id == set_id
        self._found = _digests(path)
        written = last.digests if last else {}
        is_another_set_s = last is not None and not self._is_ours
        self._edited = [name for name, now in self._found.items() if now != written.get(name) and not is_another_set_s]
        self._filled_in: list[Path] = []
        self.last = last if last and self._is_ours and (path / ResultFile.GRADES).exists() else Run(set_id)

    @property
    def edited_reviews(self) -> list[Path]:
        """The review files that someone has saved where they are since the last run."""
        return [self.path / name for name in self._edited]

    def check_free(self, submissions: Sequence[Path], *, replace: bool) -> None:
        """Raises an error if writing here would destroy a submission or, without `replace`, someone else's files."""
        ours = {(self.path / name).resolve() for name in (*ResultFile, SetFolder.FEEDBACK)}
        for given in submissions:
            if given.resolve() in ours:
                cause = "would be overwritten by the results; move it, or give `out` another folder"
                raise InputError(cause, given, options=["out"])
            if self.path.resolve().is_relative_to(given.resolve()):
                cause = "would hold the results too, which a later run would take for submissions"
                raise InputError(f"{cause}; name the files in it, or give them a folder of their own", given)
        if not self._is_ours and not replace and (names := sorted(each.name for each in ours if each.exists())):
            cause = f"already holds {names[0]}, which is not from this set's last run"
            remedy = "give `out` another folder, or add `replace` to overwrite it"
            raise InputError(f"{cause}; {remedy}", self.path, options=["out", "replace"])

    def filled_in(self, worth: Worths, zone: tzinfo) -> Decisions:
        """The decisions that someone made in a review file without saving a copy of it."""
        decisions, self._filled_in = Decisions(), []
        for path in self.edited_reviews:
            found = read_file(path, worth, zone)
            decisions.add(found)
            self._filled_in += [path] if found else []
        strays = (path for path in sorted(self.path.glob("*review*")) if path.name not in _TO_FILL_IN)
        decisions.notices += [
            Notice("decision", f"{path} was not read; if it holds decisions, move it into the set's decisions folder.")
            for path in strays
            if not path.name.startswith((".", "~$"))
        ]
        return decisions

    def keep_filled_in(self, folder: Path) -> Iterator[Notice]:
        """Copy those files among the decisions, and say so."""
        for path in self._filled_in:
            data = read_bytes(path)
            names = (folder / f"review-{number}{path.suffix}" for number in count(1))
            copy = next(name for name in names if not name.exists() or read_bytes(name) == data)
            if not copy.exists():
                make_folder(folder)
                write_whole(copy, data, durable=True)
            yield Notice("decision", f"{path} had been filled in. Its decisions were used, and are now kept in {copy}.")

    @contextmanager
    def replaced(self, students: dict[str, Seen]) -> Iterator[Path]:
        """Gives a folder to write into, whose files then replace the results."""
        aside = self.path / _ASIDE
        shutil.rmtree(aside, ignore_errors=True)
        make_folder(aside / SetFolder.FEEDBACK)
        try:
            self._check_closed()
            yield aside
            digests = _digests(aside)
            self._check_closed()
            if _digests(self.path) != self._found:
                raise InputError("had a review file saved in it during this run; try again", self.path)
            if not self._is_ours:
                # So that a rerun knows the folder, should this one be stopped half-way.
                save_run(self.path, Run(self.set_id))
            self._move_in(aside)
            save_run(self.path, Run(self.set_id, students, digests))
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}; mend that and try again", self.path) from None
        finally:
            shutil.rmtree(aside, ignore_errors=True)

    def _check_closed(self) -> None:
        """Windows will not replace a file that Excel has open. Finding that out first keeps the results of one run."""
        for path in (self.path / name for name in ResultFile):
            try:
                path.open("r+b").close()
            except FileNotFoundError:
                continue
            except OSError as error:
                cause = f"cannot be replaced: {error.strerror}; close it in other programs and try again"
                raise InputError(cause, path) from None

    def _move_in(self, aside: Path) -> None:
        pages = self.path / SetFolder.FEEDBACK
        make_folder(pages)
        fresh = {page.name for page in (aside / SetFolder.FEEDBACK).iterdir()}
        for page in pages.glob("*.html"):
            if page.name not in fresh:
                page.unlink()
        for name in fresh:
            (aside / SetFolder.FEEDBACK / name).replace(pages / name)
        # A file that this run did not write is stale.
        for name in ResultFile:
            if (aside / name).exists():
                (aside / name).replace(self.path / name)
            else:
                (self.path / name).unlink(missing_ok=True)
