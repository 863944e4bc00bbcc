"""Mark submissions, and write the results."""

import dataclasses
from pathlib import Path

from bayesquiz.commands.marking import Marking, WatchedSet, public_score
from bayesquiz.commands.program import PROGRAM
from bayesquiz.commands.views import Graded, SharedMistake
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.core.rational import standard_fraction
from bayesquiz.grader.decisions.model import FileDecision
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.memo import Memo
from bayesquiz.grader.files.progress import Progress, reporting_to
from bayesquiz.grader.files.set_folder import ResultFile, SetFolder
from bayesquiz.grader.marking.marked_class import MarkedClass
from bayesquiz.grader.patterns.search import find_patterns
from bayesquiz.grader.results import history
from bayesquiz.grader.results.copying import check_copying
from bayesquiz.grader.results.findings import Findings
from bayesquiz.grader.results.folder import ResultsFolder
from bayesquiz.grader.results.review import awaiting
from bayesquiz.grader.results.saved_marks import save_marks
from bayesquiz.grader.results.staleness import file_digests, record_digest
from bayesquiz.grader.results.statistics import blank_statistics
from bayesquiz.grader.results.summary import summarise
from bayesquiz.reports.all_results import write_all
from bayesquiz.reports.kept_pages import KeptPages
from bayesquiz.reports.remarks import RemarkWriter
from bayesquiz.reports.review_context import ReviewContext


def grade(
    set_folder: str | Path,
    *submissions: str | Path,
    out: str | Path | None = None,
    replace: bool = False,
    progress: Progress | None = None,
) -> Graded:
    """Mark files, folders and zips of submissions, and write the results into `out` or the set's `results`.

    With none given, they are those in the set's `submissions` folder. Results that have marks for work which this run
    lacks are replaced only with `replace`.
    """
    folder = SetFolder(set_folder)
    with reporting_to(progress):
        return write_results(WatchedSet(folder, submissions, _results_path(folder, out)), replace=replace)


def write_results(watched: WatchedSet, *, replace: bool) -> Graded:
    """Bring a set's marks up to date, and write every file of its results."""
    folder = watched.folder
    with folder.locked():
        # The digests are taken before anything is read, so a file that changes meanwhile makes the results stale.
        made_from = file_digests(folder, {folder.submissions, *watched.submissions})
        watched.refresh()
        results = watched.results
        results.check_free(watched.submissions, replace=replace)
        marking = watched.marking
        if not (watched.submissions or marking.decisions):
            cause = "does not exist; put the submissions there, or name them after the set"
            raise InputError(cause, folder.submissions)
        if not replace:
            _check_nobody_is_lost(marking, results)
        # Writing adds notices of its own, which are no part of the marking.
        notices = [*marking.marked.notices, *results.keep_filled_in(folder.decisions)]
        marked = dataclasses.replace(marking.marked, notices=notices)
        made_from |= record_digest(marked.record) | file_digests(folder, [folder.decisions])
        remark_writer = RemarkWriter(marking.problem_set, marked)
        findings = _findings(marked, ReviewContext(marking.problem_set, remark_writer), results)
        with results.replaced(history.seen_in(marked)) as aside:
            write_all(aside, marking.problem_set, findings, remark_writer, KeptPages(results.path, watched.memory))
            save_marks(aside, marked, marking.decisions, dict(sorted(made_from.items())))
            watched.memory.save(aside / ResultFile.MEMORY, PROGRAM)
    return Graded(
        results.path,
        folder.decisions,
        marking.grades,
        standard_fraction(marked.out_of),
        len(findings.waiting),
        {student: (public_score(before), public_score(after)) for student, before, after in findings.changes},
        findings.suspicions,
        marked.notices,
        {each.student.id: standard_fraction(each.lost) for each in marked.scored if each.deductions},
        [
            SharedMistake([blank.label for blank in each.blanks], str(each.formula), each.students, each.doubts_key)
            for each in findings.patterns
        ],
        summarise(marked),
    )


def _findings(marked: MarkedClass, context: ReviewContext, results: ResultsFolder) -> Findings:
    # The questions are worded afresh, since any that fail are for this run to report.
    waiting = awaiting(marked, context.question_and_key, Memo())
    patterns = find_patterns([(each.student.id, work) for each in marked.scored for work in each.work.values()])
    changes = history.changes(results.last, marked)
    return Findings(marked, waiting, blank_statistics(marked), check_copying(marked), changes, patterns)


def _results_path(folder: SetFolder, out: str | Path | None) -> Path:
    path = Path(out or folder.results)
    if path.resolve().is_relative_to(folder.handout.resolve()):
        raise InputError("is handed out to students, and results show keys and marks; choose another folder", path)
    if path.resolve() == folder.decisions.resolve():
        raise InputError("is where decisions are read from; choose another folder for the results", path)
    return path


def _check_nobody_is_lost(marking: Marking, results: ResultsFolder) -> None:
    # Taking a decision back moves marks as surely as making one.
    ever = (row.meaning for row in marking.decisions.rows if isinstance(row.meaning, FileDecision))
    decided = {marking.marked.inbox.source_now(each.source, each.content) for each in ever}
    if lacking := history.lacking(results.last, marking.marked, decided):
        remedy = "Give all the submissions, old and new, or add `replace` to let those marks go"
        cause = f"has marks for {some_of(lacking)}, whose work this run lacks, wholly or in part. {remedy}"
        raise InputError(cause, results.path, options=["replace"])
