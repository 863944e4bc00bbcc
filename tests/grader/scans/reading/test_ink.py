from dataclasses import replace

import numpy as np
import pytest
from pen import PENCIL, Area, Pen, written
from PIL import Image, ImageDraw
from scanning import SCANNERS

from bayesquiz.grader.scans.reading import Doubt, has_ink, read_number
from support.boxes import ANSWER, DPI, picture_of, printed, scanned

GREY_SCANNERS = [name for name, scanner in SCANNERS.items() if scanner.black_below is None]


def number(box, text="0.35", height=7):
    return written(text, box, np.random.default_rng(0), height)


@pytest.mark.parametrize("scanner", SCANNERS)
@pytest.mark.parametrize("seed", range(4))
def test_dust_and_print_from_the_other_side_leave_a_box_blank(scanner, seed):
    page = printed()
    ImageDraw.Draw(page).text((110, 140), "The posterior probability of heads", font_size=28, fill=235)
    Pen(0.4, 60).draw(page, DPI, [np.array([speck, speck]) for speck in [(20, 15), (41, 25), (59.5, 20)]])
    picture = scanned(page, scanner=scanner, seed=seed)
    assert read_number(picture).blank
    assert not has_ink(picture)


@pytest.mark.parametrize("scanner", GREY_SCANNERS)
@pytest.mark.parametrize("pen", [PENCIL, Pen(0.4, 225)], ids=["pencil", "barely there"])
@pytest.mark.parametrize("text", ["0.35", "1"])
def test_faint_writing_is_never_blank_or_sure(text, pen, scanner):
    picture = picture_of(number(ANSWER, text), scanner=scanner, pen=pen)
    assert Doubt.FAINT in read_number(picture).doubts
    assert has_ink(picture)


def test_pencil_that_a_black_and_white_scan_breaks_into_specks_is_not_blank():
    specks = [np.array([point, point]) for stroke in number(ANSWER) for point in stroke[::12]]
    assert not read_number(picture_of(specks, scanner="black and white", pen=Pen(0.3))).blank


@pytest.mark.parametrize("scanner", SCANNERS)
@pytest.mark.parametrize(
    "place",
    [Area(12, 26, 46, 0), Area(54, 12, 0, 16), Area(12, 33, 46, 0), Area(12, 36.3, 46, 0)],
    ids=["across the bottom", "across the side", "just below", "well below"],
)
def test_an_answer_out_of_its_box_is_noticed(place, scanner):
    assert Doubt.OUTSIDE in read_number(picture_of(number(place), scanner=scanner)).doubts


@pytest.mark.parametrize("text", ["3 over 8", "-2"])
def test_a_small_answer_beside_an_empty_box_is_not_taken_for_print(text):
    assert has_ink(picture_of(number(Area(12, 36, 46, 0), text, height=4)))


def test_writing_next_to_an_answer_is_a_doubt_but_working_further_off_is_not():
    assert read_number(picture_of(number(ANSWER) + number(Area(12, 33, 46, 0), "42", 6))).doubts == (Doubt.OUTSIDE,)
    assert read_number(picture_of(number(ANSWER) + number(Area(12, 36.5, 46, 0), "42", 6))).sure


def test_the_next_box_is_not_writing():
    picture = picture_of(number(Area(12, 35, 46, 0)))
    next_box = np.zeros(picture.grey.shape, bool)
    next_box[248:] = True
    assert not read_number(picture).blank
    assert read_number(replace(picture, printed=next_box)).blank


def test_a_number_that_rests_on_the_frame_is_read():
    reading = read_number(picture_of(number(Area(12, 24.2, 46, 0), "0.36")))
    assert (reading.text, reading.doubts) == ("0.36", ())


def test_a_box_blacked_out_is_not_a_shadow():
    page = printed()
    ImageDraw.Draw(page).rectangle((130, 110, 400, 210), fill=10)
    assert not read_number(scanned(page)).sure


@pytest.mark.parametrize("level", [255, 0])
def test_a_box_that_is_not_in_the_picture_is_not_blank(level):
    assert Doubt.NO_FRAME in read_number(scanned(Image.new("L", printed().size, level))).doubts
