"""Which program this is, exactly. What another worked out is not to be trusted."""

import os
import sys
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from pathlib import Path


def _program_digest() -> bytes:
    """Of the code and its data, and the versions of Python and the libraries. A clone's own version says too little."""
    whole = sha256(sys.version.encode())
    for part in ("reports", "commands", "grader", "exercises", "templates"):
        for folder, inner, names in os.walk(import_module(f"bayesquiz.{part}").__path__[0]):
            inner[:] = sorted(name for name in inner if name != "__pycache__")
            for name in sorted(names):
                whole.update(os.fsencode(name) + Path(folder, name).read_bytes())
    libraries: set[str] = set()
    for folder in sys.path:
        with suppress(OSError):
            libraries.update(each.name for each in Path(folder).glob("*.dist-info"))
    whole.update(repr(sorted(libraries)).encode())
    return whole.digest()


PROGRAM = _program_digest()
"""Taken as the code is loaded: the app may still be running when its files are upgraded."""
