"""From YAML's mappings, lists and text to the specs. msgspec's own messages name neither the key nor the line."""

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
    result: T = _convert(data, types.type_info(model), source, ())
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


def _shape(kind: types.Type) -> type:
    if isinstance(kind, types.DictType | types.StructType):
        return dict
    return list if isinstance(kind, types.ListType) else str


def _convert(data: Any, kind: types.Type, source: Source, where: Where) -> Any:
    if isinstance(kind, types.AnyType):
        return data
    choices = [each for each in getattr(kind, "types", [kind]) if not isinstance(each, types.NoneType)]
    match fitting := next((each for each in choices if _shape(each) is type(data)), None):
        case types.StructType():
            return _struct(data, fitting, source, where)
        case types.DictType():
            return {key: _convert(value, fitting.value_type, source, (*where, key)) for key, value in data.items()}
        case types.ListType():
            return [_convert(item, fitting.item_type, source, (*where, at)) for at, item in enumerate(data)]
        case None:
            raise source.error(where, _wrong_shape(type(data), [_shape(each) for each in choices], where))
    return _single_value(data, fitting, source, where)


def _single_value(text: str, kind: types.Type, source: Source, where: Where) -> str | bool | int:
    match kind:
        case types.LiteralType(values=values):
            if text.lower() not in values:
                raise source.error(where, f"{text!r} is not known{did_you_mean(text, map(str, values))}")
            return text.lower()
        case types.BoolType():
            if text.lower() not in YES_OR_NO:
                raise source.error(where, f"{text!r} is neither true nor false")
            return YES_OR_NO[text.lower()]
        case types.IntType():
            least, most = kind.ge or 0, kind.le or 10**9
            if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
                raise source.error(where, f"{text!r} is not a whole number from {least} to {most}")
            return int(text)
    return text


def _wrong_shape(found: type, wanted: list[type], where: Where) -> str:
    remedy = "; if this is text, put it in single quotes" if str in wanted else ""
    if "mistakes" in where[-2:]:
        remedy = "; give each mistake a name, with `answer` and `feedback` under it"
    elif where[:1] == ("draw",):
        remedy = "; a draw is a formula such as integer(5, 20), a list, or stories with their fields"
    return (
        f"expected {' or '.join(_NAMES[shape] for shape in dict.fromkeys(wanted))}, but found {_NAMES[found]}{remedy}"
    )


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
