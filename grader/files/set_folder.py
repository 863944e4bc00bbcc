"""A set's folder. No other module knows what its files are called."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import Literal

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import digest_of, make_folder, whole_file
from bayesquiz.grader.files.safe_names import FileNames


class ResultFile(StrEnum):
    """All that marking may write, in `SetFolder.results` or another folder of the teacher's choosing."""

    REVIEW_WORKBOOK = "review.xlsx"
    REVIEW_TABLE = "review.csv"
    ANSWERS = "answers.csv"
    SUBMISSIONS = "submissions.csv"
    COPYING = "copying.csv"
    PATTERNS = "patterns.csv"
    REPORT = "report.html"
    WORKBOOK = "results.xlsx"
    MAIL_MERGE = "mail-merge.csv"
    CANVAS_GRADEBOOK = "gradebook-canvas.csv"
    MOODLE_GRADEBOOK = "gradebook-moodle.csv"
    BLACKBOARD_GRADEBOOK = "gradebook-blackboard.csv"
    BRIGHTSPACE_GRADEBOOK = "gradebook-brightspace.csv"
    CANVAS_FEEDBACK = "feedback-canvas.zip"
    MOODLE_FEEDBACK = "feedback-moodle.zip"
    MEMORY = ".memory"
    MARKS = ".marks.json"
    GRADES = "grades.csv"


class SetFolder:
    """Where one problem set keeps each of its files, and which of them this run has written.

    Only `handout` is safe to give to students. `private` and `results` hold keys.
    """

    PRIVATE = "private"
    FEEDBACK = "feedback"
    """The folder of students' pages, among the results."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.handout = self.path / "handout"
        self.private = self.path / self.PRIVATE
        self.decisions = self.path / "decisions"
        self.submissions = self.path / "submissions"
        self.removed = self.path / "removed"
        """Submissions that were taken out in the app, which can put them back."""
        self.results = self.path / "results"
        self.class_page = self.handout / "class.html"
        self.scorm_package = self.handout / "scorm.zip"
        self.record = self.private / "record.json"
        self.key_table = self.private / "key.csv"
        self.mail_merge = self.private / "mail-merge.csv"
        self.entry_workbook = self.private / "entry.xlsx"
        self.entry_digest = self.private / ".entry-digest"
        self.moodle_quiz = self.private / "moodle.xml"
        self.canvas_quiz = self.private / "canvas.zip"
        self.new_files: list[Path] = []
        self.changed_files: list[Path] = []

    def sheet(self, name: str, ending: str) -> Path:
        return self.handout / f"{name}.{ending}"

    @property
    def is_made(self) -> bool:
        """Whether it has a record. A folder that cannot be looked into has none."""
        with suppress(OSError):
            return self.record.is_file()
        return False

    @property
    def scans(self) -> Path:
        return self.private / "scans"

    def scan(self, digest: str, part: str) -> Path:
        """A part of what was read from the scanned file or page with this digest."""
        return self.scans / f"{digest}.{part}"

    def decisions_of(self, marker: str) -> Path:
        return self.decisions / f"{FileNames().add(marker)}.csv"

    def volume(self, name: Literal["print", "key", "solutions"], number: int) -> Path:
        """One of the teacher's PDFs, of which a large class has several."""
        return self.private / (f"{name}.pdf" if number == 1 else f"{name}-{number}.pdf")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folders that every set has, and keep a second run out until this one ends, however it ends."""
        from filelock import FileLock, Timeout

        make_folder(self.private)
        make_folder(self.decisions)
        try:
            lock = FileLock(self.private / ".lock", timeout=1).acquire()
        except Timeout:
            cause = "another bayesquiz command is working on this set; try again when it has finished"
            raise InputError(cause, self.path) from None
        with lock:
            yield

    def write(self, path: Path, content: str | bytes | Iterable[bytes]) -> None:
        """Write a file whole, and note whether it is new or changed. One that is already right is left alone."""
        if isinstance(content, str):
            content = content.encode()
        before = _digest(path)
        if before is None:
            make_folder(path.parent)
        elif isinstance(content, bytes) and content == path.read_bytes():
            return
        with whole_file(path) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        if before is None:
            self.new_files.append(path)
        elif before != _digest(path):
            self.changed_files.append(path)


def _digest(path: Path) -> bytes | None:
    return digest_of(path) if path.is_file() else None
