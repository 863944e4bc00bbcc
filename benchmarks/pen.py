"""A simulated pen: numbers, ticks and crossings-out as strokes. Lengths are millimetres, and y runs down the page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageChops, ImageDraw
from scipy.interpolate import make_interp_spline

Stroke = np.ndarray

# A character's strokes are parted by "|". Each is a smooth curve through points "xy" on a grid 9 high.
SHAPES = {
    "0": "30 12 05 18 39 57 64 51 30",
    "1": "20 19",
    "2": "02 20 51 53 26 09|09 69",
    "3": "01 30 52 24|24 56 58 29 08",
    "4": "30 06|06 66|52 49",
    "5": "10 04|04 33 56 48 29 08|10 60",
    "6": "50 22 06 18 39 57 45 25 07",
    "7": "00 60|60 29",
    "8": "30 11 13 35 57 39 07 25 43 51 30",
    "9": "51 30 02 14 34 51|51 55 49",
    "-": "05 45",
    "/": "50 09",
    ".": "09 19",
    ",": "18 0b",
    "%": "10 01 13 21 10|60 19|66 58 69 78 66",
    "=": "04 54|06 56",
    "A": "09 30|30 69|16 56",
    "B": "00 09|00 41 43 04|04 55 58 09",
    "K": "00 09|50 05|05 59",
    "x": "03 59|53 09",
}


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Pen:
    width: float = 0.4
    grey: int = 50

    def draw(self, page: Image.Image, dpi: float, strokes: list[Stroke]) -> None:
        """Add strokes to a grey page."""
        scale, fine = dpi / 25.4, 3
        points = np.concatenate(strokes) * scale
        low, high = (points.min(axis=0) - 9).astype(int), (points.max(axis=0) + 9).astype(int)
        layer = Image.new("L", tuple((high - low) * fine), 255)
        canvas, radius = ImageDraw.Draw(layer), self.width * scale * fine / 2
        for stroke in strokes:
            path = [tuple(point) for point in (stroke * scale - low) * fine]
            canvas.line(path, fill=self.grey, width=round(2 * radius), joint="curve")
            for end in (path[0], path[-1]):
                canvas.circle(end, radius, fill=self.grey)
        place = (*map(int, low), *map(int, high))
        page.paste(ImageChops.darker(page.crop(place), layer.reduce(fine)), place)


PENCIL = Pen(width=0.35, grey=205)


def area_of(strokes: list[Stroke]) -> Area:
    points = np.concatenate(strokes)
    return Area(*points.min(axis=0), *np.ptp(points, axis=0))


def centred(strokes: list[Stroke], box: Area) -> list[Stroke]:
    own = area_of(strokes)
    shift = (box.left - own.left + (box.width - own.width) / 2, box.top - own.top + (box.height - own.height) / 2)
    return [stroke + shift for stroke in strokes]


def written(text: str, box: Area, rng: Generator, height: float = 7) -> list[Stroke]:
    """Text in the middle of a box. "7 over 12" is a stacked fraction."""
    if " over " not in text:
        return centred(_line(text, height, rng), box)
    small = 0.7 * height
    above, below = (_line(part, small, rng) for part in text.split(" over "))
    half = max(area_of(above).width, area_of(below).width) / 2 + 1
    above, below = centred(above, Area(0, -1.2 - small, 0, small)), centred(below, Area(0, 1.2, 0, small))
    return centred([*above, _curve([(-half, 0), (half, rng.uniform(-0.3, 0.3))]), *below], box)


def _line(text: str, height: float, rng: Generator) -> list[Stroke]:
    strokes, left, unit = [], 0.0, height / 9
    for character in text:
        if character == " ":
            left += height / 2
            continue
        wobble = rng.normal(0, 0.12, (12, 12, 2))
        grid = [[(int(x, 12), int(y, 12)) for x, y in part.split()] for part in SHAPES[character].split("|")]
        own = [_curve([np.add(point, wobble[point]) for point in part]) * (0.85 * unit, unit) for part in grid]
        strokes += [stroke + np.array([left, 0]) for stroke in own]
        left += area_of(own).left + area_of(own).width + 2.2 * unit
    return strokes


def _curve(points: list) -> Stroke:
    steps = np.arange(len(points))
    return make_interp_spline(steps, points, k=min(3, len(points) - 1))(np.linspace(0, steps[-1], 8 * len(points)))


def _across(rng: Generator, start: float, end: float) -> Stroke:
    """A stroke from side to side of the unit square, between two heights."""
    ends = np.array([(-rng.uniform(0, 0.15), start), (1 + rng.uniform(0, 0.15), end)]) + rng.normal(
        0, (0.01, 0.06), (2, 2)
    )
    return _curve([ends[0], ends.mean(axis=0) + rng.normal(0, 0.03, 2), ends[1]])


def _zigzag(rng: Generator) -> Stroke:
    turns = rng.integers(6, 16)
    return np.stack(
        [np.linspace(-0.05, 1.05, turns), 0.1 + 0.8 * (np.arange(turns) % 2) + rng.normal(0, 0.1, turns)], 1
    )


def _loops(rng: Generator) -> Stroke:
    along = np.linspace(0, 1, 200)
    angle = 2 * np.pi * rng.uniform(4, 9) * along
    return np.stack([along + 0.12 * np.cos(angle), 0.5 + rng.uniform(0.25, 0.5) * np.sin(angle)], 1)


def _wave(rng: Generator) -> Stroke:
    along = np.linspace(-0.08, 1.08, 100)
    return np.stack([along, 0.5 + rng.uniform(0.1, 0.3) * np.sin(2 * np.pi * rng.uniform(2, 5) * along)], 1)


CROSSINGS_OUT: dict[str, Callable[[Generator], list[Stroke]]] = {
    "one stroke": lambda rng: [_across(rng, *rng.uniform(0.35, 0.65, 2))],
    "two strokes": lambda rng: [_across(rng, 0.35, 0.35), _across(rng, 0.65, 0.65)],
    "slanted stroke": lambda rng: [_across(rng, *rng.permutation([0.95, 0.05]))],
    "cross": lambda rng: [_across(rng, 0, 1), _across(rng, 1, 0)],
    "zigzag": lambda rng: [_zigzag(rng)],
    "to and fro": lambda rng: [_zigzag(rng)[:, ::-1]],
    "loops": lambda rng: [_loops(rng)],
    "wave": lambda rng: [_wave(rng)],
}


def crossing_out(way: str, writing: Area, rng: Generator) -> list[Stroke]:
    """Strokes that cancel the writing in an area. Even over a narrow 1 they are a few millimetres long."""
    width = max(writing.width + 1, 4.5)
    corner = (writing.left - (width - writing.width) / 2, writing.top)
    return [stroke * (width, writing.height) + corner for stroke in CROSSINGS_OUT[way](rng)]


def tick_marks(way: str, box: Area, rng: Generator) -> list[Stroke]:
    """A "tick", a "cross" or a "fill" of a box to tick."""
    shapes = {
        "tick": [[(0.15, 0.5), (0.4, 0.85), (1.05, -0.1)]],
        "cross": [[(0.1, 0.1), (0.9, 0.9)], [(0.9, 0.1), (0.1, 0.9)]],
        "fill": [[(0.08 + 0.84 * (turn % 2), 0.08 + 0.84 * turn / 15) for turn in range(16)]],
    }
    return [(points + rng.normal(0, 0.05, np.shape(points))) * box[2:] + box[:2] for points in shapes[way]]
