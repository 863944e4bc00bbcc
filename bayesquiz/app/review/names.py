"""Students by name, where the files have ids."""

import re
from collections import Counter
from collections.abc import Iterable

from flask import g

from bayesquiz.app.current import current_set
from bayesquiz.app.review.session import screen
from bayesquiz.grader.roster.directory import loose_spelling, name_words
from bayesquiz.grader.roster.students import Student

# Not part of a file's name, a quotation or a row's number, nor beside its name already.
_WORD = re.compile(r"""(?<![^\s])(?<!row )(?<!paper )(?<!sheet )\w{4,}(?=$|'s |[,.:;)](?:\s|$)|\s(?!\())""")


def _names() -> dict[str, str]:
    if "names" not in g:
        record = current_set().record
        g.names = {each.id: each.name for each in record.everyone if each.name}
    names: dict[str, str] = g.names
    return names


@screen.app_template_filter()
def name_of(student: str) -> str:
    """With their id, if someone else has the same name."""
    if "name_counts" not in g:
        g.name_counts = Counter(map(loose_spelling, _names().values()))
    name = _names().get(student, student)
    return Student(student, name).name_and_id if g.name_counts[loose_spelling(name)] > 1 else name


@screen.app_template_filter()
def with_names(text: str) -> str:
    """A notice or a cause, with a name before each id."""
    return _WORD.sub(lambda word: Student(word[0], _names().get(word[0], "")).name_and_id, text)


def students_fitting(text: str, students: Iterable[Student]) -> list[Student]:
    """Those whose id, name or email holds every word. Those who have them as whole words come first."""
    wanted, whole, partly = name_words(text), [], []
    for student in students if wanted else ():
        words = name_words(f"{student.id} {student.name} {student.email.partition('@')[0]}")
        if all(each in words for each in wanted):
            whole.append(student)
        elif all(any(each in word for word in words) for each in wanted):
            partly.append(student)
    return whole + partly
