import itertools
import math
import re
import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

from bayesquiz.exercises.figures import Plot, png, svg
from bayesquiz.exercises.figures.series import STYLES
from bayesquiz.grader.core import Beta, Gamma, Normal

PAIR = (("prior", Beta(3, 3)), ("posterior", Beta(9, 5)))
ODD = '<b>"A" & $x$ #(1)\x0b</b>'
GALLERY = [
    Plot("marks", "θ", PAIR, marks=(("mean", Fraction(9, 14)), ("MAP", 2 / 3), ("ML", 0.667)), shade=(0.4, 0.8)),
    Plot("long marks", "θ", PAIR, marks=tuple((f"the posterior mean number {i}", 1) for i in range(3))),
    Plot("legend", "a long label " * 8, tuple((f"believer {i} " * i, Beta(i, 2)) for i in range(1, 7))),
    Plot("large", "μ", (("", Normal(-1234567, 9)),), y_label="a label too long for one line of the axis"),
    Plot("small", "λ", (("", Gamma(3, 10**6)),)),
    Plot("panels", "θ", tuple((name, Beta(17, 23 + i)) for i, name in enumerate("ABCDE")), panels=True),
    Plot("grid", "θ", bars=(("a", (1,) * 11), ("b", (2,) * 11)), categories=tuple(f"{i / 10}" for i in range(11))),
    Plot("names", "day", bars=(("", (0,) * 11),), categories=("a rainy Wednesday afternoon",) * 11),
    Plot(ODD, ODD, bars=((ODD, (1,)),), categories=(ODD,), y_label=ODD),
]


def elements(plot, tag):
    return list(ElementTree.fromstring(svg(plot)).iterfind(f".//{{*}}{tag}"))


def numbers(path):
    return [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]


def read_back(plot):
    """Each curve's points as a reader would take them from the ticks, and the value at the top of the chart."""
    chart = ElementTree.fromstring(svg(plot)).find("{*}g")
    grid, *paths, axis = chart.findall("{*}path")
    ys = [float(label.text) for label in chart.find("{*}g")]
    xs = [float(label.text.replace("−", "-")) for label in chart.findall("{*}text") if not label.get("transform")]
    _, floor, _, *ticks = numbers(axis)
    per_x, per_y = (xs[-1] - xs[0]) / (ticks[-3] - ticks[0]), ys[-1] / (floor - numbers(grid)[-2])
    lines = [np.reshape(numbers(path), (-1, 2)).T for path in paths if path.get("fill") == "none"]
    return [(xs[0] + (x - ticks[0]) * per_x, (floor - y) * per_y) for x, y in lines], per_x, floor * per_y


@pytest.mark.parametrize(
    "pairs",
    [
        *(
            [(Beta(a, b), stats.beta(a, b))]
            for a, b in [(0.5, 0.5), (1, 1), (200, 200), (1001, 3), (1.2, 9), (1.01, 1)]
        ),
        [(Beta(1, 1), stats.beta(1, 1)), (Beta(1001, 3), stats.beta(1001, 3))],
        [(Beta(1, 1), stats.beta(1, 1)), (Beta(10**9, 7), stats.beta(10**9, 7))],
        [(Gamma(0.5, 1), stats.gamma(0.5)), (Gamma(7.5, 5), stats.gamma(7.5, scale=0.2))],
        [(Gamma(0.001, 0.001), stats.gamma(0.001, scale=1000)), (Gamma(30, 10), stats.gamma(30, scale=0.1))],
        [(Normal(0, 100), stats.norm(0, 10)), (Normal(5, 0.25), stats.norm(5, 0.5))],
        [(Normal(0, 10**6), stats.norm(0, 1000)), (Normal(50, 1), stats.norm(50, 1))],
    ],
    ids=lambda pairs: str([ours for ours, _ in pairs]),
)
def test_curves_read_off_the_axes_are_the_densities(pairs):
    lines, per_x, top = read_back(Plot("", curves=tuple(("", ours) for ours, _ in pairs)))
    for (x, y), (_, theirs) in zip(lines, pairs, strict=True):
        between = np.linspace(x[0] + per_x, x[-1] - per_x, 900)
        nearby = np.minimum([theirs.pdf(between + shift * per_x) for shift in (-0.5, 0, 0.5)], top)
        drawn = np.interp(between, x, y)
        assert np.all((nearby.min(0) - top / 200 <= drawn) & (drawn <= nearby.max(0) + top / 200))
    # A line ends where its distribution does, or beside a pole, where it leaves the top of the chart.
    assert x[0] - 5 * per_x < theirs.ppf(0.01) < theirs.ppf(0.99) < x[-1] + 5 * per_x
    assert theirs.ppf(0.99) - theirs.ppf(0.01) > 8 * per_x


