"""Which exercise of each `one_of` a new sheet gets."""

from collections import Counter
from collections.abc import Sequence

from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.record import Record


def share_out(record: Record, owners: Sequence[str], stream: Sequence[str]) -> dict[str, set[int]]:
    """For each owner, the indexes of their exercises. Alternatives go equally often, in a random order."""
    chosen = {owner: set(range(len(record.exercises))) for owner in owners}
    dealt = Counter(at for sheet in record.sheets for at in sheet.dealt)
    for group in record.alternatives:
        chance = Chance("one of", *stream, *(record.exercises[at].name for at in group), str(len(record.sheets)))
        for owner in chance.sample(owners, len(owners)):
            own = min(chance.sample(group, len(group)), key=dealt.__getitem__)
            dealt[own] += 1
            chosen[owner] -= set(group) - {own}
    return chosen
