"""Numbers, text and lists as an author writes them in YAML."""

import re
from typing import Any

from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.grader.formulas import UNDEFINED, compile_formula, why_undefined
from bayesquiz.grader.formulas.values import within_limits

_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)( ?/ ?\d+)?( ?%)?")


def literal(written: Any, source: Source, where: Where) -> str:
    """The formula for a value written in YAML: a number if it looks like one, else text, or a list of these."""
    if isinstance(written, list):
        return f"[{', '.join(literal(item, source, where) for item in written)}]"
    if isinstance(written, dict):
        raise source.error(where, "expected a number, some text or a list; if this is text, put it in single quotes")
    if number := _NUMBER.fullmatch(written.replace("−", "-")):
        return f"{number[1]}{number[2] or ''}{'/100' if number[3] else ''}"
    if re.fullmatch(r"[-+\d.,;: /*]*\d[-+\d.,;: /*]*", written):
        raise source.error(where, f"{written!r} is not one number; write it like 3, 0.6, 3/5 or 60%")
    return repr(written)


def constant(written: Any, source: Source, where: Where) -> Any:
    formula = literal(written, source, where)
    try:
        return within_limits(compile_formula(formula).run({}))
    except UNDEFINED as error:
        raise source.error(where, f"{str(written)[:80]!r} is not a usable value: {why_undefined(error)}") from None
