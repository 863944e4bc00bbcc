"""The branches of prose, each forced in turn: a sample of draws could miss a rare one."""

import re
from collections.abc import Iterator
from itertools import islice

from bayesquiz.exercises.document.prose import Prose
from bayesquiz.exercises.document.tex import MathsError
from bayesquiz.exercises.document.tree import ProseError

MAX_BRANCHES = 100

_TAG = re.compile(r"(<%[-+]?)\s*(if|elif|else|endif|for|endfor)\b(.*?)([-+]?%>)", re.DOTALL)
_VALUE = re.compile(r"<<.*?>>", re.DOTALL)

Outcomes = dict[str, bool]
"""What each test is taken to give. Tests that read the same give the same, and any other is false."""


def broken_branches(source: str) -> Iterator[tuple[int, ProseError]]:
    """Each branch that fails whatever the values in it, as its first line and the fault."""
    for offset, outcomes in islice(_branches(source), MAX_BRANCHES):
        try:
            Prose(_forced(source, outcomes)).passage({})
        except ProseError as error:
            yield offset, error


def maths_error(source: str, *, inline: bool) -> MathsError | None:
    """What is wrong with the maths outside any condition, for prose whose values cannot be worked out."""
    try:
        Prose(_forced(source, {}), inline=inline).passage({})
    except ProseError as error:
        return error if isinstance(error, MathsError) else None
    return None


def _branches(source: str) -> Iterator[tuple[int, Outcomes]]:
    blocks: list[tuple[Outcomes, Outcomes]] = [({}, {})]
    # For each open block: what leads into its present branch, and what leads past that branch to the next.
    for tag in _TAG.finditer(source):
        word, test = tag[2], tag[3].strip()
        if word.startswith("end"):
            del blocks[max(1, len(blocks) - 1) :]
            continue
        before = blocks[-1][0] if word in ("if", "for") or len(blocks) == 1 else blocks.pop()[1]
        blocks.append((before, before) if word in ("else", "for") else (before | {test: True}, before | {test: False}))
        yield source.count("\n", 0, tag.start()), blocks[-1][0]


def _forced(source: str, outcomes: Outcomes) -> str:
    def settled(tag: re.Match[str]) -> str:
        test = str(outcomes.get(tag[3].strip(), False))
        return f"{tag[1]} {tag[2]} { {'if': test, 'elif': test, 'for': '_ in [1]'}.get(tag[2], '') } {tag[4]}"

    return _VALUE.sub("<< 1 >>", _TAG.sub(settled, source))
