"""Typesetting and joining PDFs. Each file holds a stamp of its source, so a rerun skips what is done."""

import io
import threading
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from hashlib import blake2b
from importlib.metadata import version
from typing import NamedTuple

import typst

from bayesquiz.exercises.formats.pdf.fonts import Fonts
from bayesquiz.exercises.loading.bank import DATA
from bayesquiz.exercises.writers.typst import array, string
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.cores import on_every_core

_LAYOUTS = DATA / "layouts"
_STAMP_BYTES = 12
_NO_STAMP = f"bayesquiz-{'00' * _STAMP_BYTES}"
"""Keeps a stamp's place. The real one goes in afterwards: a setting that differs would stop Typst reusing layouts."""
INSTALL_FONTS = "install a font that has it, such as one of the Noto fonts, and make the sheets again"


class _Job(NamedTuple):
    source: str
    fonts: typst.Fonts
    tagged: bool
    stamp: str


class Typesetter:
    """Turns Typst code into PDFs in the quiz's paper size, with a font for every character."""

    def __init__(self, title: str, paper: str) -> None:
        self.fonts = Fonts()
        self._title, self._paper = title, "us-letter" if paper == "letter" else paper
        self._design = f"{version('typst')}{paper}{title}{(_LAYOUTS / 'paper.typ').read_text('utf-8')}"
        self._local = threading.local()

    def stamp(self, sources: Iterable[str]) -> str:
        digest = blake2b(self._design.encode(), digest_size=_STAMP_BYTES)
        for source in sources:
            digest.update(source.encode())
        return f"bayesquiz-{digest.hexdigest()}"

    def typeset(self, codes: Sequence[str], step: str, *, tagged: bool = False) -> list[bytes]:
        """A PDF for each piece of code. Screen readers need a `tagged` file, but joining loses the tags."""
        return on_every_core(self._compile, [self._job(code, tagged) for code in codes], step)

    def _job(self, code: str, tagged: bool) -> _Job:
        if lacking := self.fonts.lacking(code):
            name = unicodedata.name(lacking[0], f"U+{ord(lacking[0]):04X}").lower()
            raise InputError(
                f"the PDFs need the character {lacking[0]} ({name}), which no font on this computer can set; "
                f"take it out of the quiz or its template, or {INSTALL_FONTS}"
            )
        fonts = self.fonts.needed(code)
        settings = f"{string(self._title)},{string(_NO_STAMP)},{string(self._paper)},{array(fonts)}"
        source = f'#import "/paper.typ": *\n#show: pages.with({settings})\n#{{\n{code}\n}}'
        return _Job(source, self.fonts.installed if fonts else self.fonts.own, tagged, self.stamp([code]))

    def _compile(self, job: _Job) -> bytes:
        # A compiler that is used again lays out only what differs from its last document.
        compilers = vars(self._local).setdefault("compilers", {})
        if job.fonts not in compilers:
            compilers[job.fonts] = typst.Compiler(root=_LAYOUTS, font_paths=job.fonts)
        try:
            pdf: bytes = compilers[job.fonts].compile(job.source.encode(), timestamp=0, pdf_tags=job.tagged)
        except typst.TypstError as error:
            raise InputError(f"the PDFs cannot be typeset: {error.message}; simplify the template's maths") from None
        return pdf.replace(_NO_STAMP.encode(), job.stamp.encode())


def join_pdfs(pdfs: Sequence[bytes], title: str, stamp: str, *, fresh_leaves: bool = False) -> bytes:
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
