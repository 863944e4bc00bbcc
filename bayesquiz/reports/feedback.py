"""A feedback page for each student, and the zip or mail-merge table that returns it."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from markupsafe import Markup

from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.grader.files.disk import write_whole
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.files.safe_names import FileNames
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.marking.whole_class import MarkedClass, Result
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.tables import write_csv
from bayesquiz.reports.marked_question import MarkedHtml, MarkedText
from bayesquiz.reports.remarks import UNAVAILABLE, RemarkWriter, Section

_ZIPS = {"canvas": ResultFile.CANVAS_FEEDBACK, "moodle": ResultFile.MOODLE_FEEDBACK}
_MERGE = ("student", "name", "email", "subject", "score", "out_of", "page", "feedback")
_PROVISIONAL = "Some of your work is waiting for a marker, so this total may change."


def page_names(marked: MarkedClass) -> dict[str, str]:
    """By student. A page is named as their sheet was, if that was named for them."""
    own = {sheet.owner: sheet.file for sheet in marked.record.sheets if not sheet.coded}
    names = FileNames(own.values())
    students = sorted(result.student.id for result in marked.scored)
    return {student: f"{SetFolder.FEEDBACK}/{own.get(student) or names.add(student)}.html" for student in students}


def write_feedback(folder: Path, marked: MarkedClass, remark_writer: RemarkWriter) -> None:
    """Work that came in a course system's download goes back in its zip, and all other work by mail merge."""
    pages, names, routes = _Pages(marked, remark_writer), page_names(marked), _routes(marked.scored)
    letters = []
    for result in tracked(marked.scored, "Writing feedback"):
        student, sections = result.student.id, list(remark_writer.sections(result))
        write_whole(folder / names[student], pages.html(result, sections))
        if student not in routes:
            letters.append((*pages.heading(result), names[student], pages.text(result, sections)))
    if letters:
        write_csv(folder / ResultFile.MAIL_MERGE, _MERGE, letters)
    for system in {system for system, _ in routes.values()}:
        with ZipFile(folder / _ZIPS[system], "w", ZIP_DEFLATED, compresslevel=1) as archive:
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
    def __init__(self, marked: MarkedClass, remark_writer: RemarkWriter) -> None:
        self._attempt = remark_writer.attempt
        self.title, self.out_of = marked.record.quiz.title, score_text(marked.out_of)
        self._html, self._text = MarkedHtml(), MarkedText()

    def heading(self, result: Result) -> tuple[str, ...]:
        student, subject = result.student, f"Your feedback on {self.title}"
        return student.id, student.name, student.email, subject, score_text(result.score), self.out_of

    def html(self, result: Result, sections: Sequence[Section]) -> str:
        return layout("feedback.html").render(
            title=self.title,
            name=result.student.name,
            id=result.student.id,
            score=score_text(result.score),
            out_of=self.out_of,
            late=result.late,
            provisional=_PROVISIONAL if result.status == "review" else "",
            sections=[(section.title, section.score, *self._in_html(section)) for section in sections],
        )

    def _written(self, writer: MarkedHtml | MarkedText, section: Section) -> list[str | None]:
        """The question and the solution. A figure can still fail as it is drawn."""
        writer.remarks = section.remarks
        return [
            self._attempt(section.sheet_owner, writer.write, passage) if passage else None
            for passage in (section.question, section.solution)
        ]

    def _in_html(self, section: Section) -> tuple[Markup, Markup]:
        writer, remarks, missing = self._html, section.remarks, f"<p>{UNAVAILABLE}</p>"
        question, solution = self._written(writer, section)
        html = question or missing
        for label, remark in remarks.items() if section.by_hand or not question else ():
            named = "" if section.by_hand else f'<span class="label">{label}</span>'
            html += f'<div class="marked">{named}{writer.answer(remark)}</div>{writer.comments([label])}'
        return Markup(html), Markup(missing if solution is None else solution)

    def text(self, result: Result, sections: Sequence[Section]) -> str:
        writer = self._text
        total = f"Total: {score_text(result.score)} of {self.out_of}.{' Handed in late.' * result.late}"
        pieces = [f"Feedback on {self.title} for {result.student.name or result.student.id}", total]
        pieces += [_PROVISIONAL] if result.status == "review" else []
        for section in sections:
            question, solution = self._written(writer, section)
            pieces += f"{section.title} ({section.score})", question or UNAVAILABLE
            if section.by_hand or not question:
                pieces.append(writer.comments(list(section.remarks)))
            if solution != "":
                pieces.append(f"Worked solution:\n{solution or UNAVAILABLE}")
        return "\n\n".join(piece.strip("\n") for piece in pieces)
