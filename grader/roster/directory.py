"""Finding a student by whatever they, a form or a course system call them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

from bayesquiz.grader.roster.students import Student
from bayesquiz.grader.tables.headers import bare_words

_INVISIBLE = re.compile("[\\s\u200b-\u200f\u202a-\u202e\u2060\ufeff]+")
_WHOLE_NUMBER = re.compile(r"'?0*([0-9]+)(?:\.0)?")
_APOSTROPHES = re.compile("['’`]")

Index = dict[str, Student | None]
"""A spelling to its student, or to None when several share it."""


def loose_spelling(text: str) -> str:
    """An identifier without its case, spaces and leading zeros."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold()
    number = _WHOLE_NUMBER.fullmatch(text) if len(text) < 50 else None
    return number[1] if number else text


def name_words(name: str) -> list[str]:
    """Without accents and apostrophes, which course systems drop."""
    return bare_words(_APOSTROPHES.sub("", name)).split()


def same_name(one: str, other: str) -> bool:
    """Whether two names have the same words, in any order."""
    return sorted(name_words(one)) == sorted(name_words(other))


class Directory:
    """A class, in which to look a student up. A spelling that fits several students finds nobody."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.by_id = {student.id: student for student in students}

    def find(self, text: str) -> Student | None:
        """The student with exactly this id, or else the only one whom it could mean."""
        if student := self.by_id.get(text.strip()):
            return student
        key = loose_spelling(text)
        if key in self._aliases:
            return self._aliases[key]
        if "@" in key:
            return self._logins.get(loose_spelling(key.partition("@")[0]))
        if key in self._local_parts:
            return self._local_parts[key]
        return self.find_by_name(text)

    def find_by_name(self, name: str) -> Student | None:
        """Last name first or last, with or without spaces."""
        return self._names.get("".join(name_words(name)))

    def find_in_canvas(self, user_id: str) -> Student | None:
        """Canvas's own numbers are kept apart: one may equal another student's university number."""
        return self._canvas_ids.get(user_id)

    @cached_property
    def _aliases(self) -> Index:
        return self._index(
            lambda student: map(loose_spelling, (student.id, student.email, student.login, *student.aliases))
        )

    @cached_property
    def _logins(self) -> Index:
        return self._index(lambda student: map(loose_spelling, (student.login, student.id)))

    @cached_property
    def _local_parts(self) -> Index:
        return self._index(
            lambda student: (
                loose_spelling(text.partition("@")[0]) for text in (student.email, student.login) if "@" in text
            )
        )

    @cached_property
    def _names(self) -> Index:
        def spellings(student: Student) -> Iterable[str]:
            name = student.name_or_id
            words = name_words(name) if student.name or " " in name else []
            # Canvas used to drop accented letters altogether.
            for each in (words, name_words(name.encode("ascii", "ignore").decode()) if words else []):
                yield from ("".join(each[cut:] + each[:cut]) for cut in range(min(len(each), 8)))

        return self._index(spellings)

    @cached_property
    def _canvas_ids(self) -> Index:
        return self._index(lambda student: [canvas_id(student)])

    def _index(self, keys: Callable[[Student], Iterable[str]]) -> Index:
        index: Index = {}
        for student in self.by_id.values():
            for key in filter(None, keys(student)):
                index[key] = student if index.get(key, student) is student else None
        return index


def canvas_id(student: Student) -> str:
    """Empty unless the roster came from Canvas."""
    return student.identity.get("ID", "") if "Section" in student.identity else ""
