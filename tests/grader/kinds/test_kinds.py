import pytest

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.kinds import KINDS, Box, Option

OPTIONS = (Option("Urn A", "a"), Option("Urn B", "b"))


@pytest.mark.parametrize(
    ("kind", "value", "printed"),
    [
        ("probability", Q(9, 14), ("9/14", "0.642857", "9/14 ≈ 0.643", "9/14 ≈ 0.643")),
        ("probability", Q(9, 20), ("9/20", "0.45", "0.45", "9/20 = 0.45")),
        ("number", 2**0.5, ("", "1.41421", "≈ 1.41", "≈ 1.41")),
        ("exact", Q(9), ("9", "9", "9", "9")),
        ("exact", Q(1, 3), ("1/3", "0.333333", "1/3", "1/3")),
        ("choice", "b", ("B) Urn B", "", "B) Urn B", "B) Urn B")),
        ("text", "Because.", ("Because.", "", "Because.", "see the solutions")),
    ],
)
def test_a_key_is_printed_for_each_of_its_readers(kind, value, printed):
    assert tuple(text.replace("\xa0", " ") for text in KINDS[kind].key(value, 3, OPTIONS)) == printed


@pytest.mark.parametrize("kind", [kind for kind in KINDS.values() if kind.box in (Box.LINE, Box.OPTIONS)], ids=str)
@pytest.mark.parametrize("habit", ["fraction", "decimal", "percent"])
def test_every_kind_reads_its_own_keys_and_simulated_answers(kind, habit):
    value = "b" if kind.box is Box.OPTIONS else Q(3, 8)
    kind.check_key(value, ["a", "b"])
    assert kind.takes(value)
    for text in (kind.key(value, 3, OPTIONS).exact, kind.simulate(value, habit, 3, OPTIONS, Chance("test"))):
        assert [read for read, _ in kind.read(text, OPTIONS)] == [value]
