"""JSON Schemas for editors, made from the loader's own models.

The loader reads every scalar as text, where an editor sees numbers, booleans and nulls, so msgspec's own schemas
would mark good files as wrong.
"""

import ast
import inspect
from functools import cache
from itertools import pairwise
from typing import Any

from msgspec import inspect as types

from bayesquiz.exercises.loading import fields as spec
from bayesquiz.exercises.loading.bank import is_formula
from bayesquiz.exercises.loading.located_yaml import Where
from bayesquiz.exercises.loading.validation import YES_OR_NO

MODELS: dict[str, type[spec.Spec]] = {"template": spec.TemplateSpec, "quiz": spec.QuizSpec}

Schema = dict[str, Any]


def json_schema(model: type[spec.Spec]) -> Schema:
    # Draft 7 is the latest that YAML editors all support.
    return {"$schema": "http://json-schema.org/draft-07/schema#", **_schema(types.type_info(model), ())}


def descriptions(model: type[spec.Spec]) -> dict[str, str]:
    """Each field's description, by its name in YAML."""
    fields = types.type_info(model)
    assert isinstance(fields, types.StructType)
    written = {name: text for owner in model.__mro__ for name, text in _docstrings().get(owner.__name__, {}).items()}
    return {field.encode_name: written[field.name] for field in fields.fields}


@cache
def _docstrings() -> dict[str, dict[str, str]]:
    """Python keeps no docstring for a field, so they are read from the source."""
    found: dict[str, dict[str, str]] = {}
    for model in ast.parse(inspect.getsource(spec)).body:
        if isinstance(model, ast.ClassDef):
            for pair in pairwise(model.body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        found.setdefault(model.name, {})[name] = text
    return found


def _schema(kind: types.Type, where: Where, *, optional: bool = False) -> Schema:
    """A union's members differ in shape, so their rules can stand side by side, where editors explain them best."""
    if isinstance(kind, types.AnyType):
        return {}
    merged: Schema = {}
    shapes = []
    for member in getattr(kind, "types", [kind]):
        rules = _rules(member, where)
        shapes += rules.pop("type")
        merged |= rules
    if optional:
        shapes += ["null", "string"]
        if not {"pattern", "anyOf"} & merged.keys() and shapes.count("string") == 1:
            merged["maxLength"] = 0
    return {"type": list(dict.fromkeys(shapes)), **merged}


def _rules(kind: types.Type, where: Where) -> Schema:
    match kind:
        case types.StructType():
            return _object(kind, where)
        case types.DictType():
            return {"type": ["object"], "additionalProperties": _schema(kind.value_type, (*where, "*"))}
        case types.ListType():
            return {"type": ["array"], "items": _schema(kind.item_type, (*where, 0))}
        case types.LiteralType(values=values):
            # The enum is what editors offer as completions.
            return {"type": ["string"], "anyOf": [{"enum": list(values)}, {"pattern": _in_any_case(values)}]}
        case types.BoolType():
            return {"type": ["boolean", "string"], "pattern": _in_any_case(YES_OR_NO)}
        case types.IntType(ge=int(least), le=int(most)):
            numbers = "|".join(map(str, range(least, most + 1)))
            return {"type": ["integer", "string"], "minimum": least, "maximum": most, "pattern": f"^(0*({numbers}))?$"}
        case types.NoneType():
            return {"type": []}
    return {"type": ["string", "number", "boolean", "null", *["array"] * is_formula(where)]}


def _object(kind: types.StructType, where: Where) -> Schema:
    assert issubclass(kind.cls, spec.Spec)
    described = descriptions(kind.cls)
    properties = {}
    for field in kind.fields:
        name = field.encode_name
        properties[name] = _schema(field.type, (*where, name), optional=not field.required)
        properties[name]["description"] = described[name]
        if field.required:
            properties[name]["not"] = {"enum": [None, "", [], {}]}
    either = [{"anyOf": [{"required": [name]} for name in pair]} for pair in kind.cls.instead_of.items()]
    required = [field.encode_name for field in kind.fields if field.required]
    return {
        "type": ["object"],
        "description": kind.cls.__doc__,
        "properties": properties,
        "required": [name for name in required if name not in kind.cls.instead_of],
        **({"allOf": either} if either else {}),
        "additionalProperties": False,
    }


def _in_any_case(words: Any) -> str:
    """One of the words or nothing. JSON Schema's patterns have no flag for ignoring case."""
    spellings = ("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word) for word in words)
    return f"^({'|'.join(spellings)})?$"
