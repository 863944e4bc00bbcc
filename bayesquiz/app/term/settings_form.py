"""The course's settings as a form holds them: its name and zone, its groups, and where each set counts."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from werkzeug.datastructures import MultiDict

from bayesquiz.app.course_folder import CourseFolder, listed_sets
from bayesquiz.app.errors import messages
from bayesquiz.app.forms import CHANGED_ELSEWHERE, Refused, as_percentage, put, version_of
from bayesquiz.app.quiz_files import Fields
from bayesquiz.grader.errors import InputError

WINS_BACK = "wins back"


class GroupRow(NamedTuple):
    was: str
    """Its name in the file; empty if it is new."""
    name: str
    weight: str
    drop: str


class SetRow(NamedTuple):
    name: str
    title: str
    place: str
    """The index of its group's row, or `WINS_BACK`, or empty if it does not count."""
    share: str
    """What it wins back; empty if it is not a follow-up."""


@dataclass(frozen=True)
class SettingsForm:
    """All that the page of settings shows. The course file's other fields are left as they are."""

    title: str
    timezone: str
    groups: list[GroupRow]
    sets: list[SetRow]
    version: str
    """Of the fields that were shown, so that a change made elsewhere since is not overwritten unseen."""

    @classmethod
    def of(cls, folder: CourseFolder) -> Self:
        fields = folder.fields()
        groups, followups = fields.get("groups") or {}, fields.get("followups") or {}
        places = {_name(each): str(at) for at, group in enumerate(groups.values()) for each in listed_sets(group)}
        places |= dict.fromkeys(followups, WINS_BACK)
        made = {held.listed_as: held for held in folder.sets().values()}
        shares = {name: "50%" for name, held in made.items() if held.is_followup}
        shares |= {name: each["wins_back"] for name, each in followups.items()}
        sets = [
            SetRow(name, made[name].label if name in made else "", places.get(name, ""), shares.get(name, ""))
            for name in places | made
        ]
        rows = [GroupRow(name, name, group["weight"], group.get("drop", "")) for name, group in groups.items()]
        return cls(
            fields["title"], fields.get("timezone", ""), [*rows, GroupRow("", "", "", "")], sets, version_of(fields)
        )

    @classmethod
    def typed(cls, form: MultiDict[str, str]) -> Self:
        def rows(prefix: str, names: tuple[str, ...]) -> list[tuple[str, ...]]:
            return list(zip(*(map(str.strip, form.getlist(f"{prefix}-{name}")) for name in names), strict=False))

        groups = [GroupRow(*row) for row in rows("group", GroupRow._fields)]
        sets = [SetRow(*row) for row in rows("set", SetRow._fields)]
        return cls(form["title"].strip(), form["timezone"].strip(), groups, sets, form["version"])

    def as_of(self, folder: CourseFolder) -> Self:
        return replace(self, version=version_of(folder.fields()))

    def write_into(self, fields: Fields) -> None:
        if self.version != version_of(fields):
            raise Refused({"": [CHANGED_ELSEWHERE]})
        if not self.title:
            raise Refused({"title": ["Give the course a name."]})
        fields["title"] = self.title
        put(fields, "timezone", self.timezone)
        put(fields, "groups", self._groups(fields.get("groups") or {}))
        winners = {each.name: {"wins_back": as_percentage(each.share)} for each in self.sets if each.place == WINS_BACK}
        put(fields, "followups", winners)

    def refusal(self, error: InputError) -> Refused:
        """With each line beside the box that holds the field whose path it starts with."""
        boxes = {"title": "title", "timezone": "timezone", "groups": "groups"}
        for at, group in enumerate(self.groups):
            boxes |= {f"groups.{group.name}.{name}": f"group-{name}-{at}" for name in ("weight", "drop")}
        boxes |= {f"followups.{each.name}.wins_back": f"set-share-{at}" for at, each in enumerate(self.sets)}
        lines: dict[str, list[str]] = {}
        for each in error.errors:
            path = next((path for path in boxes if each.cause.startswith(f"{path}: ")), "")
            cause = InputError(each.cause.removeprefix(f"{path}: ")) if path else each
            lines.setdefault(boxes.get(path, ""), []).extend(messages(cause))
        return Refused(lines)

    def _groups(self, before: dict[str, Fields]) -> dict[str, Fields]:
        entries = {_name(each): each for group in before.values() for each in listed_sets(group)}
        groups: dict[str, Fields] = {}
        for at, row in enumerate(self.groups):
            sets = [entries.get(each.name, each.name) for each in self.sets if each.place == str(at)]
            if not (row.name or row.weight or sets):
                continue
            _check_group(at, row, groups)
            old = before.get(row.was, {})
            weight = row.weight if row.weight == old.get("weight") else _like_the_others(row.weight, self.groups)
            groups[row.name] = old | {"weight": weight, "sets": sets}
            put(groups[row.name], "drop", "" if row.drop == "0" else row.drop)
        return groups


def _check_group(at: int, row: GroupRow, earlier: dict[str, Fields]) -> None:
    if not row.name or row.name in earlier:
        raise Refused({f"group-name-{at}": ["Give this group a name of its own."]})
    if not row.weight:
        raise Refused({f"group-weight-{at}": ["Give its share, such as 40%."]})


def _like_the_others(weight: str, groups: list[GroupRow]) -> str:
    return as_percentage(weight) if any(each.weight.endswith("%") for each in groups) else weight


def _name(entry: str | Fields) -> str:
    return str(entry if isinstance(entry, str) else entry["set"]).strip().rstrip("/")
