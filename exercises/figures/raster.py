"""A figure as pixels, for places that take no SVG."""

from bayesquiz.exercises.figures.layout import svg
from bayesquiz.exercises.figures.model import Plot

_PAGE = b"""
#set page(width: auto, height: auto, margin: 6pt, fill: white)
#image(bytes(sys.inputs.figure), format: "svg", width: 5in)
"""


def png(plot: Plot) -> bytes:
    """The figure on white, about 1,000 pixels wide."""
    import typst

    fonts = typst.Fonts(include_system_fonts=False)
    image = typst.compile(_PAGE, format="png", ppi=192, sys_inputs={"figure": svg(plot)}, font_paths=fonts)
    assert isinstance(image, bytes)
    return image
