"""What has been read of a set's scans. Files and pages are known by their contents, so each is read only once."""

import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder, read_bytes, write_whole
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.scans.codes import PageCode, PrintedSet, first_code
from bayesquiz.grader.scans.page import ID, WHOLE_PAGE, PageScan

T = TypeVar("T")

_TOOLS = {"uv-receipt.toml": "uv tool install --reinstall", "pipx_metadata.json": "pipx install --force"}
"""By the file that each leaves in an environment that it has made."""
_INSTALLER = next((line for file, line in _TOOLS.items() if Path(sys.prefix, file).exists()), ".venv/bin/pip install")
INSTALL_LINE = f'{_INSTALLER} ".[scan]"'
"""To be run in a clone. The project is in no registry, where its name could be anyone's."""
_LIBRARIES = ("onnxruntime", "rapidocr", "pypdfium2", "pi_heif")
_PAGE_ID = re.compile("[0-9a-f]{16}")
_FIRST_PAGES = 3


def can_read_scans() -> bool:
    return all(map(find_spec, _LIBRARIES))


def pictures_of(folder: SetFolder, page_id: str) -> dict[str, bytes]:
    """JPEGs of a page and of each blank on it, by label. They never change, so reading them needs no lock."""
    return (_load(folder, page_id, "pictures", dict[str, bytes]) if _PAGE_ID.fullmatch(page_id) else None) or {}


def _load(folder: SetFolder, digest: str, part: str, shape: type[T]) -> T | None:
    """None if it is absent or damaged, and so has to be read again."""
    try:
        return msgspec.msgpack.decode(read_bytes(folder.scan(digest, part)), type=shape)
    except (InputError, msgspec.DecodeError):
        return None


def _stacked(jpegs: Sequence[bytes]) -> bytes:
    from PIL import Image

    pictures, saved = [Image.open(io.BytesIO(each)) for each in jpegs], io.BytesIO()
    width, height = pictures[0].size
    whole = Image.new("L", (width, height * len(pictures)), 255)
    for at, picture in enumerate(pictures):
        whole.paste(picture, (0, at * height))
    whole.save(saved, "JPEG")
    return saved.getvalue()


class ScanStore:
    """Reads a set's scans, and keeps what they held."""

    def __init__(self, folder: SetFolder, printed: PrintedSet) -> None:
        self._folder, self.printed = folder, printed

    def known_pages(self, content: str) -> list[PageScan] | None:
        """Those of the file with this digest, if it has been read."""
        page_ids = _load(self._folder, content, "pages", list[str])
        pages = [page for page_id in page_ids or () if (page := self.known_page(page_id))]
        return pages if page_ids is not None and len(pages) == len(page_ids) else None

    def read_pages(self, content: str, stream: BinaryIO, name: str, *, may_be_typed: bool) -> list[PageScan]:
        """A file that `may_be_typed` is given up, and has no pages, if its first few have no codes."""
        pages: list[PageScan] = []
        for page in self._read(stream, name):
            pages.append(page)
            if may_be_typed and len(pages) == _FIRST_PAGES and not any(each.code for each in pages):
                return []
        self._save(content, "pages", [page.id for page in pages])
        return pages

    def picture(self, page_id: str, name: str = WHOLE_PAGE) -> bytes:
        """A JPEG of a page, or of the blank on it with this label. Empty if there is none."""
        return self.pictures(page_id).get(name, b"")

    def pictures(self, page_id: str) -> dict[str, bytes]:
        return pictures_of(self._folder, page_id)

    def ids_on(self, page_ids: Iterable[str]) -> list[PageScan]:
        """Of a coded paper's pages, one for each id that was read on them, the clearest first."""
        pages = filter(None, map(self.known_page, page_ids))
        coded = [page for page in pages if page.is_placed and page.code and self.printed.is_coded(page.code)]
        coded.sort(key=lambda page: (not page.student_id.text, bool(page.student_id.doubt)))
        clearest = {page.student_id.text: page for page in reversed(coded) if page.student_id.text}
        return [page for page in coded if page in clearest.values()] or coded[:1]

    def headings(self, page_ids: Iterable[str]) -> bytes:
        """A JPEG of the name and id on each of those, one under another. Empty if there are none."""
        jpegs = [jpeg for page in self.ids_on(page_ids) if (jpeg := self.picture(page.id, ID))]
        return _stacked(jpegs) if len(jpegs) > 1 else b"".join(jpegs)

    def _read(self, stream: BinaryIO, name: str) -> Iterator[PageScan]:
        from bayesquiz.grader.scans.decoding import pages_in
        from bayesquiz.grader.scans.page_reading import read_page

        for picture in pages_in(stream, f"Reading {name}"):
            page_id = sha256(picture.tobytes()).hexdigest()[:16]
            if not (page := self.known_page(page_id)):
                page, pictures = read_page(picture, page_id, self.printed, self._original)
                self._save(page_id, "pictures", pictures)
                self._save(page_id, "reading", (page, self._is_on_record(page)))
            yield page

    def known_page(self, page_id: str) -> PageScan | None:
        """A page is read again if the record has gained or lost its layout, as when it is restored from a backup.

        So is one whose PDF has come back.
        """
        page, was_on_record = _load(self._folder, page_id, "reading", tuple[PageScan, bool]) or (None, False)
        has_pictures = self._folder.scan(page_id, "pictures").exists()
        if not (page and has_pictures and was_on_record == self._is_on_record(page)):
            return None
        return None if page.code and page.is_placed and not page.had_original and self._original(page.code) else page

    def _original(self, code: PageCode) -> bytes:
        """The PDF that a page on record was printed from. Empty if it is gone, or has been laid out anew."""
        try:
            pdf = read_bytes(self._folder.sheet(self.printed.files[self.printed.printings[code.printing].owner], "pdf"))
        except (InputError, KeyError):
            return b""
        return pdf if first_code(pdf) == code._replace(page=1, serial=0) else b""

    def _is_on_record(self, page: PageScan) -> bool:
        return bool(page.code and self.printed.layout(page.code))

    def _save(self, digest: str, part: str, value: object) -> None:
        path = self._folder.scan(digest, part)
        make_folder(path.parent)
        write_whole(path, msgspec.msgpack.encode(value))
