"""The benchmark's inputs. They are made in a process of their own, so that their memory is not counted."""

import json
import sys
import timeit
from pathlib import Path

from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import BANK, DATA, bundled, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.keys.bands import blank_bands, first_match
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.record import Record, Sheet, load_record
from bayesquiz.grader.tables import write_csv
from bayesquiz.grader.typed import readings
from bayesquiz.simulation import simulated_class


def answers_file(record: Record, sheet: Sheet, typed: dict[str, str], **more: str) -> str:
    """What a student's page saves."""
    about = {"bayesquiz": 1, "set": record.set_id, "student": sheet.owner, "sheet": sheet.fingerprint}
    return json.dumps({**about, **more, "answers": typed})


def answers(folder: str) -> None:
    """A simulated class's answers, three times over: as a table, as saved files and as notebooks."""
    problem_set = ProblemSet.restored(load_record(SetFolder(folder)))
    labels = [blank.label for blank in problem_set.record.blanks]
    rows = []
    Path("files").mkdir()
    Path("notebooks").mkdir()
    for sheet, (owner, typed) in zip(problem_set.record.sheets, simulated_class(problem_set), strict=True):
        rows.append([owner, *map(typed.get, labels)])
        Path("files", f"answers-{owner}.json").write_text(answers_file(problem_set.record, sheet, typed))
        notebook = Path(folder, "handout", f"{sheet.file}.ipynb").read_text("utf-8")
        for label, text in typed.items():
            for empty in ("...", '\\"\\"') if text else ():
                notebook = notebook.replace(
                    f"answer_{label} = {empty}", f"answer_{label} = {json.dumps(repr(text))[1:-1]}"
                )
        Path("notebooks", f"{sheet.file}.ipynb").write_text(notebook, "utf-8")
    write_csv(Path("answers.csv"), ("student", *labels), rows)


def typed() -> None:
    """Fractions and decimals, mostly wrong, so that most go through every band."""
    variant = Dealer(Exercise.alone(load_template(BANK / "mean-and-map.yaml")), "benchmark").sample
    bands = blank_bands(variant.graph.nodes["mean"], variant.key, Credits())
    entries = [text for n in range(1, 1000) for text in (f"{n}/{n + 17}", f"0.{n:03}")]
    runs = timeit.repeat(lambda: [first_match(bands, *readings(text)[0]) for text in entries], number=1, repeat=21)
    print(f"{1e6 * sorted(runs)[10] / len(entries):.1f} µs")


def nbgrader(students: int = 10) -> None:
    """A course for nbgrader, with one cell of 20 answers and a test for each."""

    def cell(name: str, source: str, *, solution: bool) -> dict[str, object]:
        marks = {"grade": not solution, "solution": solution, "locked": not solution, "task": False}
        metadata = {"nbgrader": {**marks, "grade_id": name, "schema_version": 3, **({} if solution else {"points": 1})}}
        return {
            "cell_type": "code",
            "id": name,
            "execution_count": None,
            "outputs": [],
            "source": source,
            "metadata": metadata,
        }

    work = "".join(f"a{n} = {n}/23\n" for n in range(20))
    cells = [cell("work", work, solution=True)]
    cells += (cell(f"test{n}", f"assert abs(a{n} - {n}/23) < 0.001", solution=False) for n in range(20))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5})
    for folder in ["source/set", *(f"submitted/s{n}/set" for n in range(students))]:
        Path(folder).mkdir(parents=True)
        Path(folder, "sheet.ipynb").write_text(notebook)
    print(students)


def bank() -> None:
    print(*bundled())


def notes() -> None:
    print(DATA / "notes" / "coin.md")


if __name__ == "__main__":
    {job.__name__: job for job in (answers, typed, nbgrader, bank, notes)}[sys.argv[1]](*sys.argv[2:])