@pytest.mark.parametrize(("shade", "ends"), [((0.25, 0.5), (0.25, 0.5)), ((0.5, math.inf), (0.5, 1))])
def test_shading_and_marks_stand_at_their_values(shade, ends):
    paths = elements(Plot("", curves=PAIR[1:], shade=shade, marks=(("", 0.75),)), "path")
    area, mark = (next(numbers(p) for p in paths if p.get(key)) for key in ("fill-opacity", "stroke-dasharray"))
    length = numbers(paths[-1])[2]
    assert [area[0] / length, area[-3] / length, mark[0] / length] == pytest.approx([*ends, 0.75], abs=1e-3)


def test_bars_are_in_proportion_and_grouped_by_category():
    plot = Plot("", bars=(("", (0.5, 0.25)), ("", (Fraction(1, 10), 0.4))), categories=("A", "B"))
    bars = sorted(np.reshape([numbers(p) for p in elements(plot, "path") if p.get("fill")], (-1, 5)).tolist())
    assert [bar[2] / bars[0][2] for bar in bars] == pytest.approx([1, 0.2, 0.5, 0.8], abs=1e-3)


def test_labels_stay_text():
    assert elements(GALLERY[-1], "b") == []
    assert ODD.replace("\x0b", " ") in [label.text for label in elements(GALLERY[-1], "text")]
    root = ElementTree.fromstring(svg(GALLERY[-1]))
    assert (root.get("role"), root.get("aria-label")) == ("img", ODD.replace("\x0b", " "))


def test_panels_name_no_parameters_and_look_alike():
    panels = GALLERY[5]
    assert {label.text for label in elements(panels, "text")} == {*"ABCDE", "θ", "0", "0.5", "1"}
    assert "Beta" not in svg(panels)
    assert len({path.get("stroke") for path in elements(panels, "path") if path.get("fill") == "none"}) == 1


def test_series_differ_in_dashes_and_show_on_light_and_dark():
    def luminance(colour):
        channels = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour[1:])]
        return np.dot(channels, [0.2126, 0.7152, 0.0722]) + 0.05

    assert len({style.dashes for style in STYLES}) == len(STYLES)
    for style in STYLES:
        assert 3 * luminance("#222222") <= luminance(style.colour) <= luminance("#ffffff") / 3


def test_labels_neither_collide_nor_leave_the_figure_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 800})
    page.set_content("<body style='font-family:sans-serif'>" + "".join(map(svg, GALLERY)))
    assert page.evaluate("[document.documentElement.scrollWidth, document.querySelectorAll('[id]').length]") == [360, 0]
    figures = page.evaluate(
        """[...document.querySelectorAll('svg')].map(figure =>
            [figure, ...figure.querySelectorAll('text')].map(element => element.getBoundingClientRect().toJSON()))"""
    )

    def overlap(a, b):
        sides = ("left", "right"), ("top", "bottom")
        return [min(a[end], b[end]) - max(a[start], b[start]) for start, end in sides]

    for plot, (frame, *labels) in zip(GALLERY, figures, strict=True):
        for label in labels:
            assert overlap(frame, label) == pytest.approx([label["width"], label["height"]], abs=1), plot.description
        # A line's box is a little taller than its ink.
        assert all(min(overlap(a, b)) < 3 for a, b in itertools.combinations(labels, 2)), plot.description


def test_png_draws_the_figure():
    first, second = png(GALLERY[0]), png(GALLERY[-1])
    assert first[:4] == second[:4] == b"\x89PNG"
    assert int.from_bytes(first[16:20]) == 992
    assert first != png(Plot("marks", "θ", PAIR, marks=GALLERY[0].marks))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "either curves, lines"),
        ({"bars": (("a", (1, 2)),), "categories": ("A",)}, "2 bars for 1 categories"),
        ({"bars": (("a", (-1,)),), "categories": ("A",)}, "0 or more"),
        ({"bars": (("a", (1,)),), "categories": ("A",), "shade": (0, 1)}, "not with bars"),
        ({"curves": PAIR, "marks": (("m", math.nan),)}, "finite position"),
        ({"curves": PAIR, "shade": (0.9, 0.1)}, "low end"),
    ],
)
def test_an_impossible_plot_is_explained(fields, message):
    with pytest.raises(ValueError, match=message):
        svg(Plot("", **fields))


def test_drawing_loads_no_heavy_library():
    script = """
import sys
from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.grader.core import Beta, Gamma, Normal
svg(Plot("", curves=(("", Beta(0.5, 2.5)), ("", Gamma(0.5, 2)), ("", Normal(0, 2))), shade=(0, 1)))
print({"numpy", "scipy", "typst"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
