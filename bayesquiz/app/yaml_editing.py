"""Changing a YAML file that someone may have written by hand, and keeping its comments and layout."""

import operator
import re
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import LiteralScalarString
from ruamel.yaml.tokens import CommentToken

from bayesquiz.exercises.loading.located_yaml import MAX_BYTES, parse_yaml
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import read_text


class _AllText(VersionedResolver):
    """As bayesquiz reads them, 0042, yes and 2027-03-05 are text."""

    @property
    def versioned_resolver(self) -> dict[str, Any]:
        return {}


def edited(path: Path, wanted: dict[str, Any]) -> str:
    """The text of a file that holds these mappings, lists and strings, and is otherwise as the file is now."""
    before = read_text(path, MAX_BYTES).replace("\xa0", " ").replace("\r\n", "\n") if path.exists() else ""
    if before and parse_yaml(before, path)[0] == wanted:
        return before
    yaml, written = _yaml(before), StringIO()
    try:
        yaml.dump(_merged(yaml.load(before) or CommentedMap(), wanted), written)
        text = written.getvalue()
        text += "".join(f"{comment}\n" for comment in _comments(before) if comment not in text)
        if parse_yaml(text, path)[0] == wanted:
            return text
    except (YAMLError, InputError):
        pass
    raise InputError("is written in a way that the app cannot change safely; change it in a text editor", path)


def _yaml(text: str = "") -> YAML:
    yaml = YAML()
    yaml.Resolver = _AllText
    yaml.preserve_quotes, yaml.width = True, 10_000
    dash = len(found[1]) if (found := re.search(r"^( *)- ", text, re.MULTILINE)) else 2
    yaml.indent(mapping=2, sequence=min(dash, 2) + 2, offset=min(dash, 2))
    return yaml


def _comments(text: str) -> list[str]:
    """One whose line is removed goes to the end of the file, rather than being lost."""
    found: list[str] = []
    pending: list[Any] = [token.comment for token in _yaml().scan(text)]
    while pending:
        if isinstance(each := pending.pop(0), CommentToken):
            found += filter(None, map(str.strip, each.value.splitlines()))
        elif isinstance(each, list):
            pending[:0] = each
    return [line for line in dict.fromkeys(found) if line.startswith("#")]


def _merged(old: Any, wanted: Any) -> Any:
    """The old node wherever it can stay, since comments and quotes hang on it."""
    if old == wanted and (not isinstance(wanted, dict) or list(old) == list(wanted)):
        return old
    if isinstance(old, CommentedMap) and isinstance(wanted, dict):
        return _merged_mapping(old, wanted)
    if isinstance(old, CommentedSeq) and isinstance(wanted, list):
        return _merged_list(old, wanted)
    return _fresh(wanted)


def _merged_mapping(old: CommentedMap, wanted: dict[str, Any]) -> CommentedMap:
    for key in [key for key in old if key not in wanted]:
        del old[key]
    for at, (key, value) in enumerate(wanted.items()):
        if key in old:
            old[key] = _merged(old[key], value)
        else:
            old.insert(at, key, _fresh(value))
    return old


def _merged_list(old: CommentedSeq, wanted: list[Any]) -> CommentedSeq:
    """An item takes its comment with it when it moves."""
    items, comments, free = list(old), dict(old.ca.items), list(range(len(old)))
    places: dict[int, int] = {}
    for is_like in (operator.eq, _has_same_subject):
        for at, item in enumerate(wanted):
            if at not in places and (like := [was for was in free if is_like(items[was], item)]):
                places[at] = like[0]
                free.remove(like[0])
    del old[:]
    old.ca.items.clear()
    for at, item in enumerate(wanted):
        old.append(new := _merged(items[places[at]], item) if at in places else _fresh(item))
        if (comment := comments.get(places.get(at))) and isinstance(new, CommentedMap) and not new.ca.items:
            new.ca.items[next(iter(new))] = [None, None, comment[0], None]
        elif comment:
            old.ca.items[at] = comment
    return old


def _has_same_subject(old: Any, wanted: Any) -> bool:
    """`three-coins` and `{template: three-coins, points: 3}` are the same item of a list."""
    subject = next(iter(wanted.values()), None) if isinstance(wanted, dict) else wanted
    return subject in (old.values() if isinstance(old, dict) else [old])


def _fresh(value: Any) -> Any:
    if isinstance(value, str):
        return LiteralScalarString(value) if "\n" in value else value
    if isinstance(value, dict):
        node: Any = CommentedMap((key, _fresh(each)) for key, each in value.items())
    else:
        node = CommentedSeq(map(_fresh, value))
    if not value:
        node.fa.set_flow_style()
    return node
