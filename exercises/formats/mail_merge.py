"""The private table from which a mail merge sends each student their own file."""

from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.tables import write_csv

_OWN_FILES = ("html", "pdf", "ipynb")
"""The formats that give each student a file, whose ending is the format's name."""


def write(problem_set: ProblemSet, folder: SetFolder) -> None:
    """A row for each student now on the roster. Writes nothing for a set with no files for named students."""
    record = problem_set.record
    endings = [name for name in record.formats if name in _OWN_FILES]
    files = {sheet.owner: sheet.file for sheet in record.sheets if not sheet.coded}
    rows = [
        (student.id, student.name, student.email, *(f"{files[student.id]}.{ending}" for ending in endings))
        for student in record.roster.students
        if student.id in files
    ]
    if endings and rows:
        header = ("student", "name", "email", "file", *(f"{ending}_file" for ending in endings[1:]))
        write_csv(folder.mail_merge, header, rows)
