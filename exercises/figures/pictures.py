"""An author's own image, made small enough to go on every sheet."""

import io
from base64 import b64decode
from functools import lru_cache
from typing import NamedTuple

from bayesquiz.grader.files.data_address import data_address

MOST_PIXELS = 1_000
"""Along the longer side, which prints at about 270 to the inch."""

_SVG_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: white)
#image(bytes(sys.inputs.figure), format: "svg", width: 5in)
"""


class Picture(NamedTuple):
    """A PNG or JPEG as a `data:` address, and its size in pixels."""

    address: str
    width: int
    height: int


@lru_cache(maxsize=32)
def picture(address: str) -> Picture:
    """Upright, on white, and without what a camera records of time and place. An SVG loses any script or link."""
    from PIL import Image, ImageOps

    heading, _, encoded = address.partition(",")
    data = b64decode(encoded)
    try:
        opened = Image.open(io.BytesIO(_as_pixels(data) if "svg" in heading else data))
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError("its image is damaged or far too large; save it again as PNG or JPEG") from None
    image.thumbnail((MOST_PIXELS, MOST_PIXELS))
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    kind, saved = "png" if opened.format in ("PNG", "GIF") else "jpeg", io.BytesIO()
    flat.save(saved, kind, quality=85)
    return Picture(data_address(kind, saved.getvalue()), *flat.size)


def _as_pixels(drawing: bytes) -> bytes:
    import typst

    try:
        pixels = typst.compile(_SVG_PAGE, format="png", ppi=200, sys_inputs={"figure": drawing.decode("utf-8-sig")})
    except (typst.TypstError, UnicodeDecodeError) as error:
        raise OSError from error
    assert isinstance(pixels, bytes)
    return pixels
