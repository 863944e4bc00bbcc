"""From YAML's mappings, lists and text to the specs. msgspec's own messages name neither the key nor the line."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.grader.core import exact
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean

T = TypeVar("T")

YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NAMES: dict[type, str] = {dict: "lines of `name: value`", list: "a list", str: "a single value"}


def validate(data: Any, model: type[T], source: Source) -> T:
    result: T = _convert(data, _type_info(model), source, ())
    return result


def number(text: str, source: Source, where: Where, *, most: int | None = None) -> Q:
    """Points or a share of them: `2`, `0.5`, `1/2` or `50%`."""
    try:
        value = Q(exact(text.removesuffix("%"))) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise source.error(where, f"{text[:40]!r} is not a number; write it like 2, 0.5 or 1/2") from None
    if not 0 <= value <= (most or 10**6):
        raise source.error(where, f"{text} is out of range; it must be from 0 to {most or 10**6:,}")
    return value


_type_info: Callable[[Any], types.Type] = cache(types.type_info)


def _shape(kind: types.Type) -> type:
    return (
        dict
        if isinstance(kind, types.DictType | types.StructType)
        else list
        if isinstance(kind, types.ListType)
        else str
    )


def _convert(data: Any, kind: types.Type, source: Source, where: Where) -> Any:
    if isinstance(kind, types.AnyType):
        return data
    choices = [each for each in getattr(kind, "types", [kind]) if not isinstance(each, types.NoneType)]
    fitting = next((each for each in choices if _shape(each) is type(data)), None)
    match fitting:
        case types.StructType():
            return _struct(data, fitting, source, where)
        case types.DictType():
            return {key: _convert(value, fitting.value_type, source, (*where, key)) for key, value in data.items()}
        case types.ListType():
            return [_convert(item, fitting.item_type, source, (*where, at)) for at, item in enumerate(data)]
        case types.LiteralType(values=values):
            if data.lower() not in values:
                raise source.error(where, f"{data!r} is not known{did_you_mean(data, map(str, values))}")
            return data.lower()
        case types.BoolType():
            if data.lower() not in YES_OR_NO:
                raise source.error(where, f"{data!r} is neither true nor false")
            return YES_OR_NO[data.lower()]
        case types.IntType(ge=least, le=most):
            if not (data.isdecimal() and len(data) < 9 and (least or 0) <= int(data) <= (most or 10**9)):
                raise source.error(where, f"{data!r} is not a whole number from {least or 0} to {most or 10**9}")
            return int(data)
        case None:
            wanted = " or ".join(dict.fromkeys(_NAMES[_shape(each)] for each in choices))
            remedy = "; if this is text, put it in single quotes" if str in map(_shape, choices) else ""
            if "mistakes" in where[-2:]:
                remedy = "; give each mistake a name, with `answer` and `feedback` under it"
            elif where[:1] == ("draw",):
                remedy = "; a draw is a formula such as integer(5, 20), a list, or stories with their fields"
            raise source.error(where, f"expected {wanted}, but found {_NAMES[type(data)]}{remedy}")
    return data


def _struct(data: dict[str, Any], kind: types.StructType, source: Source, where: Where) -> msgspec.Struct:
    fields = {field.encode_name: field for field in kind.fields}
    values = {}
    for key, value in data.items():
        if key not in fields:
            raise source.error((*where, key), f"unknown field {key!r}{did_you_mean(key, fields)}")
        if value != "":
            values[fields[key].name] = _convert(value, fields[key].type, source, (*where, key))
    for key, field in fields.items():
        if field.required and not values.get(field.name):
            raise source.error(where, f"`{key}` is missing; add it")
    return kind.cls(**values)
