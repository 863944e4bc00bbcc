"""Running the app on this computer's loopback address."""

import logging
import socket
from pathlib import Path
from secrets import token_urlsafe
from threading import Thread
from typing import Any, Self

from waitress import wasyncore
from waitress.server import create_server

from bayesquiz.app.launcher import write_launcher
from bayesquiz.app.safety import LARGEST_UPLOAD, Access
from bayesquiz.app.site import create_site
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.disk import make_folder


class RunningApp:
    """The teacher's app, serving in the background until `close`, or until the program ends."""

    def __init__(self, folder: Path, listener: socket.socket) -> None:
        access = Access(listener.getsockname()[1], token_urlsafe(24))
        self.folder = folder
        self.url = access.link
        """The link that lets a browser in. Whoever has it can see keys and change marks."""
        self._beside: dict[Path, RunningApp] = {}
        site = create_site(folder, access)
        site.extensions["start_beside"] = self._start_beside
        if not site.extensions["course"].is_new:
            write_launcher(folder)
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            site,
            map=self._channels,
            sockets=[listener],
            threads=8,
            max_request_body_size=LARGEST_UPLOAD,
        )
        # Waitress would warn in the teacher's terminal whenever one request waits for another.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._thread = Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def _start_beside(self, folder: Path) -> str:
        """The link to a second app, which lasts as long as this one."""
        if folder not in self._beside:
            self._beside[folder] = start_app(folder)
        return self._beside[folder].url

    def wait(self) -> None:
        """Until it is closed, or the program is interrupted."""
        while self._thread.is_alive():
            # Without a timeout, Windows would not deliver Ctrl+C.
            self._thread.join(0.5)

    def close(self) -> None:
        for other in self._beside.values():
            other.close()
        if self._thread.is_alive():
            self._server.task_dispatcher.shutdown()
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def start_app(folder: str | Path = ".", *, port: int = 0) -> RunningApp:
    """Serve the teacher's app for a course's folder, which is made if need be. By default any free port is taken."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError):
        raise InputError(f"port {port} is not free; give another `port`, or none", options=["port"]) from None
    try:
        make_folder(Path(folder))
        return RunningApp(Path(folder).resolve(), listener)
    except BaseException:
        listener.close()
        raise
