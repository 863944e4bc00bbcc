"""From YAML's mappings, lists and text to the specs. msgspec's own messages name neither the key nor the line."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.grader.core import exact
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import did_you_mean, nearest

T = TypeVar("T")

YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_type_info: Callable[[Any], types.Type] = cache(types.type_info)
_NAMES: dict[type, str] = {dict: "lines of `name: value`", list: "a list", str: "a single value"}


def validate(data: Any, model: type[T], source: Source, errors: LoadErrors | None = None) -> T:
    """If `errors` is given, they go there, and the result has an empty stand-in for each field at fault."""
    validation = _Validation(source, errors or LoadErrors())
    result: T = validation.convert(data, _type_info(model), ())
    if errors is None:
        validation.errors.raise_any()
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


def _stand_in(kind: types.Type) -> Any:
    if isinstance(kind, types.UnionType):
        return _stand_in(kind.types[0])
    if isinstance(kind, types.StructType):
        return kind.cls(**{field.name: _stand_in(field.type) for field in kind.fields if field.required})
    return _shape(kind)()


@dataclass
class _Validation:
    source: Source
    errors: LoadErrors

    def _refuse(self, where: Where, cause: str, data: object = None) -> None:
        self.errors.refuse(where, self.source.error(where, cause), data)

    def convert(self, data: Any, kind: types.Type, where: Where) -> Any:
        value = self._converted(data, kind, where)
        return _stand_in(kind) if value is None else value

    def _converted(self, data: Any, kind: types.Type, where: Where) -> Any:
        """None if it is at fault."""
        if isinstance(kind, types.AnyType):
            return data
        choices = [each for each in getattr(kind, "types", [kind]) if not isinstance(each, types.NoneType)]
        match fitting := next((each for each in choices if _shape(each) is type(data)), None):
            case types.StructType():
                return self._struct(data, fitting, where)
            case types.DictType():
                return {key: self.convert(value, fitting.value_type, (*where, key)) for key, value in data.items()}
            case types.ListType():
                return [self.convert(item, fitting.item_type, (*where, at)) for at, item in enumerate(data)]
            case None:
                self._refuse(where, _wrong_shape(type(data), [_shape(each) for each in choices], where), data)
                return None
        return self._single_value(data, fitting, where)

    def _single_value(self, text: str, kind: types.Type, where: Where) -> str | bool | int | None:
        match kind:
            case types.LiteralType(values=values):
                if text.lower() in values:
                    return text.lower()
                self._refuse(where, f"{text!r} is not known{did_you_mean(text, map(str, values))}")
                return nearest(text, map(str, values))
            case types.BoolType():
                if text.lower() not in YES_OR_NO:
                    self._refuse(where, f"{text!r} is neither true nor false")
                return YES_OR_NO.get(text.lower())
            case types.IntType():
                least, most = kind.ge or 0, kind.le or 10**9
                if text.isdecimal() and len(text) < 9 and least <= int(text) <= most:
                    return int(text)
                self._refuse(where, f"{text!r} is not a whole number from {least} to {most}")
                return None
        return text

    def _struct(self, data: dict[str, Any], kind: types.StructType, where: Where) -> msgspec.Struct:
        fields = {field.encode_name: field for field in kind.fields}
        values, instead_of = {}, getattr(kind.cls, "instead_of", {})
        unknown = [key for key in data if key not in fields]
        for key in unknown:
            self._refuse((*where, key), f"unknown field {key!r}{did_you_mean(key, fields)}", {key: data[key]})
        for key, field in fields.items():
            if data.get(key, "") != "":
                if (value := self._converted(data[key], field.type, (*where, key))) is not None:
                    values[field.name] = value
            elif key in (nearest(each, fields) for each in unknown):
                self.errors.unread.add((*where, key))
            if field.required and not values.get(field.name):
                if not (key in instead_of and data.get(instead_of[key])):
                    self.errors.refuse((*where, key), self.source.error(where, f"`{key}` is missing; add it"))
                values[field.name] = _stand_in(field.type)
        return kind.cls(**values)


def _wrong_shape(found: type, wanted: list[type], where: Where) -> str:
    remedy = "; if this is text, put it in single quotes" if str in wanted else ""
    if "mistakes" in where[-2:]:
        remedy = "; give each mistake a name, with `answer` and `feedback` under it"
    elif where[:1] == ("draw",):
        remedy = "; a draw is a formula such as integer(5, 20), a list, or stories with their fields"
    return (
        f"expected {' or '.join(_NAMES[shape] for shape in dict.fromkeys(wanted))}, but found {_NAMES[found]}{remedy}"
    )
