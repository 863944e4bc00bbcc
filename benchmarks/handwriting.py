"""A folder of labelled handwriting, and the ways in which students put it in a box.

The folder has a picture of each number at 150 dpi, and `labels.csv` with the columns `file`, `label` and `writer`.
"""

import csv
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator
from pen import CROSSINGS_OUT, Area, Pen, crossing_out
from PIL import Image, ImageChops
from scipy import ndimage

DPI = 200
PER_MM = DPI / 25.4
HALVES = {"tuning": (0,), "measuring": (1,), "all": (0, 1)}


@dataclass(frozen=True, eq=False)
class Sample:
    """A written number: how much light its ink takes away, cropped to the ink, at `DPI`."""

    label: str
    writer: str
    ink: np.ndarray

    @property
    def size(self) -> np.ndarray:
        """Width and height, in millimetres."""
        return np.array(self.ink.shape[::-1]) / PER_MM

    def scaled(self, scale: float) -> "Sample":
        size = np.maximum(1, np.rint(self.size * PER_MM * scale)).astype(int)
        return replace(self, ink=np.asarray(Image.fromarray(self.ink).resize(tuple(size), Image.Resampling.BICUBIC)))

    def put(self, page: Image.Image, left: float, top: float) -> Area:
        x, y = round(left * PER_MM), round(top * PER_MM)
        place = (x, y, x + self.ink.shape[1], y + self.ink.shape[0])
        light = Image.fromarray((255 * np.clip(1 - self.ink, 0, 1)).astype(np.uint8))
        page.paste(ImageChops.multiply(page.crop(place), light), place)
        return Area(left, top, *self.size)

    def put_in(self, page: Image.Image, box: Area, rng: Generator) -> Area:
        """Anywhere in a box, and smaller if it would not fit."""
        room = np.array([box.width, box.height]) - 1.5
        fitted = self.scaled(min(1, *(room / self.size)))
        return fitted.put(page, *(np.array(box[:2]) + 0.75 + rng.random(2) * (room - fitted.size)))


def load(folder: Path, writers: str) -> list[Sample]:
    """The samples of one of the `HALVES` of the writers."""
    with (folder / "labels.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if zlib.crc32(row["writer"].encode()) % 2 in HALVES[writers]]
    return [Sample(row["label"], row["writer"], _ink(folder / row["file"])).scaled(DPI / 150) for row in rows]


def _ink(file: Path) -> np.ndarray:
    grey = np.asarray(Image.open(file).convert("L"), np.float32)
    ink = np.clip(1 - grey / np.median(grey), 0, 1)
    near_strokes = ndimage.binary_dilation(ndimage.gaussian_filter(ink, 0.6) > 0.15, iterations=2)
    [bounds] = ndimage.find_objects(near_strokes.astype(int))
    return (ink * near_strokes)[bounds]


def single_digits(samples: list[Sample]) -> dict[str, list[Sample]]:
    """Cut from the numbers whose characters stand apart in one line."""
    digits = defaultdict(list)
    for sample in samples:
        columns = ndimage.find_objects(ndimage.label(sample.ink.max(axis=0) > 0.15)[0])
        if len(columns) == len(sample.label) and set(sample.label) <= set("0123456789."):
            for character, (own,) in zip(sample.label, columns, strict=True):
                rows = np.flatnonzero(sample.ink[:, own].max(axis=1) > 0.15)
                digits[character].append(Sample(character, sample.writer, sample.ink[rows[0] : rows[-1] + 1, own]))
    return digits


def write(way: str, sample: Sample, other: Sample, page: Image.Image, box: Area, rng: Generator) -> None:
    """Fill in a box in one of the `WAYS`. `other` is the second answer, where there is one."""
    if way == "plain":
        sample.put_in(page, box, rng)
    elif way in CROSSINGS_OUT:
        writing = sample.put_in(page, box, rng)
        inked = Area(writing.left + 0.5, writing.top + 0.5, writing.width - 1, writing.height - 1)
        pen = Pen(rng.uniform(0.3, 0.55), round(255 * (1 - sample.ink.max())))
        pen.draw(page, DPI, crossing_out(way, inked, rng))
    elif way == "faint":
        replace(sample, ink=sample.ink * np.float32(rng.uniform(0.12, 0.28) / sample.ink.max())).put_in(page, box, rng)
    elif way == "second answer":
        half = box._replace(width=box.width / 2 - 1)
        halves = [half, half._replace(left=box.left + box.width / 2 + 1)]
        for each, place in zip((sample, other), rng.permutation(halves), strict=True):
            each.put_in(page, Area(*place), rng)
    elif way == "across the frame":
        sample.put(page, box.left + 2, box.top + box.height - sample.size[1] * rng.uniform(0.3, 0.7))
    elif way == "outside":
        sample.put(page, box.left + box.width + rng.uniform(0.5, 6), box.top + 1)
    elif way == "also outside":
        sample.put_in(page, box, rng)
        other.put(page, box.left + box.width + rng.uniform(0.5, 3), box.top + 1)
    elif way == "with working":
        sample.put_in(page, box, rng)
        _put_working((other, sample), page, box, rng)


def _put_working(samples: tuple[Sample, ...], page: Image.Image, box: Area, rng: Generator) -> None:
    """In the room to the left of a box, ending close to it."""
    right = box.left - rng.uniform(5, 15)
    for each in samples:
        right = each.put(page, right - each.size[0], box.top + rng.uniform(0, 3)).left - 6


STRAY = ("across the frame", "outside", "also outside")
NEED_ROOM = (*STRAY, "with working")
WAYS = ("plain", "empty", "faint", "second answer", *NEED_ROOM, *CROSSINGS_OUT)
