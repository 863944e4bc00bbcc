"""A file in the course's folder that starts the app when it is double-clicked."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import write_if_changed

# -P keeps the folder off Python's path, or a file there called random.py would be run.
_SHELL = """\
#!/bin/sh
# Opens this course in the browser. `bayesquiz app` writes this file.
cd "$(dirname "$0")" || exit
if [ -x {python} ]; then exec {python} -P -m bayesquiz app; fi
exec bayesquiz app
"""
_BATCH = """\
@echo off
rem Opens this course in the browser. `bayesquiz app` writes this file.
chcp 65001 >nul
set "python={python}"
if exist "%python%" ("%python%" -P -m bayesquiz app "%~dp0.") else (bayesquiz app "%~dp0.")
if errorlevel 1 pause
"""


def launcher_in(folder: Path) -> Path:
    ending = {"win32": "bat", "darwin": "command"}.get(sys.platform, "sh")
    return folder / f"Open bayesquiz.{ending}"


def write_launcher(folder: Path) -> None:
    """A course that is read-only goes without."""
    path = launcher_in(folder)
    if path.suffix == ".bat":
        text = _BATCH.format(python=sys.executable.replace("%", "%%")).replace("\n", "\r\n")
    else:
        text = _SHELL.format(python=shlex.quote(sys.executable))
    with suppress(InputError, OSError):
        if write_if_changed(path, text):
            path.chmod(0o755)
