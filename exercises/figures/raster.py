"""A figure as pixels, for places that take no SVG."""

from functools import cache
from typing import TYPE_CHECKING

from bayesquiz.exercises.figures.layout import svg
from bayesquiz.exercises.figures.model import Plot

if TYPE_CHECKING:
    import typst

_PAGE = b"""
#set page(width: auto, height: auto, margin: 6pt, fill: white)
#image(bytes(sys.inputs.figure), format: "svg", width: 5in)
"""


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=False)


def png(plot: Plot) -> bytes:
    """The figure on white, about 1,000 pixels wide."""
    import typst

    image = typst.compile(_PAGE, format="png", ppi=192, sys_inputs={"figure": svg(plot)}, font_paths=_fonts())
    assert isinstance(image, bytes)
    return image
