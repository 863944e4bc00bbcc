"""Mark submissions, and write the results."""

from pathlib import Path

from bayesquiz.commands.marking import Marking, public_score, submission_paths
from bayesquiz.commands.views import Graded, SharedMistake
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.messages import some_of
from bayesquiz.grader.core.rational import standard_fraction
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.progress import Progress, reporting_to
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.patterns.search import find_patterns
from bayesquiz.grader.record import load_record
from bayesquiz.grader.results import history
from bayesquiz.grader.results.copying import check_copying
from bayesquiz.grader.results.findings import Findings
from bayesquiz.grader.results.folder import ResultsFolder
from bayesquiz.grader.results.saved_marks import save_marks
from bayesquiz.grader.results.staleness import file_digests, record_digest
from bayesquiz.grader.results.statistics import blank_statistics
from bayesquiz.grader.results.summary import summarise
from bayesquiz.reports.all_results import write_all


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
    paths = submission_paths(folder, submissions)
    problem_set = ProblemSet.restored(load_record(folder))
    with folder.locked(), reporting_to(progress):
        results = ResultsFolder(_results_path(folder, out), problem_set.record.set_id)
        results.check_free(paths, replace=replace)
        made_from = record_digest(problem_set.record) | file_digests(folder, {folder.submissions, *paths})
        marking = Marking(folder, problem_set, paths, results)
        marked = marking.marked
        if not (paths or marking.decisions):
            raise InputError(
                "does not exist; put the submissions there, or name them after the set", folder.submissions
            )
        if not replace:
            _check_nobody_is_lost(marking, results)
        marked.notices.extend(results.keep_filled_in(folder.decisions))
        made_from |= file_digests(folder, [folder.decisions])
        changes = history.changes(results.last, marked)
        patterns = find_patterns([(each.student.id, work) for each in marked.scored for work in each.work.values()])
        findings = Findings(marked, marking.waiting, blank_statistics(marked), check_copying(marked), changes, patterns)
        with results.replaced(history.seen_in(marked)) as aside:
            write_all(aside, problem_set, findings, marking.remark_writer)
            save_marks(aside, marked, marking.decisions, dict(sorted(made_from.items())))
    return Graded(
        results.path,
        folder.decisions,
        marking.grades,
        standard_fraction(marked.out_of),
        len(marking.waiting),
        {student: (public_score(before), public_score(after)) for student, before, after in changes},
        findings.suspicions,
        marked.notices,
        {each.student.id: standard_fraction(each.lost) for each in marked.scored if each.deductions},
        [
            SharedMistake([blank.label for blank in each.blanks], str(each.formula), each.students, each.doubts_key)
            for each in patterns
        ],
        summarise(marked),
    )


def _results_path(folder: SetFolder, out: str | Path | None) -> Path:
    path = Path(out or folder.results)
    if path.resolve().is_relative_to(folder.handout.resolve()):
        raise InputError("is handed out to students, and results show keys and marks; choose another folder", path)
    if path.resolve() == folder.decisions.resolve():
        raise InputError("is where decisions are read from; choose another folder for the results", path)
    return path


def _check_nobody_is_lost(marking: Marking, results: ResultsFolder) -> None:
    if lacking := history.lacking(results.last, marking.marked, {each.source for each in marking.decisions.files}):
        remedy = "Give all the submissions, old and new, or add `replace` to let those marks go"
        cause = f"has marks for {some_of(lacking)}, whose work this run lacks, wholly or in part. {remedy}"
        raise InputError(cause, results.path, options=["replace"])
