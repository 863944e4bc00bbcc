"""The class page as a SCORM activity, which knows who is logged in and keeps their answers in the course system."""

from collections import defaultdict
from collections.abc import Iterator

from bayesquiz.exercises.formats.lms.scorm_package import scorm_package
from bayesquiz.exercises.formats.web.class_page import class_html
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.notices import Notice

_ADVICE = (
    "SCORM: add {name} to the course as a SCORM package, with a maximum grade of 0, since it marks nothing. "
    "Afterwards, give its Interactions report to `grade`."
)


def write(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    record = problem_set.record
    html = class_html(problem_set, "scorm.html", _logins(problem_set))
    package = scorm_package(html, title=record.quiz.title, identifier=f"bayesquiz-{record.set_id}")
    folder.write(folder.scorm_package, package)
    return [Notice("format", _ADVICE.format(name=folder.scorm_package.name))]


def _logins(problem_set: ProblemSet) -> Iterator[tuple[str, str]]:
    """Each login that one student has, with their sheet's owner. The line break keeps it apart from anything typed."""
    owners = defaultdict(list)
    for sheet in problem_set.record.sheets:
        if (student := problem_set.student(sheet)) and student.login:
            owners[f"\n{student.login.lower().upper()}"].append(sheet.owner)
    return ((login, owner) for login, (owner, *others) in owners.items() if not others)
