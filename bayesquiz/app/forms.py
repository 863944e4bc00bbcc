"""Between what is typed in a form and the fields of a file."""

import re
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec
from flask import abort, jsonify, request
from flask.typing import ResponseReturnValue

T = TypeVar("T")

CHANGED_ELSEWHERE = (
    "This was changed in another tab or program after you opened it, so nothing was saved. "
    "Save again to use what is on this page, or open it afresh to see the other change."
)


class Refused(Exception):
    """What is wrong with a form, by the name of the box that each line belongs beside; other lines have no name."""

    def __init__(self, lines: dict[str, list[str]], *, needs_correction: bool = False) -> None:
        self.lines, self.needs_correction = lines, needs_correction


def version_of(fields: object) -> str:
    return blake2b(repr(fields).encode(errors="replace"), digest_size=8).hexdigest()


def changed_elsewhere(fields: object) -> ResponseReturnValue:
    """With the version of the fields as they are now, so that saving again goes through."""
    return jsonify(errors=[CHANGED_ELSEWHERE], version=version_of(fields)), 409


def sent_json(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.data, type=shape)
    except msgspec.DecodeError:
        abort(400)


def put(fields: dict[str, Any], name: str, value: object) -> None:
    """An empty field is left out of the file."""
    if value:
        fields[name] = value
    else:
        fields.pop(name, None)


def as_percentage(typed: str) -> str:
    """For a box that asks for a percentage, in which 10 means 10%."""
    return f"{typed}%" if re.fullmatch(r"[\d.]+", typed) else typed


def as_time(typed: str) -> str:
    """A box for a date and time has a T between them, where files have a space."""
    return typed.replace("T", " ")
