"""Pictures, read whole so that a page or a set's record needs no other file."""

import re
from pathlib import Path
from urllib.parse import unquote

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.data_address import data_address
from bayesquiz.grader.files.disk import read_bytes

MAX_IMAGE_BYTES = 10_000_000
MAX_EMBEDDED_BYTES = 100_000_000

_SIGNATURES = {
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].{0,4000}?)?<svg[\s>]",
}


def is_remote(address: str) -> bool:
    return bool(re.match(r"(?!data:image/)[a-z][a-z0-9+.-]+:|//", address, re.IGNORECASE))


def embedded(source: str, naming: Path, line: int | None = None) -> str:
    """The `data:` address of an image that lecture notes or a template name."""
    if source.startswith("data:image/"):
        return source
    name = unquote(source).replace("\\", "/")
    if is_remote(name):
        raise InputError(
            f"the image {name} is not a local file, and the page must work offline; save it beside this file",
            naming,
            line,
        )
    path = naming.parent / name
    try:
        if not path.is_file():
            raise InputError("is not there; give its path from this file's folder")
        data = read_bytes(path, MAX_IMAGE_BYTES)
    except InputError as error:
        raise InputError(f"the image {name} {error.cause}", naming, line) from None
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return data_address(kind, data)
    raise InputError(f"{name} is not an image that browsers show; save it as PNG, JPEG, GIF, WebP or SVG", naming, line)
