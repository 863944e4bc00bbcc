import numpy as np
import pytest
from pen import CROSSINGS_OUT, Area, Pen, area_of, crossing_out, written
from scanning import SCANNERS

from bayesquiz.grader.scans.reading import Doubt, read_number
from support.boxes import ANSWER, DPI, picture_of, printed, scanned


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.mark.parametrize("scanner", SCANNERS)
@pytest.mark.parametrize(
    ("writing", "text"),
    [
        *((text, text) for text in ["4", "1", "211", "-38", "0.35", ".6", "7/12", "11/13", "12.5%", "100%"]),
        ("0,643", "0.643"),
        ("7 over 12", "7/12"),
        ("1 over 4", "1/4"),
    ],
)
def test_a_number_is_read_with_no_doubt(writing, text, scanner, rng):
    reading = read_number(picture_of(written(writing, ANSWER, rng), scanner=scanner))
    assert (reading.text, reading.doubts) == (text, ())


def test_a_comma_that_may_part_thousands_is_kept(rng):
    assert read_number(picture_of(written("2,450", ANSWER, rng))).text == "2,450"


def test_a_minus_before_a_stacked_fraction_is_read(rng):
    fraction = written("3 over 8", ANSWER, rng)
    minus = written("-", Area(area_of(fraction).left - 5, ANSWER.top, 3, ANSWER.height), rng)
    reading = read_number(picture_of(fraction + minus))
    assert (reading.text, reading.doubts) == ("-3/8", ())


def test_an_upright_slash_is_told_from_a_one_by_its_height(rng):
    digits = written("23  45", ANSWER, rng, height=6)
    slash = np.array([(35.8, 15), (34.2, 25)])
    assert read_number(picture_of([*digits, slash])).text == "23/45"


@pytest.mark.parametrize("text", ["7", "0.77"])
def test_a_barred_seven_is_not_crossed_out(text, rng):
    strokes = written(text, ANSWER, rng)
    seven = area_of(strokes[-2:])
    bar = np.array([(0.2, 0.55), (1, 0.55)]) * seven[2:] + seven[:2]
    reading = read_number(picture_of([*strokes, bar]))
    assert (reading.text, reading.doubts) == (text, ())


@pytest.mark.parametrize("way", CROSSINGS_OUT)
@pytest.mark.parametrize("text", ["6", "25", "0.35", "7/12", "5 over 18"])
def test_a_crossed_out_number_is_never_sure(text, way, rng):
    strokes = written(text, ANSWER, rng)
    assert Doubt.CROSSED_OUT in read_number(picture_of(strokes + crossing_out(way, area_of(strokes), rng))).doubts


@pytest.mark.parametrize("pen", [Pen(0.3, 150), Pen(1, 20)], ids=["lighter", "marker"])
@pytest.mark.parametrize("text", ["5", "4.7"])
def test_a_stroke_in_another_pen_is_noticed(text, pen, rng):
    page, strokes = printed(), written(text, ANSWER, rng)
    Pen().draw(page, DPI, strokes)
    pen.draw(page, DPI, crossing_out("two strokes" if text == "5" else "one stroke", area_of(strokes), rng))
    assert not read_number(scanned(page)).sure


def test_an_answer_beside_a_scribble_is_not_sure(rng):
    scribble = crossing_out("loops", Area(15, 17, 12, 6), rng)
    assert not read_number(picture_of(scribble + written("0.4", Area(33, 12, 14, 16), rng))).sure


@pytest.mark.parametrize(
    ("first", "second"),
    [(Area(14, 12, 16, 16), Area(42, 12, 10, 16)), (Area(12, 13, 46, 6), Area(12, 21, 46, 6))],
    ids=["beside", "below"],
)
def test_a_second_answer_is_noticed(first, second, rng):
    strokes = written("0.35", first, rng, height=5) + written("42", second, rng, height=5)
    assert Doubt.SECOND_ANSWER in read_number(picture_of(strokes)).doubts


def test_a_mixed_number_is_not_read_as_its_fraction(rng):
    strokes = written("2", Area(24, 12, 6, 16), rng) + written("1 over 4", ANSWER, rng)
    assert not read_number(picture_of(strokes)).sure


@pytest.mark.parametrize("text", ["3x4", "2=5", "AB", "0.2.5", "5-3", "035", "516%"])
def test_what_is_not_one_number_is_not_sure(text, rng):
    assert not read_number(picture_of(written(text, ANSWER, rng))).sure
