"""key.csv: every key of every sheet."""

from collections.abc import Iterator
from pathlib import Path

from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.tables import write_csv


def write_keys(path: Path, problem_set: ProblemSet) -> None:
    write_csv(path, ("student", "blank", "exercise", "name", "exact", "decimal"), _rows(problem_set))


def _rows(problem_set: ProblemSet) -> Iterator[tuple[str, ...]]:
    for sheet in tracked(problem_set.record.sheets, "Listing keys"):
        for exercise, variant in problem_set.variants(sheet):
            position = str(exercise.position)
            for blank in exercise.scheme.blanks:
                key = exercise.wording.key(variant, blank)
                yield sheet.owner, blank.label, position, blank.name, key.exact, key.decimal
