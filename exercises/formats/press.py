"""Typesetting and joining PDFs on every core. Each file holds a stamp of its source, so a rerun skips what is done."""

import io
import os
import threading
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from hashlib import blake2b
from importlib.metadata import version
from typing import Self

import typst

from bayesquiz.exercises.bank import DATA
from bayesquiz.exercises.formats.fonts import Fonts
from bayesquiz.exercises.formats.typst import array, compacted, string
from bayesquiz.grader.errors import InputError

_LAYOUTS = DATA / "layouts"
_MOST_THREADS = 8
_STAMP_BYTES = 12
_NO_STAMP = f"bayesquiz-{'00' * _STAMP_BYTES}"
"""Keeps a stamp's place. The real one goes in afterwards: a setting that differs would stop Typst reusing layouts."""
INSTALL_FONTS = "install a font that has it, such as one of the Noto fonts, and run make again"


class Press:
    def __init__(self, title: str, paper: str, among: int = 1) -> None:
        """The cores are shared `among` this many presses."""
        self.fonts = Fonts()
        self._title, self._paper = title, "us-letter" if paper == "letter" else paper
        self._design = f"{version('typst')}{paper}{title}{(_LAYOUTS / 'paper.typ').read_text('utf-8')}"
        # Typst lets go of Python's lock while it works.
        threads = min(os.cpu_count() or 1, _MOST_THREADS) // among
        self._threads = ThreadPoolExecutor(threads) if threads > 1 else None
        self._local = threading.local()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._threads:
            self._threads.shutdown(cancel_futures=True)

    def stamp(self, sources: Iterable[str]) -> str:
        digest = blake2b(self._design.encode(), digest_size=_STAMP_BYTES)
        for source in sources:
            digest.update(source.encode())
        return f"bayesquiz-{digest.hexdigest()}"

    def typeset(self, code: str, *, tagged: bool = False) -> Callable[[], bytes]:
        """A job that gives the PDF of this code. Screen readers need a `tagged` file, but joining loses the tags."""
        stamp, code = self.stamp([code]).encode(), compacted(code)
        if lacking := self.fonts.lacking(code):
            name = unicodedata.name(lacking[0], f"U+{ord(lacking[0]):04X}").lower()
            raise InputError(
                f"the PDFs need the character {lacking[0]} ({name}), which no font on this computer can set; "
                f"take it out of the quiz or its template, or {INSTALL_FONTS}"
            )
        fonts = self.fonts.needed(code)
        settings = f"{string(self._title)},{string(_NO_STAMP)},{string(self._paper)},{array(fonts)}"
        source = f'#import "/paper.typ": *\n#show: pages.with({settings})\n#{{\n{code}\n}}'
        available = self.fonts.installed if fonts else self.fonts.own

        def job() -> bytes:
            return self._compile(source, available, tagged).replace(_NO_STAMP.encode(), stamp)

        # On one core it waits until it is asked for, since taking turns with Python's work would slow both.
        return self._threads.submit(job).result if self._threads else job

    def _compile(self, source: str, fonts: typst.Fonts, tagged: bool) -> bytes:
        # A compiler that is used again lays out only what differs from its last document.
        compilers = vars(self._local).setdefault("compilers", {})
        if fonts not in compilers:
            compilers[fonts] = typst.Compiler(root=_LAYOUTS, font_paths=fonts)
        try:
            pdf: bytes = compilers[fonts].compile(source.encode(), timestamp=0, pdf_tags=tagged)
        except typst.TypstError as error:
            raise InputError(f"the PDFs cannot be typeset: {error.message}; simplify the template's maths") from None
        return pdf


def joined(pdfs: Sequence[bytes], title: str, stamp: str, *, fresh_leaves: bool = False) -> bytes:
    """With `fresh_leaves`, each file starts on the front of a leaf when printed on both sides."""
    from pikepdf import Array, Dictionary, Name, Object, Pdf, StreamDecodeLevel

    out = io.BytesIO()
    with ExitStack() as opened:
        whole = opened.enter_context(Pdf.new())
        tree = whole.Root.Pages
        pages: list[Object] = []
        for pdf in pdfs:
            # Adding to `whole.pages` would go through the whole list again for each page.
            pages += (whole.copy_foreign(page.obj) for page in opened.enter_context(Pdf.open(io.BytesIO(pdf))).pages)
            if fresh_leaves and len(pages) % 2:
                pages.append(whole.make_indirect(Dictionary(Type=Name.Page, MediaBox=pages[-1].MediaBox, Resources={})))
        for page in pages:
            page.Parent = tree
        tree.Kids, tree.Count = Array(pages), len(pages)
        whole.docinfo["/Title"], whole.docinfo["/Keywords"] = title, stamp
        whole.save(out, deterministic_id=True, min_version="1.7", stream_decode_level=StreamDecodeLevel.none)
    return out.getvalue()
