"""A feedback page for each student, and the zip or mail-merge table that returns it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from markupsafe import Markup

from bayesquiz.exercises.document.writer import Writer
from bayesquiz.exercises.layouts import layout
from bayesquiz.exercises.reports.remarks import UNAVAILABLE, Commentator, Fault, Section
from bayesquiz.exercises.reports.writers import MarkedHtml, MarkedText
from bayesquiz.grader.filenames import FileNames
from bayesquiz.grader.files import write_whole
from bayesquiz.grader.grading import MarkedClass, Result
from bayesquiz.grader.parallel import shared_out
from bayesquiz.grader.results.folder import FEEDBACK
from bayesquiz.grader.results.tables import printed
from bayesquiz.grader.tables import csv_lines, write_csv_lines

_MERGE = ("student", "name", "email", "subject", "score", "out_of", "page", "feedback")
_PROVISIONAL = "Some of your work is waiting for a marker, so this total may change."


def page_names(marked: MarkedClass) -> dict[str, str]:
    """By student. A page is named as their sheet was, if that was named for them."""
    own = {sheet.owner: sheet.file for sheet in marked.record.sheets if not sheet.coded}
    names = FileNames(own.values())
    students = sorted(result.student.id for result in marked.scored)
    return {student: f"{FEEDBACK}/{own.get(student) or names.add(student)}.html" for student in students}


def write_feedback(
    folder: Path, marked: MarkedClass, commentator: Commentator, meanwhile: Callable[[], object]
) -> None:
    """Work that came in a course system's download goes back in its zip, and all other work by mail merge."""
    pages, names, routes = _Pages(marked, commentator), page_names(marked), _routes(marked.scored)

    def write(result: Result) -> tuple[bytes, list[Fault]]:
        student, known = result.student.id, len(commentator.faults)
        sections = list(commentator.sections(result))
        write_whole(folder / names[student], pages.html(result, sections))
        rows = [] if student in routes else [(*pages.heading(result), names[student], pages.text(result, sections))]
        return csv_lines(rows), commentator.faults[known:]

    def letters() -> Iterator[bytes]:
        for line, faults in shared_out(write, marked.scored, "Writing feedback", meanwhile=meanwhile, slow=True):
            commentator.faults += faults
            yield line

    write_csv_lines(folder / "mail-merge.csv", _MERGE, letters())
    if len(routes) == len(marked.scored):
        (folder / "mail-merge.csv").unlink()
    for system in {system for system, _ in routes.values()}:
        with ZipFile(folder / f"feedback-{system}.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for student, (origin, name) in routes.items():
                if origin == system:
                    archive.writestr(name, (folder / names[student]).read_bytes())


def _routes(results: Sequence[Result]) -> dict[str, tuple[str, str]]:
    """By student: the course system, and the name in its zip. An upload that held several students' work gets none."""
    sharers: dict[tuple[str, str], list[str]] = {}
    for result in results:
        if (sent := result.submission) and sent.origin and sent.return_as:
            sharers.setdefault((sent.origin, sent.return_as), []).append(result.student.id)
    return {students[0]: route for route, students in sharers.items() if len(students) == 1}


class _Pages:
    def __init__(self, marked: MarkedClass, commentator: Commentator) -> None:
        self._attempt = commentator.attempt
        self.title, self.out_of = marked.record.quiz.title, printed(marked.out_of)
        self._html, self._text = MarkedHtml(), MarkedText()

    def heading(self, result: Result) -> tuple[str, ...]:
        student, subject = result.student, f"Your feedback on {self.title}"
        return student.id, student.name, student.email, subject, printed(result.score), self.out_of

    def html(self, result: Result, sections: Sequence[Section]) -> str:
        return layout("feedback.html").render(
            title=self.title,
            name=result.student.name,
            id=result.student.id,
            score=printed(result.score),
            out_of=self.out_of,
            late=result.late,
            provisional=_PROVISIONAL if result.status == "review" else "",
            sections=[(section.title, section.score, *self._in_html(section)) for section in sections],
        )

    def _written(self, writer: Writer, section: Section) -> list[str | None]:
        """The question and the solution. A figure can still fail as it is drawn."""
        return [
            self._attempt(section.sheet, writer.write, passage, section.remarks) if passage else None
            for passage in (section.question, section.solution)
        ]

    def _in_html(self, section: Section) -> tuple[Markup, Markup]:
        writer, remarks, missing = self._html, section.remarks, f"<p>{UNAVAILABLE}</p>"
        question, solution = self._written(writer, section)
        html = question or missing
        for label, remark in remarks.items() if section.by_hand or not question else ():
            named = "" if section.by_hand else f'<span class="label">{label}</span>'
            html += f'<div class="marked">{named}{writer.answer(remark)}</div>{writer.comments([label], remarks)}'
        return Markup(html), Markup(missing if solution is None else solution)

    def text(self, result: Result, sections: Sequence[Section]) -> str:
        writer = self._text
        total = f"Total: {printed(result.score)} of {self.out_of}.{' Handed in late.' * result.late}"
        pieces = [f"Feedback on {self.title} for {result.student.name or result.student.id}", total]
        pieces += [_PROVISIONAL] if result.status == "review" else []
        for section in sections:
            question, solution = self._written(writer, section)
            pieces += f"{section.title} ({section.score})", question or UNAVAILABLE
            if section.by_hand or not question:
                pieces.append(writer.comments(list(section.remarks), section.remarks))
            if solution != "":
                pieces.append(f"Worked solution:\n{solution or UNAVAILABLE}")
        return "\n\n".join(piece.strip("\n") for piece in pieces)
