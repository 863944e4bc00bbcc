"""The readers against files that course systems and forms wrote."""

from pathlib import Path

import pytest

from bayesquiz.grader.roster.reading import read_roster
from bayesquiz.grader.submissions.lms_filenames import lms_upload
from bayesquiz.grader.submissions.model import Expected
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import read_table
from support.inbox import collect

SHARED = Path(__file__).parents[3] / "shared"
SAMPLES = SHARED / "lms" / "samples"
NUMBERS = ["kadjei", "004217", "004388", "010052"]
EMAILS = [f"{login}@example.edu" for login in ("kadjei", "zmuller", "toneill", "mvanderberg")]
ROSTERS = {
    "canvas_gradebook_export.csv": NUMBERS,
    "canvas_gradebook_export_semicolon_bom.csv": NUMBERS,
    "moodle_participants_with_ids.csv": NUMBERS,
    "moodle_participants.csv": EMAILS,
    "moodle_grading_worksheet.csv": EMAILS,
}
FORMS = sorted([*SAMPLES.glob("google_forms*"), *SAMPLES.glob("microsoft_forms*")])


def expecting(roster, labels=("1a", "1b", "1c")):
    students = read_roster(roster).students
    return Expected("set", labels, students, {student.id: "" for student in students})


def typed(inbox):
    return {key: [entry.typed for entry in each.answers.values()] for key, each in inbox.counted.items()}


@pytest.mark.parametrize("name", ROSTERS)
def test_rosters(name):
    roster = read_roster(SAMPLES / name)
    assert sorted(student.id for student in roster.students) == sorted(ROSTERS[name])
    assert roster.system == name.split("_")[0]


@pytest.mark.parametrize("roster", ROSTERS)
@pytest.mark.parametrize("form", FORMS, ids=lambda path: path.name)
def test_every_form_with_every_roster(form, roster):
    inbox = collect([form], expecting(SAMPLES / roster))
    answers = [["9/14", "5/14", "Urn A"], ["64.7%", ".353", "Urn A"], ["0.75", "1/4", "Urn A"]]
    assert typed(inbox) == dict(zip(ROSTERS[roster][1:], answers, strict=True))
    assert [receipt.outcome for receipt in inbox.receipts] == ["counted", "superseded", "counted", "counted"]


@pytest.mark.parametrize("roster", ROSTERS)
@pytest.mark.parametrize(
    ("system", "owners"), [("canvas", [1, 2, 2, 3, 0, 0, 0, None, None]), ("moodle", [1, 2, 2, 3, 0, 0])]
)
def test_download_names(tmp_path, roster, system, owners):
    names = (SAMPLES / f"{system}_submission_names.txt").read_text(encoding="utf-8").splitlines()
    assert all(lms_upload(name.split("/")).system == system for name in names)
    for name, owner in zip(names, owners, strict=False):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"%PDF")
        [receipt] = collect([tmp_path / name], expecting(SAMPLES / roster)).receipts
        assert receipt.student == ("" if owner is None else ROSTERS[roster][owner])


def test_converted_cells_offer_what_was_typed():
    for row in read_table(SAMPLES / "autoconverted_cells.xlsx")[0].rows[1:]:
        entry = entry_of(row.cells[1])
        assert row.cells[0].split()[0].lstrip("0") in (entry.candidates or [entry.typed])


def test_the_example_class():
    examples = SHARED / "examples"
    inbox = collect([examples / "answers.csv"], expecting(examples / "roster.csv", ("1a", "1b", "1c", "1d")))
    assert typed(inbox)["0057"] == ["9", "11", "9/20", "4/9"]
    assert (len(inbox.counted), inbox.problems, inbox.notices) == (3, [], [])
