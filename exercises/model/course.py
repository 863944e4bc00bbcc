"""Reading a course file: the settings that its quizzes share, and how its sets make a total."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from bayesquiz.exercises.loading.course_fields import CountedSetSpec, CourseSpec, GroupSpec, SharedSettings
from bayesquiz.exercises.loading.located_yaml import Source, Where, read_yaml
from bayesquiz.exercises.loading.validation import number, validate
from bayesquiz.exercises.model.deadlines import read_shared_times
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import Record, load_record

COURSE_FILE = "course.yaml"


class CountedSet(NamedTuple):
    """A set as a course lists it. It need not have been made yet."""

    name: str
    completion: Q | None = None
    """If it counts for completion: the share of its blanks that earns full credit."""


class Group(NamedTuple):
    """Sets that count equally, and together make up a share of the total."""

    name: str
    weight: Q
    sets: tuple[CountedSet, ...]
    drop: int = 0


@dataclass(frozen=True)
class Course:
    """A course file, read and checked."""

    path: Path
    title: str
    roster: Path | None
    zone: tzinfo | None
    groups: tuple[Group, ...]
    wins_back: dict[str, Q]
    """For each follow-up set: the share of the lost marks that it can restore."""
    shared: dict[str, Any]
    """The settings for its quizzes, as they were written."""

    @property
    def set_names(self) -> list[str]:
        return [*(each.name for group in self.groups for each in group.sets), *self.wins_back]

    @property
    def total_weight(self) -> Q:
        return sum((group.weight for group in self.groups), Q(0))

    def folder_of(self, name: str) -> SetFolder:
        return SetFolder(self.path.parent / name)

    def other_records(self, *own: SetFolder) -> Iterator[Record]:
        """Those of the sets that it lists, and of any beside it that are not listed yet."""
        paths = [*(self.folder_of(name).path for name in self.set_names), *sorted(self.path.parent.glob("*/"))]
        for path in dict.fromkeys(path.resolve() for path in paths):
            if path not in (each.path.resolve() for each in own):
                with suppress(InputError, OSError):
                    yield load_record(SetFolder(path))

    def settings_for(self, quiz: dict[str, Any]) -> dict[str, Any]:
        """The quiz's fields, with the course's for those that it leaves out. Only a deadline makes work late."""
        lacking = (name for name in self.shared if quiz.get(name, "") == "" and (name != "late" or quiz.get("due")))
        return quiz | {name: self.shared[name] for name in lacking}


def course_in(folder: Path) -> Course | None:
    """None if there is no course file here. A quiz or a template that has its name is not one."""
    path = folder / COURSE_FILE
    if not path.is_file():
        return None
    data, source = read_yaml(path)
    return None if _is_quiz_or_template(data) else _course(path, data, source)


def load_course(path: Path) -> Course:
    """From the file, or from the folder that holds it."""
    path = path / COURSE_FILE if path.is_dir() else path
    data, source = read_yaml(path)
    if _is_quiz_or_template(data):
        raise InputError("is not a course; write a file with `title:`, `roster:` and `groups:`, as `init` does", path)
    return _course(path, data, source)


def course_from(path: Path, fields: dict[str, Any]) -> Course:
    """The course that a file at this path would be, if it had these fields."""
    return _course(path, fields, Source(""))


def _is_quiz_or_template(data: object) -> bool:
    return isinstance(data, dict) and bool(data.keys() & {"exercises", "parts"})


def _course(path: Path, data: Any, source: Source) -> Course:
    spec = validate(data, CourseSpec, source)
    # Checked here, so that an error names this file rather than a quiz that inherited it.
    for name in ("carried", "coarse"):
        number(getattr(spec, name), source, (name,), most=1)
    course = Course(
        path,
        spec.title.strip(),
        path.parent / spec.roster if spec.roster else None,
        read_shared_times(spec.timezone, spec.late, source),
        tuple(_groups(spec.groups, source)),
        {
            name: _share(each.wins_back, source, ("followups", name, "wins_back"))
            for name, each in spec.followups.items()
        },
        {name: data[name] for name in SharedSettings.__struct_fields__ if name in data},
    )
    _check_listed_once(course, source)
    return course


def _groups(groups: dict[str, GroupSpec], source: Source) -> Iterator[Group]:
    weights = {name: number(group.weight, source, ("groups", name, "weight")) for name, group in groups.items()}
    bare = [name for name, group in groups.items() if not group.weight.endswith("%") and weights[name] > 1]
    if bare and any(group.weight.endswith("%") for group in groups.values()):
        cause = f"other weights are percentages; write this one as {groups[bare[0]].weight}%"
        raise source.error(("groups", bare[0], "weight"), cause)
    for name, group in groups.items():
        sets = tuple(_sets(group, source.within("groups", name)))
        yield Group(name, weights[name] / (100 if bare else 1), sets, group.drop)


def _sets(group: GroupSpec, source: Source) -> Iterator[CountedSet]:
    listed = group.sets.split(",") if isinstance(group.sets, str) else group.sets
    for at, each in enumerate(listed):
        spec = CountedSetSpec(each) if isinstance(each, str) else each
        if not spec.set.strip():
            raise source.error(("sets", at), "it is empty; give the set's folder")
        where = ("sets", at, "completion") if spec.completion else ("completion",)
        written = spec.completion or group.completion
        yield CountedSet(spec.set.strip().rstrip("/"), _share(written, source, where) if written else None)


def _share(text: str, source: Source, where: Where) -> Q:
    if not 0 < (share := number(text, source, where)) <= 1:
        raise source.error(where, f"{text} is not a share; write it like 50%, above 0% and up to 100%")
    return share


def _check_listed_once(course: Course, source: Source) -> None:
    places = [("groups", group.name, "sets") for group in course.groups for _ in group.sets]
    seen = set()
    for name, where in zip(course.set_names, [*places, *[("followups",)] * len(course.wins_back)], strict=True):
        if (folder := course.folder_of(name).path.resolve()) in seen:
            raise source.error(where, f"{name} is listed twice, and would count twice; remove one")
        seen.add(folder)
