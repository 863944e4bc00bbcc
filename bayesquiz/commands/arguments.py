"""What several commands accept."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from bayesquiz.exercises.loading.located_yaml import parse_yaml


def names_in(given: str | Iterable[str]) -> list[str]:
    """From a list, or from text with commas or spaces between the names."""
    return (given if isinstance(given, str) else ",".join(given)).replace(",", " ").split()


def paths_in(given: str | Path | Iterable[str | Path]) -> list[str | Path]:
    """From a list, or from one alone."""
    return [given] if isinstance(given, str | Path) else list(given)


def pins_in(pins: Mapping[str, Any] | str | Iterable[str]) -> dict[str, Any]:
    """From a mapping, or from text such as `heads=6` or `{heads: 6, tails: 2}`."""
    if isinstance(pins, Mapping):
        return {name: as_text(value) for name, value in pins.items()}
    found: dict[str, Any] = {}
    for text in [pins] if isinstance(pins, str) else pins:
        inner = text.strip().removeprefix("with:").strip()
        if not inner.startswith("{"):
            inner = "{" + re.sub(r"(^|,)\s*(\w+)\s*[=:]", r"\1 \2: ", inner) + "}"
        found |= parse_yaml(inner, "the pinned values")[0] if inner != "{}" else {}
    return found


def as_text(value: Any) -> Any:
    """Python's values as a YAML file would give them."""
    if isinstance(value, Mapping):
        return {str(name): as_text(each) for name, each in value.items()}
    return [as_text(each) for each in value] if isinstance(value, list | tuple) else str(value)
