"""Pictures of single boxes, written in by the simulated pen and scanned."""

import numpy as np
from pen import Area, Pen, Stroke
from PIL import Image, ImageDraw
from scanning import SCANNERS, exposed

from bayesquiz.grader.scans.reading import PIXELS_PER_MM, BoxPicture, Frame

DPI = PIXELS_PER_MM * 25.4
MARGIN = 12
ANSWER = Area(MARGIN, MARGIN, 46, 16)
TICK = Area(MARGIN, MARGIN, 4.5, 4.5)
BALLPOINT = Pen()


def printed(box: Area = ANSWER, cells: int = 1) -> Image.Image:
    """A box with text above it and on both sides, as near as a sheet has it."""
    left, top, right, bottom = box.left, box.top, box.left + box.width, box.top + box.height
    page = Image.new("L", (round((right + MARGIN) * PIXELS_PER_MM), round((bottom + MARGIN) * PIXELS_PER_MM)), 255)
    lines = [[(left, top), (right, top)], [(left, bottom), (right, bottom)]]
    lines += [[(x, top), (x, bottom)] for x in np.linspace(left, right, cells + 1)]
    Pen(0.25, 0).draw(page, DPI, [np.array(line) for line in lines])
    middle = top + box.height / 2
    words = [(left - 2.5, middle, "rm"), (right + 2.5, middle, "lm"), (left, top - 2.5, "ld")]
    for x, y, anchor in words:
        place = (x * PIXELS_PER_MM, y * PIXELS_PER_MM)
        ImageDraw.Draw(page).text(place, "1b. Probability of 7 (heads)", anchor=anchor, font_size=28, fill=0)
    return page


def scanned(page: Image.Image, box: Area = ANSWER, scanner: str = "office", seed: int = 0) -> BoxPicture:
    """The box is found nearly a millimetre from where it is, and a little askew."""
    rng = np.random.default_rng(seed)
    right, down = rng.choice([-0.9, 0.9], 2)
    edges = (box.left + right, box.top + down, box.left + box.width + right, box.top + box.height + down)
    askew = page.rotate(rng.uniform(-0.4, 0.4), Image.Resampling.BILINEAR, fillcolor=255)
    grey = np.asarray(exposed(askew.point(lambda level: 20 + 0.88 * level), SCANNERS[scanner], rng))
    return BoxPicture(grey, Frame(*(edge * PIXELS_PER_MM for edge in edges)))


def picture_of(
    strokes: list[Stroke], box: Area = ANSWER, scanner: str = "office", pen: Pen = BALLPOINT, cells: int = 1
) -> BoxPicture:
    page = printed(box, cells)
    if strokes:
        pen.draw(page, DPI, strokes)
    return scanned(page, box, scanner, seed=len(strokes))
