"""Why a formula or a filter has no value, in an author's words rather than Python's."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bayesquiz.grader.formulas.values import Misuse, sort_of

_FRACTION = re.compile(r"Fraction\((-?\d+), (\d+)\)")
_BY_TYPE: dict[type[Exception], str] = {
    ZeroDivisionError: "it divides by zero",
    RecursionError: "it goes through too many steps",
    OverflowError: "a number in it is too large",
    TypeError: "it does arithmetic on something that is not a number",
}


def why_undefined(error: Exception) -> str:
    if not isinstance(error, Misuse):
        for kind, words in _BY_TYPE.items():
            if isinstance(error, kind):
                return words
    # The distributions quote values as a Python programmer would write them.
    return _FRACTION.sub(lambda match: match[1] if match[2] == "1" else f"{match[1]}/{match[2]}", str(error))


def call(name: str, function: Callable[..., Any], args: Sequence[Any], named: Mapping[str, Any]) -> Any:
    """The function's result. Its arguments are looked into only if it fails, which keeps a sound call quick."""
    try:
        return function(*args, **named)
    except Misuse:
        raise
    except (TypeError, AttributeError):
        raise Misuse(_why_refused(name, function, args, named)) from None


def _why_refused(name: str, function: Callable[..., Any], args: Sequence[Any], named: Mapping[str, Any]) -> str:
    signature = inspect.signature(function)
    try:
        signature.bind(*args, **named)
    except TypeError:
        return f"{name}() has the wrong arguments; write it like {name}({_usage(signature)})"
    return f"{name}() cannot work on {' and '.join(map(sort_of, [*args, *named.values()])) or 'nothing'}"


def _usage(signature: inspect.Signature) -> str:
    marks = {inspect.Parameter.KEYWORD_ONLY: "=...", inspect.Parameter.VAR_POSITIONAL: ", ..."}
    return ", ".join(name + marks.get(each.kind, "") for name, each in signature.parameters.items())  # type: ignore[call-overload]
