import numpy as np
import pytest
from pen import PENCIL, Area, area_of, crossing_out, tick_marks, written
from scanning import SCANNERS

from bayesquiz.grader.scans.reading import Doubt, Tick, read_id, read_tick
from support.boxes import MARGIN, TICK, picture_of

CELLS = 7
ID = Area(MARGIN, MARGIN, 7 * CELLS, 10)


@pytest.fixture
def rng():
    return np.random.default_rng(2)


@pytest.mark.parametrize("scanner", SCANNERS)
@pytest.mark.parametrize(
    ("way", "seen"), [(None, Tick.EMPTY), ("tick", Tick.TICKED), ("cross", Tick.CROSSED), ("fill", Tick.FILLED)]
)
def test_the_ways_of_marking_a_box(way, seen, scanner, rng):
    assert read_tick(picture_of(tick_marks(way, TICK, rng) if way else [], TICK, scanner)) == seen


@pytest.mark.parametrize("way", ["two strokes", "zigzag", "loops", "one stroke"])
@pytest.mark.parametrize("mark", ["tick", "cross"])
def test_a_choice_taken_back_is_no_choice(mark, way, rng):
    strokes = tick_marks(mark, TICK, rng) + crossing_out(way, TICK, rng)
    assert read_tick(picture_of(strokes, TICK)) in (Tick.FILLED, Tick.UNSURE)


def test_a_faint_tick_a_dash_and_a_ring_are_unsure(rng):
    angles = np.linspace(0, 2 * np.pi, 40)
    ring = 14.25 + 4 * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    assert read_tick(picture_of(tick_marks("tick", TICK, rng), TICK, pen=PENCIL)) == Tick.UNSURE
    assert read_tick(picture_of([np.array([(11, 14), (18, 14.4)])], TICK)) == Tick.UNSURE
    assert read_tick(picture_of([ring], TICK)) == Tick.UNSURE


def in_cells(text, rng, shift=0.0):
    cells = [Area(ID.left + 7 * place + shift, ID.top, 7, 10) for place in range(len(text))]
    return [written(each, cell, rng, 6) for each, cell in zip(text, cells, strict=True) if each != " "]


def read(characters, scanner="office", alphabet="0123456789"):
    strokes = [stroke for character in characters for stroke in character]
    return read_id(picture_of(strokes, ID, scanner, cells=CELLS), CELLS, alphabet)


@pytest.mark.parametrize("scanner", SCANNERS)
@pytest.mark.parametrize("text", ["0042", "1178365", "  901", ""])
def test_an_id_is_read(text, scanner, rng):
    reading = read(in_cells(text, rng), scanner)
    assert (reading.text, reading.doubts) == (text.strip(), ())


def test_letters_come_back_as_the_class_list_has_them(rng):
    reading = read(in_cells("AK204", rng), alphabet="abk0123456789")
    assert (reading.text, reading.doubts) == ("ak204", ())


def test_digits_that_touch_their_cells_lines_are_read(rng):
    assert read(in_cells("2754", rng, shift=1.8)).text == "2754"


def test_an_id_with_a_gap_a_letter_or_a_crossed_out_digit_is_not_sure(rng):
    assert not read(in_cells("00 42", rng)).sure
    assert not read(in_cells("00K2", rng)).sure
    digits = in_cells("00352", rng)
    assert Doubt.CROSSED_OUT in read([*digits, crossing_out("one stroke", area_of(digits[2]), rng)]).doubts
