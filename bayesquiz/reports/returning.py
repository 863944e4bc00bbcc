"""How each student's feedback gets back to them: in a course system's zip, by mail merge, or both."""

import json
from collections.abc import Container, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.notices import ForCommands, Notice, Students
from bayesquiz.grader.roster.systems import SYSTEMS

_OPEN_ANYWHERE = (".html", ".htm", ".txt")


class Route(NamedTuple):
    """A place in a course system's zip. Canvas gives it the student's own file name, so it must be of that type."""

    archive: ResultFile
    name: str

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def opens_anywhere(self) -> bool:
        return self.suffix in _OPEN_ANYWHERE

    def content(self, page: bytes, text: str) -> bytes:
        if self.suffix == ".json":
            return json.dumps(text.splitlines(), ensure_ascii=False, indent=0).encode(errors="replace")
        return text.encode(errors="replace") if self.suffix == ".txt" else page


def routes(marked: MarkedClass) -> dict[str, Route]:
    """By student. An upload that held several students' work gets none."""
    sharers: dict[Route, list[str]] = {}
    for result in marked.scored:
        if (sent := result.submission) and sent.origin and (archive := SYSTEMS[sent.origin].feedback):
            sharers.setdefault(Route(archive, sent.return_as), []).append(result.student.id)
    usable = {route: students for route, students in sharers.items() if route.opens_anywhere or route.suffix == ".json"}
    return {students[0]: route for route, students in usable.items() if len(students) == 1}


def unreachable(final: Sequence[Result], routes: Container[str]) -> Iterator[Notice]:
    """A notice of the students whom neither a course system's zip nor email can reach.

    A class that has neither gets its feedback in some other way, and needs none.
    """
    has_a_way = any(each.student.email or (each.submission and each.submission.origin) for each in final)
    lost = [each.student.id for each in final if not (each.student.email or each.student.id in routes)]
    if lost and has_a_way:
        by_file = f", and the roster has no email for them. Attach each one's page from {SetFolder.FEEDBACK}/"
        remedy = ForCommands(f"{by_file} to a comment on their work.", ". Give each their own page in another way.")
        yield Notice.of("feedback", "No upload can return feedback to ", Students(lost), remedy)
