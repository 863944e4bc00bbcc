"""The likely ways to settle an entry, and what each would do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bayesquiz.commands.reviewing.piles import Piles, Placed
from bayesquiz.commands.reviewing.readings import likely_readings
from bayesquiz.commands.reviewing.views import Choice, Item
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.decisions.meanings import entry_read_as
from bayesquiz.grader.decisions.model import SavedRow
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.marking.rulings import Ruling
from bayesquiz.grader.results.rows import score_text

_MOST_TRIED = 8

VERDICTS = {
    "right": "right",
    "carried": "follows through",
    "coarse": "rounded too much",
    "mistake": "a named mistake",
    "wrong": "wrong",
    "blank": "no answer",
    "review": "waiting",
}


def entry_choices(item: Item, piles: Piles) -> Iterator[Choice]:
    placed, out_of = piles.placed(item.students[0], item.blank), score_text(item.out_of)
    if item.kind == "disagreement":
        topic = item.students[0], item.blank
        rows = piles.rows.about(topic) + piles.rows.for_everyone(*topic)
        yield from (keeping(row) for row in rows if row.cells.read_as or row.cells.points)
    elif placed and item.kind == "working":
        gain = _gain(placed, Ruling(points=placed.mark.blank.points), piles)[1]
        yield Choice("Allow the follow-through", points=out_of, effect=f"earns {_points(gain)}")
        yield Choice("Do not allow it", points="0", effect="earns nothing")
    elif placed and item.kind == "entry" and item.waits:
        yield from _readings(item, placed, piles)
        if placed.result.entry(item.blank).scan:
            yield Choice("Full marks", points=out_of)
            yield Choice("No answer is there", read_as="blank")
        yield Choice("No points", points="0")
    else:
        yield Choice("Full marks", points=out_of, effect=_points(Q(item.out_of or 0)))
        yield Choice("No points", points="0")


def keeping(row: SavedRow) -> Choice:
    """Siding with one of the markers who disagree."""
    student, _, _, read_as, points, note = map(str, row.cells)
    says = [f"{name} {cell}" for name, cell in (("read as", read_as), ("points", points)) if cell]
    words, effect = f"Keep {row.file.rpartition('.')[0]}’s", f"{', '.join(says) or student} ({row.place})"
    return Choice(words, read_as or ("" if points else student), points, note, effect)


def _readings(item: Item, first: Placed, piles: Piles) -> Iterator[Choice]:
    blank, variant = first.mark.blank, first.work.variant
    entry, options = first.result.entry(blank.label), variant.options.get(blank.name, ())
    # What a person has read in a scan is a better start than the machine's guess.
    entry = entry._replace(typed=first.mark.typed) if entry.scan else entry
    others = [placed for student in item.students[1:_MOST_TRIED] if (placed := piles.placed(student, item.blank))]
    for text in likely_readings(entry, variant.answered_as(blank), options):
        ruling = Ruling(entry_read_as(text))
        mark, gain = _gain(first, ruling, piles)
        if mark.verdict == "review" and not mark.is_held:
            continue
        if others:
            verdicts = Counter([mark.verdict, *(_gain(each, ruling, piles)[0].verdict for each in others)])
            effect = ", ".join(f"{VERDICTS[verdict]} for {count}" for verdict, count in verdicts.most_common())
            if len(item.students) > _MOST_TRIED:
                effect += f" of the first {_MOST_TRIED}"
        else:
            effect = f"{VERDICTS[mark.verdict]}, {score_text(mark.points)} of {score_text(blank.points)}"
            if gain > mark.points:
                effect += f"; later blanks gain {_points(gain - mark.points)}"
        yield Choice(f"Read as {text}", read_as=text, effect=effect)


def check_reading(item: Item, read_as: str, piles: Piles, *, may_wait: bool) -> None:
    """A reading that cannot itself be marked would only leave the entry waiting. Only handwriting `may_wait`."""
    if not (placed := piles.placed(item.students[0], item.blank)) or not (sent := placed.result.submission):
        return
    entry = placed.result.entry(item.blank)
    read = Ruling(entry_read_as(read_as)).entry(entry)._replace(sheet_owner=entry.sheet_owner)
    as_if_typed = replace(sent, answers={**sent.answers, item.blank: read})
    mark, _ = _gain(placed._replace(result=replace(placed.result, submission=as_if_typed)), Ruling(), piles)
    if mark.verdict == "review" and not mark.is_held and not (may_wait and entry.scan):
        raise InputError(f"`read_as` would leave it waiting. {mark.note}", options=["read_as"])


def _gain(placed: Placed, ruling: Ruling, piles: Piles) -> tuple[Mark, Q]:
    """The entry's mark under this ruling, and what its whole exercise would gain."""
    result, at, before, mark = placed
    assert result.submission
    label, marker = mark.blank.label, piles.facts.marker(piles.marking)
    after = marker.result(result.submission, {**result.rulings, label: ruling}).work[at]
    return next((each for each in after.marks if each.blank.label == label), mark), Q(after.score - before.score)


def _points(points: Q) -> str:
    return counted(score_text(points), "point")
