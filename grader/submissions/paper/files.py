"""Telling scans from other PDFs and pictures, and making a candidate of each scanned page."""

import io
from collections.abc import Sequence

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import too_large
from bayesquiz.grader.scans.page import PageScan
from bayesquiz.grader.scans.store import INSTALL_LINE, ScanStore, can_read_scans
from bayesquiz.grader.submissions.candidate import Candidate, File
from bayesquiz.grader.submissions.model import Expected

_NO_CODES = (
    "has no page with corner codes, so it is no scan of this set's sheets; type its answers into a table, "
    "or ask for them"
)
_NOT_INSTALLED = (
    f"Scans are read only with an extra, which is not installed. In your clone of bayesquiz, run: {INSTALL_LINE}"
)


def read(file: File, expected: Expected) -> list[Candidate]:
    """A candidate for each page, if the file could be a scan and the set has been printed with codes."""
    if not (file.may_be_scan and expected.scans):
        if file.path:
            raise too_large()
        return []
    pages = expected.scans.known_pages(file.content)
    if pages is None and not can_read_scans():
        note = f"could be a scan. {_NOT_INSTALLED}"
        return [file.candidate.with_kind("attachment", note)._replace(notices=(_NOT_INSTALLED,), is_unread_scan=True)]
    pages = _read_pages(file, expected.scans) if pages is None else pages
    whole = file.candidate.with_kind("attachment", _NO_CODES)
    if not any(page.code for page in pages) and (file.candidate.lms or not _could_be_backs(pages)):
        return [whole]
    sources = [f"{file.source} page {at}" for at, _ in enumerate(pages, 1)] if len(pages) > 1 else [file.source]
    return [
        whole._replace(source=source, file=source, content=page.id, page=page, scans=(page.id,))
        for source, page in zip(sources, pages, strict=True)
    ]


def _read_pages(file: File, scans: ScanStore) -> list[PageScan]:
    with file.path.open("rb") if file.path else io.BytesIO(file.data) as stream:
        return scans.read_pages(file.content, stream, file.parts[-1], may_be_typed=bool(file.candidate.lms))


def _could_be_backs(pages: Sequence[PageScan]) -> bool:
    """One photograph among many, or the backs of a pile. Many written pages with no code are some other document."""
    return len(pages) == 1 or any(page.is_blank for page in pages)


def check_readable(candidates: Sequence[Candidate]) -> None:
    """Marking nobody would only hide the reason. Beside other answers, a PDF is usually a student's working."""
    if any(each.is_unread_scan for each in candidates) and not any(each.answers or each.page for each in candidates):
        raise InputError(_NOT_INSTALLED)
