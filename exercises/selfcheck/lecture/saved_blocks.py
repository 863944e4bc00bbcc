"""What `bayesquiz.exercise` and its like leave in a notebook, from which a page makes the same block as its own."""

from typing import TYPE_CHECKING, Any

import msgspec

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.selfcheck.lecture import nodes as n

if TYPE_CHECKING:
    from bayesquiz.exercises.selfcheck.lecture.reader import Reader

MEDIA_TYPE = "application/vnd.bayesquiz.block"
"""JSON, but saved as text: Jupyter sorts a mapping's keys, which would part hypotheses from their likelihoods."""


class SavedBlock(msgspec.Struct, frozen=True, omit_defaults=True):
    """The arguments of one such call."""

    name: str
    settings: dict[str, Any] = {}
    kind: str = ""
    caption: str = ""
    avoid: tuple[str, ...] = ()


def is_saved_block(output: dict[str, Any]) -> bool:
    return MEDIA_TYPE in output or str(output.get("text/html", "")).startswith("<div><bayesquiz-")


def read_saved_block(output: dict[str, Any], line: int, reader: "Reader") -> t.Nodes:
    """Nothing for `progress`, since a page with exercises ends with that in any case."""
    try:
        saved = msgspec.json.decode(str(output.get(MEDIA_TYPE)), type=SavedBlock)
    except msgspec.DecodeError:
        reader.problems.add(line, "this result of bayesquiz's was not saved whole; run the cell again, and save")
        return ()
    if saved.name == "figure":
        with reader.problems.all_on(line):
            return (n.FigureFence(saved.kind, reader.markdown(saved.caption, line, inline=True), saved.settings, line),)
    return (n.ExerciseFence("", saved.settings, line, saved.avoid),) if saved.name == "exercise" else ()
