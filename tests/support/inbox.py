"""A small class, and the files that it might send."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

from bayesquiz.grader.decisions.assigning import collect_as_decided
from bayesquiz.grader.decisions.model import FileDecision
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.submissions.collect import read_candidates
from bayesquiz.grader.submissions.model import Expected, Judge

LABELS = ("1a", "1b", "2a")
ANA = Student("0042", "Ana Núñez-Peña", "anunez@uni.example", "anunez")
BEN = Student("0057", "Ben O'Hara", "bohara@uni.example", "bohara")
CHO = Student("0113", "Cho Min Seo", "cho@uni.example", "mscho")


def expect(students=(ANA, BEN, CHO), due=None, codes=()):
    owners = codes or [student.id for student in students]
    return Expected("set1", LABELS, students, {owner: f"print-{owner}" for owner in owners}, due)


def saved(owner, *typed, at="2027-01-08T14:05:12.000Z", **changes):
    """The line that a sheet saves."""
    fields = {"bayesquiz": 1, "set": "set1", "student": owner, "sheet": f"print-{owner}", "saved": at}
    fields |= {"answers": dict(zip(LABELS, typed, strict=False))} | changes
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def zipped(files, method=ZIP_DEFLATED):
    out = io.BytesIO()
    with ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [folder / name for name in files]


def collect(paths, expected, assigned=None):
    decisions = [
        FileDecision(source, each.content, each.student, "a row", each.counts, is_late=each.is_late)
        for source, each in (assigned or {}).items()
    ]
    return collect_as_decided(read_candidates(paths, expected, Memo()), expected, decisions, Judge(), Memo())


def receive(folder, files, expected=None, assigned=None):
    """The inbox for these files, which must not depend on their order."""
    paths = put(folder, files)
    inbox = collect(paths, expected or expect(), assigned or {})
    assert collect(paths[::-1], expected or expect(), assigned or {}) == inbox
    sources = [receipt.source for receipt in inbox.receipts]
    assert len(set(sources)) == len(sources)
    return inbox


def typed(inbox):
    return {
        student: [submission.answers[label].typed if label in submission.answers else None for label in LABELS]
        for student, submission in inbox.counted.items()
    }


def held(inbox):
    return [(problem.source, problem.student) for problem in inbox.problems]


def outcomes(inbox):
    return {receipt.source: receipt.outcome for receipt in inbox.receipts}
