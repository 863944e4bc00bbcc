"""Write a set in further formats, from its record alone."""

from collections.abc import Iterable
from pathlib import Path
from secrets import token_hex

from msgspec.structs import replace

from bayesquiz.commands.make import Made
from bayesquiz.commands.set_writing import check_suits_followup, format_names, write_set
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.progress import Progress, reporting_to
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record


def add_formats(set_folder: str | Path, formats: str | Iterable[str] = (), *, progress: Progress | None = None) -> Made:
    """Unlike `make`, this reads no quiz or roster, and so takes in none of their changes. Lost files are restored."""
    folder, wanted = SetFolder(set_folder), format_names(formats)
    if load_record(folder).follows_up:
        check_suits_followup(wanted)
    with folder.locked(), reporting_to(progress):
        record = load_record(folder)
        all_formats = tuple(dict.fromkeys((*record.formats, *wanted)))
        record = replace(record, formats=all_formats, stamp=record.stamp or token_hex(16))
        notices = write_set(ProblemSet.restored(record), folder, asked_for=set(wanted))
    return Made(folder.path, len(record.sheets), 0, folder.new_files, folder.changed_files, notices)
