"""One page for the whole class, which asks who the student is and shows their sheet.

The wording is stored once. Each sheet's name and numbers are encrypted, and the key to them is encrypted in turn
under each of the student's identifiers.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b

import msgspec

from bayesquiz.exercises.document.markers import WORDING_CLOSE, WORDING_NEXT, WORDING_OPEN
from bayesquiz.exercises.figures import Plot
from bayesquiz.exercises.formats.web.encryption import TAG_BYTES, encrypt
from bayesquiz.exercises.formats.web.sheet import about, byline, frame, particulars, questions
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.base import LATER, Fill
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.roster.directory import Directory, canvas_id, loose_spelling
from bayesquiz.grader.roster.students import Student

ROUNDS = 200
"""The cost of one guess at an identifier. `make` pays it too, for each identifier of each student."""


class _ValuesWriter(HtmlWriter):
    """Writes a passage as the number of its wording, followed by what goes into each gap of that wording."""

    def __init__(self) -> None:
        super().__init__()
        self.wordings: list[list[str]] = []
        self._images: dict[Plot, str] = {}

    def drawing(self, plot: Plot) -> str:
        """An image is a wording of its own, so that the page holds it once and not once for each student."""
        if plot.image and plot not in self._images:
            self._images[plot] = self.compiled(super().drawing(plot))(())
        return self._images[plot] if plot.image else super().drawing(plot)

    def compiled(self, text: str) -> Fill:
        self.wordings.append(LATER.split(text)[::2])
        gaps = "".join(WORDING_NEXT + stand_in[0] for stand_in in LATER.finditer(text))
        return super().compiled(f"{WORDING_OPEN}{len(self.wordings) - 1}{gaps}{WORDING_CLOSE}")


def write(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    folder.write(folder.class_page, class_html(problem_set, "class.html"))
    return []


def class_html(problem_set: ProblemSet, layout_name: str, more_secrets: Iterable[tuple[str, str]] = ()) -> str:
    """Every sheet in one page. `more_secrets` has further texts that open a sheet, each with that sheet's owner."""
    record, writer = problem_set.record, _ValuesWriter()
    shared, salt = frame(problem_set, HtmlWriter()), record.set_id
    keys, encrypted = {}, []
    for sheet in tracked(record.sheets, "Writing the class page"):
        own = [byline(sheet, particulars(problem_set, sheet)), *questions(problem_set, sheet, writer)]
        content = zlib.compress(msgspec.json.encode({"about": about(problem_set, sheet), "own": own}))
        # A key made from the content keeps the page's bytes stable, and never hides two different contents.
        keys[sheet.owner] = key = blake2b(content, digest_size=15).digest()
        encrypted.append(encrypt(key, content, salt, 1))
    secrets = (*_spellings(problem_set), *more_secrets)
    encrypted += (encrypt(secret.encode(), keys[owner], salt, ROUNDS) for secret, owner in secrets)
    page = {
        "salt": salt,
        "rounds": ROUNDS,
        "tagBytes": TAG_BYTES,
        "marks": [WORDING_OPEN, WORDING_NEXT, WORDING_CLOSE],
        "wordings": writer.wordings,
        # Sorted, so that their order says nothing of the roster's.
        "ciphertexts": dict(sorted(encrypted)),
    }
    # The page's script fills these in, and removes those that a sheet lacks.
    empty = [" "] * len(problem_set.exercises)
    return layout(layout_name).render(shared, byline="", questions=empty, prompt=_prompt(problem_set), page=page)


def _spellings(problem_set: ProblemSet) -> Iterator[tuple[str, str]]:
    """Each form of an identifier that the page's script looks for, and the owner of the one sheet that it means."""
    students = [problem_set.student(sheet) or Student(sheet.owner) for sheet in problem_set.record.sheets]
    directory = Directory(students)
    meanings = defaultdict(set)
    for student in students:
        for text in _identifiers(student):
            # JavaScript cannot fold case as Python does, but the two agree on capitals.
            spelling = loose_spelling(text).upper()
            meanings[spelling].add(found.id if (found := directory.find(text)) else "")
            if text in (student.id, student.login, student.email):
                meanings[spelling].add(student.id)
    unique = {spelling: owner for spelling, (owner, *others) in meanings.items() if owner and not others}
    yield from unique.items()
    # An id that could loosely be someone else's too must be typed exactly. No loose spelling has a space.
    yield from ((f" {each.id}", each.id) for each in students if loose_spelling(each.id).upper() not in unique)


def _identifiers(student: Student) -> set[str]:
    """A course system's own serial numbers are left out: students never see them, and anyone could count through."""
    aliases = (text for text in student.aliases if text != canvas_id(student) and not text.startswith("Participant"))
    given = (student.id, student.login, student.email, *aliases)
    return {*given, *(text.partition("@")[0] for text in given)} - {""}


def _prompt(problem_set: ProblemSet) -> str:
    students = [student for sheet in problem_set.record.sheets if (student := problem_set.student(sheet))]
    offered = {
        "student id": any(student.id not in (student.name, student.login, student.email) for student in students),
        "full name": any(student.id == student.name for student in students),
        "login": any(student.login for student in students),
        "email": any(student.email for student in students),
        "sheet code": len(students) < len(problem_set.record.sheets),
    }
    *others, last = (name for name, is_offered in offered.items() if is_offered)
    return f"Your {', '.join(others)} or {last}" if others else f"Your {last}"
