"""Answers typed one to a line, such as `1a: 9/14`, in a text file or a course system's text box."""

import re

from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.model import Entry, Expected
from bayesquiz.grader.submissions.readers.labels import leading_label
from bayesquiz.grader.submissions.readers.markup import without_markup

_TEXT_ENTRY = re.compile(r"(?:onlinetext|_submissionText|_text(?:-\d+)?)\.html$|\.txt$")
_BEFORE_A_LABEL = re.compile(r"[,;] +(?=\d{1,3}[a-z]{1,2} ?[:=)])")


def read(file: File, expected: Expected) -> list[Candidate]:
    """A text file, or a course system's page for a text box, as one candidate."""
    is_text_box = file.candidate.lms and file.suffix == ".html" and file.candidate.lms.system == "brightspace"
    return find(file.text, file.candidate, expected) if is_text_box or _TEXT_ENTRY.search(file.parts[-1]) else []


def find(text: str, holder: Candidate, expected: Expected) -> list[Candidate]:
    """`holder` with the answers in the text, if it has any. A line with no label continues the answer above it."""
    labels = set(expected.labels)
    lines: dict[str, list[str]] = {}
    label = ""
    text = _BEFORE_A_LABEL.sub("\n", without_markup(text))
    for line in filter(None, map(str.strip, text.splitlines())):
        found, rest = leading_label(line, labels)
        if label := found or label:
            lines.setdefault(label, []).append(rest)
    if not lines:
        return []
    candidate = holder._replace(answers={label: _entry(lines.get(label, [])) for label in expected.labels})
    if unknown := sorted(lines.keys() - labels):
        return [candidate.with_kind("fault", f"answers {unknown[0]}, which is not a blank in this set")]
    return [candidate]


def _entry(lines: list[str]) -> Entry:
    given = list(filter(None, lines))
    return Entry("\n".join(given), problem="this answer runs over several lines" if len(given) > 1 else "")
