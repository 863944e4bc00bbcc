"""Simulated printing and scanning: what a page looks like after a printer, and then a scanner or a phone."""

import io
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter

MM_PER_INCH = 25.4


@dataclass(frozen=True)
class Scanner:
    """A way of getting a page into a computer. Each page's faults are drawn at random, up to these."""

    dpi: int = 200
    skew: float = 2
    """Degrees."""
    shrinking: float = 0.04
    """A printer that fits the page to its margins."""
    perspective: float = 0
    """How far each corner strays, as a share of the page."""
    desk: float = 0
    """How much desk shows around the page, as a share of it."""
    shadow: float = 0.05
    """The share of light lost in the darkest part."""
    blur: float = 0.08
    """Millimetres."""
    noise: float = 3
    """Grey levels."""
    dust: int = 40
    """Specks on a page."""
    show_through: float = 0.06
    """How dark the print on the other side looks."""
    jpeg: int | None = 75
    black_below: int | None = None
    """The grey level that parts black from white, in a scan with no greys."""


SCANNERS = {
    "office": Scanner(),
    "coarse": Scanner(dpi=150, skew=3, blur=0.12, noise=6, jpeg=45),
    "black and white": Scanner(skew=3, jpeg=None, black_below=175),
    "phone": Scanner(dpi=180, skew=6, perspective=0.03, desk=0.1, shadow=0.45, blur=0.14, noise=5, jpeg=70),
}


def scan(page: Image.Image, dpi: float, scanner: Scanner, rng: Generator, *, quarter_turns: int = 0) -> Image.Image:
    """A page, given at `dpi`, as the scanner sees it at its own resolution."""
    scale = scanner.dpi / dpi
    page = page.convert("L").resize((round(page.width * scale), round(page.height * scale)), Image.Resampling.LANCZOS)
    placed = _placed(_on_paper(page, scanner, rng), scanner, rng)
    return exposed(placed, scanner, rng).rotate(90 * quarter_turns, expand=True)


def exposed(picture: Image.Image, scanner: Scanner, rng: Generator) -> Image.Image:
    """Blur, shadows, noise and compression alone, of a picture at the scanner's resolution. Nothing moves."""
    blur = scanner.blur * rng.uniform(0.6, 1) * scanner.dpi / MM_PER_INCH
    grey = np.asarray(picture.filter(ImageFilter.GaussianBlur(blur)), np.float32)
    grey = grey * _light(picture.size, scanner.shadow, rng) + scanner.noise * rng.standard_normal(grey.shape, "f4")
    if scanner.black_below is not None:
        grey = np.where(grey < scanner.black_below, 0, 255)
    picture = Image.fromarray(np.clip(grey, 0, 255).astype(np.uint8))
    if scanner.jpeg is None:
        return picture
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=scanner.jpeg)
    return Image.open(saved).convert("L")


def _on_paper(page: Image.Image, scanner: Scanner, rng: Generator) -> Image.Image:
    """Toner that is not quite black on paper that is not quite white, with dust, and print showing from behind."""
    behind = page.transpose(Image.Transpose.FLIP_LEFT_RIGHT).filter(ImageFilter.BoxBlur(1))
    behind_ink = 1 - np.roll(np.asarray(behind, np.float32), rng.integers(page.height), axis=0) / 255
    toner, paper = rng.uniform(10, 45), rng.uniform(232, 252)
    grey = toner + np.asarray(page, np.float32) / 255 * (paper - toner)
    grey *= 1 - scanner.show_through * rng.uniform(0.3, 1) * behind_ink
    for _ in range(scanner.dust):
        row, column = rng.integers(page.height), rng.integers(page.width)
        size = max(1, round(rng.uniform(0.1, 0.4) * scanner.dpi / MM_PER_INCH))
        grey[row : row + size, column : column + size] *= rng.uniform(0.2, 0.7)
    return Image.fromarray(grey.astype(np.uint8))


def _placed(page: Image.Image, scanner: Scanner, rng: Generator) -> Image.Image:
    """The page shrunk, turned and seen from an angle."""
    size = np.array(page.size)
    corners = size * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    angle = np.radians(rng.uniform(-scanner.skew, scanner.skew))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = (corners - size / 2) @ turn * (1 - rng.uniform(0, scanner.shrinking))
    seen += size * rng.uniform(-scanner.perspective, scanner.perspective, (4, 2))
    view = (size * (1 + 2 * scanner.desk)).astype(int)
    around = int(rng.uniform(60, 150)) if scanner.desk else 245
    back = _perspective(seen + view / 2, corners)
    return page.transform(tuple(view), Image.Transform.PERSPECTIVE, back, Image.Resampling.BILINEAR, fillcolor=around)


def _perspective(sources: np.ndarray, targets: np.ndarray) -> list[float]:
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return list(np.linalg.solve(rows, targets.ravel()))


def _light(size: tuple[int, int], shadow: float, rng: Generator) -> np.ndarray:
    """Light that fades across the page, and the edge of a hand's or a phone's shadow."""
    down, across = np.mgrid[-1:1:200j, -1:1:200j]
    fading, edge = (np.cos(angle) * across + np.sin(angle) * down for angle in rng.uniform(0, 2 * np.pi, 2))
    shaded = 0.5 + 0.5 * np.tanh((edge - rng.uniform(-0.5, 0.7)) / rng.uniform(0.01, 0.1))
    light = 1 - shadow * rng.uniform(0.5, 1) * (0.4 * (0.5 + fading / 3) + 0.6 * shaded)
    return np.asarray(Image.fromarray(light.astype(np.float32)).resize(size, Image.Resampling.BILINEAR))
