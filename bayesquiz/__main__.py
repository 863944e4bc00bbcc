"""The `bayesquiz` program."""

import os
import sys
from contextlib import suppress

from bayesquiz.cli import main


def run() -> None:
    """Run a command and end the process.

    Every file is closed by then. Python would go on to take its objects apart one by one, which for a class of 300 is
    a tenth of the wait.
    """
    try:
        main(prog_name="bayesquiz")
    except SystemExit as end:
        # A profiler or a debugger has its own report to write first.
        if not isinstance(end.code, int) or sys.getprofile() or sys.gettrace():
            raise
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(BrokenPipeError):
                stream.flush()
        os._exit(end.code)


if __name__ == "__main__":
    run()
