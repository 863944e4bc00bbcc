"""Make a set: a sheet for each student, the record and the keys."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from bayesquiz.commands.arguments import names_in
from bayesquiz.exercises.formats import FORMATS, mail_merge
from bayesquiz.exercises.handout import Handout, Output
from bayesquiz.exercises.keys import write_keys
from bayesquiz.exercises.quiz import load_quiz
from bayesquiz.exercises.revision import revised
from bayesquiz.exercises.sets import MAX_COPIES, empty_record, with_roster, with_sheets
from bayesquiz.grader.errors import InputError, did_you_mean
from bayesquiz.grader.record import load_record, locked, record_path, save_record
from bayesquiz.grader.roster import read_roster


@dataclass(frozen=True)
class Made:
    folder: Path
    sheets: int
    new_sheets: int
    new_files: list[Path]
    changed_files: list[Path]
    notices: list[str]


def make(
    quiz: str | Path,
    *,
    out: str | Path,
    roster: str | Path | None = None,
    copies: int = 0,
    seed: str | int | None = None,
    formats: str | Iterable[str] = (),
    keep_numbers: bool = False,
    accept_old: bool = False,
) -> Made:
    """Make a set in `out`, or add students and formats to the one that is there. Nobody's numbers ever change."""
    folder = Path(out)
    wanted = _formats(formats)
    if not 0 <= copies <= MAX_COPIES:
        raise InputError(f"--copies must be from 1 to {MAX_COPIES:,}")
    if accept_old and not keep_numbers:
        raise InputError("--accept-old goes with --keep-numbers")
    if not (roster or copies or record_path(folder).exists()):
        raise InputError("say who the sheets are for: give --roster FILE, or --copies N for sheets with codes")
    loaded = load_quiz(Path(quiz))
    people = read_roster(Path(roster)) if roster else None
    given_seed = loaded.spec.seed if seed is None else str(seed)

    output = Output(folder, notices=list(people.notices) if people else [])
    with locked(folder):
        if record_path(folder).exists():
            record = revised(
                load_record(folder),
                loaded,
                given_seed,
                output.notices,
                keep_numbers=keep_numbers,
                accept_old=accept_old,
            )
        else:
            record = empty_record(loaded, given_seed or loaded.settings.seed)
        before = len(record.sheets)
        if people:
            record = with_roster(record, people, output.notices)
        record = with_sheets(record, loaded.exercises, copies, output.notices)
        record = replace(record, formats=tuple(dict.fromkeys((*record.formats, *wanted))) or ("html",))
        # The record goes first: a sheet must never exist that cannot be marked.
        save_record(folder, record)
        handout = Handout(record, loaded.exercises)
        write_keys(folder / "private" / "key.csv", handout)
        for name in record.formats:
            _write(name, handout, output)
        mail_merge.write(handout, output)
    return Made(folder, len(record.sheets), len(record.sheets) - before, output.new, output.changed, output.notices)


def _write(name: str, handout: Handout, output: Output) -> None:
    try:
        import_module(f"bayesquiz.exercises.formats.{FORMATS[name]}").write(handout, output)
    except InputError as error:
        if not error.line:
            raise
        # Wording that fails for a few students' numbers is met only now, when those numbers are on record.
        remedy = f"Mend the wording and add --keep-numbers or, if nothing was handed out, delete {output.folder}"
        raise InputError(f"{error.cause}. {remedy}", error.file, error.line) from None


def _formats(formats: str | Iterable[str]) -> list[str]:
    names = [name.lower() for name in names_in(formats)]
    for name in names:
        if name not in FORMATS:
            raise InputError(f"there is no format {name!r}{did_you_mean(name, FORMATS)}")
    return names
