"""The whole job on a simulated class, by the same commands that a teacher runs."""

from dataclasses import dataclass
from pathlib import Path

from bayesquiz.commands.demo_term import PLANTED, simulated_term
from bayesquiz.commands.grade import grade
from bayesquiz.commands.make import make
from bayesquiz.commands.selfcheck import selfcheck
from bayesquiz.commands.views import Graded
from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, write_whole
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.record import load_record
from bayesquiz.grader.tables import write_csv
from bayesquiz.simulation import simulated_class

_STUDENTS = 30
COURSE = "course"
SIMULATED = "SIMULATED.txt"


@dataclass(frozen=True)
class Demo:
    """The simulated class's marks, and the files that the demo wrote."""

    graded: Graded
    to_open: dict[Path, str]
    """Files worth a look, and what each is."""
    course: Path
    """The folder of its short term, to open in the app."""


def demo(folder: str | Path = "bayesquiz-demo") -> Demo:
    """Make, answer and mark a set and a short term for a simulated class, and build the pages of notes."""
    root = Path(folder)
    if root.is_dir() and any(root.iterdir()) and not (root / SIMULATED).exists():
        raise InputError("already holds files that the demo might overwrite; name a new folder", root)
    make_folder(root)
    write_whole(root / SIMULATED, "`bayesquiz demo` made this folder. Its students and their answers are simulated.\n")
    quiz, roster, answers, made = (root / name for name in ("quiz.yaml", "roster.csv", "answers.csv", "set"))
    if not quiz.exists():
        write_whole(quiz, (DATA / "demo" / "quiz.yaml").read_bytes())
    people = [(f"{n:04}", f"Simulated Student {n}", f"student{n}@example.edu") for n in range(1, _STUDENTS + 1)]
    write_csv(roster, ("id", "name", "email"), people)
    make(quiz, roster=roster, out=made)

    files = SetFolder(made)
    problem_set = ProblemSet.restored(load_record(files))
    labels = [blank.label for blank in problem_set.record.blanks]
    # The last student hands in nothing, and the second leaves an entry that needs a person.
    *rows, _ = ([owner, *map(typed.get, labels)] for owner, typed in simulated_class(problem_set, [PLANTED]))
    rows[1][-2] = "0.4 or 0.6"
    write_csv(answers, ("student", *labels), rows)
    graded = grade(made, answers, replace=True)

    to_open = {
        files.sheet("0001", "html"): "a student's sheet",
        files.results / files.FEEDBACK / "0001.html": "that student's feedback",
        files.results / ResultFile.REPORT: "the teacher's report",
        files.results / ResultFile.GRADES: "everyone's score",
    }
    to_open |= simulated_term(root / COURSE, people)
    for notes in sorted((DATA / "notes").glob("*.md")):
        page = root / f"notes-{notes.stem}.html"
        selfcheck(notes, out=page)
        to_open[page] = "lecture notes that check their reader's answers"
    return Demo(graded, to_open, root / COURSE)
