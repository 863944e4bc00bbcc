"""A feedback page for each student, and the zip or mail-merge table that returns it."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from markupsafe import Markup
from msgspec import structs

from bayesquiz.exercises.document.tree import Document, Passage
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.exercises.writers.messages import deadline
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.files.disk import write_whole
from bayesquiz.grader.files.memory import key_of
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.files.safe_names import FileNames
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.marking.marked_class import MarkedClass, Result
from bayesquiz.grader.notices import ForCommands, Notice, Students
from bayesquiz.grader.results.rows import score_text
from bayesquiz.grader.submissions.model import NO_SCAN, Entry
from bayesquiz.grader.tables import write_csv
from bayesquiz.reports import returning
from bayesquiz.reports.handwriting import handwriting_of
from bayesquiz.reports.kept_pages import Feedback, KeptPages
from bayesquiz.reports.marked_question import MarkedHtml, MarkedText
from bayesquiz.reports.remarks import UNAVAILABLE, RemarkWriter, Section

_MERGE = ("student", "name", "email", "subject", "score", "out_of", "page", "feedback")
_PROVISIONAL = "Some of your work is waiting for a marker, so this total may change."
_MISSING_PAGE = (
    "A page of your paper was missing from the scans, so these are marked as unanswered: {}. "
    "If you handed that page in, tell your teacher."
)
_MOST_NAMED = 20


def page_names(marked: MarkedClass) -> dict[str, str]:
    """By student. A page is named as their sheet was, if that was named for them."""
    own = {sheet.owner: sheet.file for sheet in marked.record.sheets if not sheet.coded}
    names = FileNames(own.values())
    students = sorted(result.student.id for result in marked.scored)
    return {student: f"{SetFolder.FEEDBACK}/{own.get(student) or names.add(student)}.html" for student in students}


def write_feedback(
    folder: Path, marked: MarkedClass, remark_writer: RemarkWriter, now: datetime, kept: KeptPages
) -> list[Notice]:
    """A page for each student with a score. Those whose scores are final also go into a zip or the mail merge."""
    pages, names, routes = _Pages(marked, remark_writer, kept), page_names(marked), returning.routes(marked)
    keyless = {each.student.id: each.open_until for each in marked.scored if each.open_until and now <= each.open_until}
    letters = []
    with ExitStack() as stack:
        archive = cache(lambda name: stack.enter_context(ZipFile(folder / name, "w", ZIP_DEFLATED, compresslevel=1)))
        for result in tracked(marked.scored, "Writing feedback"):
            student, is_final = result.student.id, result.status == "graded"
            route = routes.get(student)
            with_text = is_final and not (route and route.suffix == ".html")
            page, text = pages.feedback(result, names[student], keyless.get(student), with_text=with_text)
            write_whole(folder / names[student], page)
            if not is_final:
                continue
            if route:
                archive(route.archive).writestr(route.name, route.content(page, text))
            if not (route and route.opens_anywhere):
                letters.append((*pages.heading(result), names[student], text))
    if letters:
        write_csv(folder / ResultFile.MAIL_MERGE, _MERGE, letters)
    return [*returning.unreachable(marked.final, routes), *_keyless_notice(keyless, pages)]


def _without_keys(section: Section) -> Section:
    """The advice on a mistake goes too, since it may work out the answer."""
    remarks = {label: structs.replace(remark, key="", advice=None) for label, remark in section.remarks.items()}
    return structs.replace(section, remarks=remarks, solution=Passage(Document(())))


def _with_pictures(section: Section, pictures: Mapping[str, str]) -> Section:
    remarks = {
        label: structs.replace(remark, picture=pictures.get(label, "")) for label, remark in section.remarks.items()
    }
    return structs.replace(section, remarks=remarks)


def _keyless_notice(until: Mapping[str, datetime], pages: "_Pages") -> list[Notice]:
    if not until:
        return []
    when = pages.when(max(until.values()))
    lack = " has verdicts but no keys or solutions, since they may still hand in. "
    remedy = ForCommands(f"Run this again after {when} to add them.", f"Download it after {when}, and it has them.")
    return [Notice.of("feedback", "Feedback for ", Students(list(until)), lack, remedy)]


def _penalty_sum(result: Result) -> str:
    """Such as `10 earned − 2 (20% of 10, 2 days late) = 8.`"""
    terms = "".join(
        f" − {score_text(each.lost)} ({score_text(each.lateness.share * 100)}% of {score_text(each.earned)}, "
        f"{each.lateness.reason})"
        for each in result.deductions
    )
    return f"{score_text((result.score or Q(0)) + result.lost)} earned{terms} = {score_text(result.score)}."


def _on_missing_pages(result: Result) -> list[str]:
    """The labels that were left unanswered for want of a scan."""
    answers = result.submission.answers if result.submission else {}
    unanswered = (mark.blank.label for mark in result.marks if mark.verdict == "blank")
    return [label for label in unanswered if answers.get(label) == Entry("", scan=NO_SCAN)]


class _Pages:
    def __init__(self, marked: MarkedClass, remark_writer: RemarkWriter, kept: KeptPages) -> None:
        self._kept, self._faults = kept, remark_writer.faults
        self._set_key = key_of("feedback", marked.record, marked.cancelled_blanks)
        self._attempt, self._sections = remark_writer.attempt, remark_writer.sections
        self.title, self._marked = marked.record.quiz.title, marked
        self._html, self._text = MarkedHtml(), MarkedText()
        self._zone = marked.record.quiz.zone

    def out_of(self, result: Result) -> str:
        return score_text(self._marked.out_of_for(result))

    def when(self, time: datetime) -> str:
        return deadline(time.astimezone(self._zone))

    def about(self, result: Result, keys_after: datetime | None) -> list[str]:
        """What stands under the total: any penalty, which submission was marked, and what is still to come."""
        lines = [_penalty_sum(result)] if result.deductions else []
        if (sent := result.submission) and sent.answers:
            lines.append(f"Marked: {self._named(sent.source, sent.time)}.")
            if others := [self._named(*other) for other in sent.others[-_MOST_NAMED:]]:
                more = f"; and {len(sent.others) - len(others)} more" if sent.others[_MOST_NAMED:] else ""
                lines.append(f"Also received, and not counted: {'; '.join(others)}{more}.")
        if lost := _on_missing_pages(result):
            lines.append(_MISSING_PAGE.format(", ".join(lost)))
        if keys_after:
            lines.append(f"Answers and worked solutions are held back until {self.when(keys_after)}.")
        return lines + [_PROVISIONAL] * (result.status == "review")

    def _named(self, source: str, time: datetime | None) -> str:
        source = " + ".join(part.rpartition("/")[2] for part in source.split(" + "))
        with suppress(OverflowError):
            return f"{source} ({self.when(time)})" if time else source
        return source

    def heading(self, result: Result) -> tuple[str, ...]:
        student, subject = result.student, f"Your feedback on {self.title}"
        return student.id, student.name, student.email, subject, score_text(result.score), self.out_of(result)

    def feedback(self, result: Result, name: str, keys_after: datetime | None, *, with_text: bool) -> Feedback:
        """The last run's, if that was written from the same. `name` is the page's."""
        lines, scans = self.about(result, keys_after), self._marked.inbox.pages_of(result.submission)
        # A student's work is what the set makes of the rest of their result.
        key = key_of(self._set_key, replace(result, work={}), scans, lines, keys_after, with_text)
        if not (feedback := self._kept.get(key, name)):
            faults = len(self._faults)
            feedback = self._worded(result, lines, has_keys=not keys_after, with_text=with_text)
            # Prose that failed is tried again each time, so that the teacher is told each time.
            if len(self._faults) == faults:
                self._kept.put(key, feedback)
        return feedback

    def _worded(self, result: Result, lines: Sequence[str], *, has_keys: bool, with_text: bool) -> Feedback:
        sections = [section if has_keys else _without_keys(section) for section in self._sections(result)]
        page = self.html(result, sections, lines)
        return Feedback(page.encode(errors="replace"), self.text(result, sections, lines) if with_text else "")

    def html(self, result: Result, sections: Sequence[Section], lines: Sequence[str]) -> str:
        boxes, pages = handwriting_of(self._marked, result)
        sections = [_with_pictures(section, boxes) for section in sections] if boxes else sections
        return layout("feedback.html").render(
            title=self.title,
            name=result.student.name,
            id=result.student.id,
            score=score_text(result.score),
            out_of=self.out_of(result),
            late=result.late,
            lines=lines,
            pages=pages,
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

    def text(self, result: Result, sections: Sequence[Section], lines: Sequence[str]) -> str:
        writer = self._text
        total = f"Total: {score_text(result.score)} of {self.out_of(result)}.{' Handed in late.' * result.late}"
        pieces = [f"Feedback on {self.title} for {result.student.name_or_id}", total]
        pieces += lines
        for section in sections:
            question, solution = self._written(writer, section)
            pieces += f"{section.title} ({section.score})", question or UNAVAILABLE
            if section.by_hand or not question:
                pieces.append(writer.comments(list(section.remarks)))
            if solution != "":
                pieces.append(f"Worked solution:\n{solution or UNAVAILABLE}")
        return "\n\n".join(piece.strip("\n") for piece in pieces)
