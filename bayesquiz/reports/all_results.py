"""Writing every file of a class's results."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import deadline
from bayesquiz.grader.files.set_folder import ResultFile
from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.patterns import table as patterns
from bayesquiz.grader.results import copying, rows
from bayesquiz.grader.results.findings import Findings
from bayesquiz.grader.results.gradebooks import total_notices, write_gradebooks
from bayesquiz.grader.results.review import write_review
from bayesquiz.grader.results.workbook import write_results
from bayesquiz.grader.tables import write_csv
from bayesquiz.reports.class_report import write_report
from bayesquiz.reports.feedback import write_feedback
from bayesquiz.reports.kept_pages import KeptPages
from bayesquiz.reports.remarks import RemarkWriter


def write_all(
    folder: Path, problem_set: ProblemSet, findings: Findings, remark_writer: RemarkWriter, kept: KeptPages
) -> None:
    marked = findings.marked
    now = datetime.now(UTC)
    marked.notices[:0] = write_feedback(folder, marked, remark_writer, now, kept)
    marked.notices[:0] = total_notices(marked)
    marked.notices[:0] = _still_open(marked, now)
    # Only now is it known whose feedback could not be worded, which the workbook and the report list.
    marked.notices.extend(remark_writer.notices())
    write_csv(folder / ResultFile.GRADES, rows.GRADES, rows.grade_rows(marked))
    write_csv(folder / ResultFile.ANSWERS, rows.ANSWERS, rows.answer_rows(marked))
    write_csv(folder / ResultFile.SUBMISSIONS, rows.SUBMISSIONS, rows.submission_rows(marked))
    if findings.suspicions:
        write_csv(folder / ResultFile.COPYING, copying.HEADER, copying.rows(findings.suspicions))
    write_csv(folder / ResultFile.PATTERNS, patterns.HEADER, patterns.rows(findings.patterns))
    write_review(folder, findings.waiting, marked)
    write_gradebooks(folder, marked)
    write_results(folder / ResultFile.WORKBOOK, findings)
    write_report(folder / ResultFile.REPORT, problem_set, findings, remark_writer)


def _still_open(marked: MarkedClass, now: datetime) -> Iterator[Notice]:
    """A notice if the set is being marked while work can still come on time."""
    quiz = marked.record.quiz
    grace = quiz.late.grace if quiz.late else timedelta()
    if not quiz.due or now > quiz.due + grace:
        return
    sentences = [f"The deadline has not passed: work is on time until {deadline(quiz.due + grace, quiz.zone)}."]
    if marked.with_status("missing"):
        sentences.append("Those who are missing may still hand in.")
    if any(not each.open_until or now > each.open_until for each in marked.scored):
        sentences.append("The feedback holds keys and solutions, so do not return it yet.")
    yield Notice("feedback", " ".join(sentences))
