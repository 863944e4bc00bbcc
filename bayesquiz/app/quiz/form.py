"""Between the editor's form and a quiz file's fields. What was not touched stays as it was written."""

from contextlib import suppress
from copy import deepcopy
from datetime import UTC
from typing import Any

from msgspec import Struct

from bayesquiz.app.forms import as_percentage, as_time, put
from bayesquiz.app.quiz.catalogue import as_typed
from bayesquiz.app.quiz_files import Fields
from bayesquiz.exercises.loading.located_yaml import parse_yaml
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.tables.times import read_time

_LATE = ("late.penalty", "late.per", "late.grace", "late.closes")
_SWITCHES = ("hints", "cover")
SETTINGS = ("title", "instructions", "due", "digits", "paper", "room", *_SWITCHES, *_LATE)
_TIMES = ("due", "late.closes")
_ORDER = ("title", "roster", "seed", "digits", "instructions", "due", "timezone", "late")


class Row(Struct):
    """One exercise in the editor."""

    entry: str | dict[str, Any]
    """As the file has it."""
    points: str = ""
    parts: list[str] | None = None
    """None if all are kept."""
    pins: dict[str, str] = {}

    @classmethod
    def of(cls, entry: str | Fields) -> "Row":
        fields = {} if isinstance(entry, str) else entry
        pins = {name: as_typed(value) for name, value in (fields.get("with") or {}).items()}
        return cls(entry, fields.get("points", ""), fields.get("parts") or None, pins)

    @property
    def references(self) -> list[str]:
        """Its template, or those of which each student gets one."""
        if isinstance(self.entry, str):
            return [self.entry]
        alternatives = self.entry.get("one_of") or [str(self.entry.get("template", ""))]
        return [reference for each in alternatives for reference in Row(each).references]

    def written(self) -> str | Fields:
        was = Row.of(self.entry)
        given = {"template": self.entry} if isinstance(self.entry, str) else self.entry
        # JSON does not keep the order of fields, and an entry is known by its first.
        fields = {name: given[name] for name in ("template", "one_of") if name in given} | given
        if self.pins != was.pins:
            put(fields, "with", {name: _pinned(name, typed) for name, typed in self.pins.items()})
        if sorted(self.parts or ()) != sorted(was.parts or ()):
            put(fields, "parts", self.parts)
        put(fields, "points", self.points.strip())
        return str(fields["template"]) if list(fields) == ["template"] and fields != self.entry else fields


class Form(Struct):
    """All that the editor sends."""

    settings: dict[str, str]
    rows: list[Row]
    version: str = ""
    """Of the file's fields, when the editor was opened."""
    copy_of: str = ""
    make: bool = False
    copies: str = ""
    group: str = ""
    keep_numbers: bool = False
    accept_old: bool = False

    def applied_to(self, before: Fields, shared: Fields) -> Fields:
        """`shared` are the course's settings."""
        fields, was = deepcopy(before), settings_of(before, shared)
        changed = {
            name: typed
            for name in SETTINGS
            if (typed := self.settings.get(name, was[name]).strip()) != was[name].strip()
        }
        leaves_shared_rule = shared.get("late") and changed.keys() & set(_LATE)
        if leaves_shared_rule:
            fields["late"] = fields.get("late") or shared["late"]
        for name, typed in changed.items():
            _put_setting(fields, name, typed)
        if list(fields.get("late") or ()) == ["per"]:
            del fields["late"]
        if leaves_shared_rule:
            fields.setdefault("late", {"penalty": "0"})
        if before.get("due") and not fields.get("due"):
            fields.pop("late", None)
        fields["exercises"] = [row.written() for row in self.rows]
        return dict(sorted(fields.items(), key=lambda item: _place(item[0])))


def _place(name: str) -> int:
    """Where a new field goes in the file. Those that it has already stay where they are."""
    return _ORDER.index(name) if name in _ORDER else len(_ORDER) + (name == "exercises")


def settings_of(fields: Fields, shared: Fields) -> dict[str, str]:
    """What the form's boxes hold. The course's rule for late work fills them, unless the quiz has its own."""
    late = {f"late.{name}": value for name, value in (fields.get("late") or shared.get("late") or {}).items()}
    shown = {name: str((fields | late).get(name, "")) for name in SETTINGS}
    switches = {name: shown[name] and str(shown[name].lower() in ("true", "yes", "on")).lower() for name in _SWITCHES}
    return shown | switches | {name: _for_time_box(shown[name]) for name in _TIMES}


def _for_time_box(written: str) -> str:
    with suppress(InputError):
        return f"{read_time(written, zone=UTC):%Y-%m-%dT%H:%M}" if written else ""
    return ""


def _put_setting(fields: Fields, name: str, typed: str) -> None:
    value = typed
    if name in _TIMES:
        value = as_time(typed)
    elif name == "late.penalty":
        value = as_percentage(typed)
    group, _, inner = name.partition(".")
    if inner:
        put(late := dict(fields.get(group) or {}), inner, value)
        put(fields, group, late)
    else:
        put(fields, name, value)


def _pinned(name: str, typed: str) -> Any:
    return parse_yaml(typed, name)[0] if typed.startswith("[") else typed
