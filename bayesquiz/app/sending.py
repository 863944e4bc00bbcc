"""Sending files to the browser so that nothing in them can act as the teacher."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from flask import abort, send_file
from werkzeug import Response

from bayesquiz.app.current import course
from bayesquiz.app.safety import is_within

_INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"
# Without allow-same-origin, such a page has neither the cookie nor the app's pages within its reach.
_WRITTEN_PAGE = (
    "sandbox allow-scripts allow-downloads allow-modals; default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data: blob:; font-src data:; form-action 'none'; frame-ancestors 'self'"
)
PICTURES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".webp": "image/webp"}


def download(content: Path | bytes | IO[bytes], name: str = "") -> Response:
    """A file to save. `name` is by default the path's own."""
    name = name or (content.name if isinstance(content, Path) else "download")
    sent = send_file(_checked(content), "application/octet-stream", as_attachment=True, download_name=_one_line(name))
    return _under(_INERT, sent)


def download_zip(paths: Iterable[Path], name: str) -> Response:
    """Of those of these files that exist."""
    packed = TemporaryFile()  # noqa: SIM115 - the response closes it.
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for path in paths:
            if _can_send(path):
                archive.write(path, path.name)
    packed.seek(0)
    return download(packed, name)


def students_file(content: Path | bytes, name: str) -> Response:
    """What a student sent: a picture is shown, and anything else can only be saved."""
    if kind := PICTURES.get(Path(name).suffix.lower()):
        return _under(_INERT, send_file(_checked(content), kind))
    return download(content, name)


def written_page(content: Path | str) -> Response:
    """A whole page that bayesquiz wrote, such as a sheet or a report, for a tab or a frame of its own."""
    page = content if isinstance(content, Path) else content.encode("utf-8", "replace")
    return _under(_WRITTEN_PAGE, send_file(_checked(page), "text/html"))


def _checked(content: Path | bytes | IO[bytes]) -> Path | IO[bytes]:
    if isinstance(content, Path) and not _can_send(content):
        abort(404, "That file is not there now. Go back, and reload the page.")
    return BytesIO(content) if isinstance(content, bytes) else content


def _can_send(path: Path) -> bool:
    return is_within(course().path, path) and path.is_file()


def _one_line(name: str) -> str:
    return "".join(char if char.isprintable() else "_" for char in name)


def _under(policy: str, response: Response) -> Response:
    response.headers["Content-Security-Policy"] = policy
    response.headers["Cache-Control"] = "no-store"
    return response
