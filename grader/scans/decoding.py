"""The pages of a PDF, a TIFF or a photograph, one at a time, as grey pictures of a bounded size."""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import BinaryIO

import pi_heif
import pypdfium2
from PIL import Image, ImageOps

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.scans.reading.picture import PIXELS_PER_MM

MOST_PAGES = 5_000
_PDF_PIXELS, _MOST_PIXELS = 2_600, 3_200
"""Along the longer side. A photograph also shows the desk, so it keeps more."""
_MM_PER_POINT = 25.4 / 72
_DAMAGED = "is damaged, has a password or is too large a picture; scan or save it again"
# PDFium must never be called from two threads at once, and the app marks several sets.
_pdfium = threading.Lock()


def pages_in(stream: BinaryIO, step: str) -> Iterator[Image.Image]:
    """`step` is what progress is reported under."""
    is_pdf = stream.read(4) == b"%PDF"
    stream.seek(0)
    try:
        yield from (_pdf_pages if is_pdf else _image_pages)(stream, step)
    except (pypdfium2.PdfiumError, Image.DecompressionBombError, OSError, EOFError, ValueError, SyntaxError):
        raise InputError(_DAMAGED) from None


def _numbers(count: int, step: str) -> Iterator[int]:
    if count > MOST_PAGES:
        raise InputError(f"has more than the limit of {MOST_PAGES:,} pages; split it")
    return tracked(range(count), step)


def _pdf_pages(stream: BinaryIO, step: str) -> Iterator[Image.Image]:
    with _pdfium, closing(pypdfium2.PdfDocument(stream)) as document:
        count = len(document)
    for at in _numbers(count, step):
        # An open document keeps every picture that it has read, so each page gets its own.
        with _pdfium, closing(pypdfium2.PdfDocument(stream)) as document:
            page = document[at]
            picture = page.render(scale=_PDF_PIXELS / max(page.get_size()), grayscale=True).to_pil().convert("L")
        yield picture


def printed_page(pdf: bytes, number: int) -> Image.Image | None:
    """A page of a sheet's own file, at the scale of a straightened scan. None if the file is empty or damaged."""
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(pdf)) as document:
            page = document[number - 1].render(scale=PIXELS_PER_MM * _MM_PER_POINT, grayscale=True)
            picture: Image.Image = page.to_pil().convert("L")
    except pypdfium2.PdfiumError:
        return None
    return picture


def _image_pages(stream: BinaryIO, step: str) -> Iterator[Image.Image]:
    pi_heif.register_heif_opener()
    with Image.open(stream) as image:
        # A photograph's further frames are previews and depth maps.
        for at in _numbers(getattr(image, "n_frames", 1) if image.format == "TIFF" else 1, step):
            if image.format == "TIFF":
                image.seek(at)
            grey = _in_grey(ImageOps.exif_transpose(image))
            grey.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
            yield grey


def _in_grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")
