"""Drawing the corner codes on a sheet that has been typeset.

A code names its page's layout, so it cannot be drawn until that is known. It goes in as an update at the end of the
file, since writing a tagged PDF again would take an eighth as long as typesetting it.
"""

import io
import re
import zlib
from functools import lru_cache
from itertools import count

import zxingcpp
from pikepdf import Pdf

from bayesquiz.grader.scans.codes import CODES_FOLLOW, PDF_END, SIDE, PageCode, corners
from bayesquiz.grader.scans.layout import Layout

_POINTS_PER_MM = 72 / 25.4
_DARK_RUN = re.compile(b"\0+")


def with_codes(pdf: bytes, layout: Layout, first: PageCode) -> bytes:
    """The file with codes on every page, in place of any that it had."""
    bare = pdf.partition(PDF_END + CODES_FOLLOW)[0].removesuffix(PDF_END) + PDF_END
    objects: dict[int, bytes] = {}
    with Pdf.open(io.BytesIO(bare)) as document:
        trailer = document.trailer
        numbers = count(int(trailer.Size))
        for at, page in enumerate(document.pages, 1):
            drawing, number = zlib.compress(_drawing(first._replace(page=at), layout), 1), next(numbers)
            objects[number] = b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(drawing), drawing)
            contents = page.obj.Contents.unparse()
            both = b"/Contents [%d 0 R %b]" % (number, contents)
            objects[page.obj.objgen[0]] = page.obj.unparse(resolved=True).replace(b"/Contents " + contents, both)
        trailer.Size, trailer.Prev = next(numbers), int(bare.rsplit(b"\n", 2)[1])
        return _updated(bare + CODES_FOLLOW + first.text.encode(), objects, trailer.unparse(resolved=True))


def _drawing(code: PageCode, layout: Layout) -> bytes:
    """Rectangles, which stay sharp where a viewer would blur a small picture. Screen readers skip an artifact."""
    barcode = zxingcpp.create_barcode(code.text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    image = memoryview(barcode.to_image(add_quiet_zones=False))  # type: ignore[arg-type]
    modules, size = image.tobytes(), len(image)
    runs = b"".join([_dark_runs(modules[row * size : (row + 1) * size], row) for row in range(size)])
    scale = SIDE * _POINTS_PER_MM / size
    placed = (
        b"q %.4f 0 0 %.4f %.2f %.2f cm 0 g %bf Q\n"
        % (scale, -scale, left * _POINTS_PER_MM, (layout.height - top) * _POINTS_PER_MM, runs)
        for left, top in corners(layout)
    )
    return b"/Artifact BMC\n%bEMC\n" % b"".join(placed)


@lru_cache(maxsize=10_000)
def _dark_runs(modules: bytes, row: int) -> bytes:
    return b"".join([b"%d %d %d 1 re " % (run.start(), row, len(run[0])) for run in _DARK_RUN.finditer(modules)])


def _updated(pdf: bytes, objects: dict[int, bytes], trailer: bytes) -> bytes:
    """With these objects added or replaced, as the PDF standard's incremental update."""
    whole, table = bytearray(pdf + b"\n"), b"xref\n0 1\n0000000000 65535 f\r\n"
    for number, body in sorted(objects.items()):
        table += b"%d 1\n%010d 00000 n\r\n" % (number, len(whole))
        whole += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    return b"%b%btrailer\n%b\nstartxref\n%d%b" % (bytes(whole), table, trailer, len(whole), PDF_END)
