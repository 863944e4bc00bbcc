"""Who may ask the app anything, and what a browser may do with its answers."""

from dataclasses import dataclass
from hmac import compare_digest
from pathlib import Path
from urllib.parse import quote, urlencode

from flask import Flask, abort, redirect, request
from werkzeug import Response

LARGEST_UPLOAD = 2_000_000_000
"""A class's scans are large. Each kind of file still meets its own limit when it is read."""

_OWN_PAGES = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self' data:; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _OWN_PAGES,
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_NO_SECRET = (
    "This app holds keys and marks, so it opens only from the link that it printed when it started. "
    "Use that link, or start the app again from the launcher in your course's folder."
)


@dataclass(frozen=True)
class Access:
    """The address and the secret of one run of the app."""

    port: int
    secret: str

    @property
    def link(self) -> str:
        return f"http://127.0.0.1:{self.port}/?secret={self.secret}"

    @property
    def cookie(self) -> str:
        """A browser shares cookies between a host's ports, so two apps need two names."""
        return f"bayesquiz-{self.port}"

    def admit(self) -> Response | None:
        """Refuse the request, or trade the link's secret for a cookie, or let the request through."""
        self._check_source()
        if self._is_secret(request.args.get("secret", "")) and request.method == "GET":
            rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "secret"])
            response = redirect(quote(request.path) + (f"?{rest}" if rest else ""))
            response.set_cookie(self.cookie, self.secret, httponly=True, samesite="Lax")
            return response
        if not self._is_secret(request.cookies.get(self.cookie, "")):
            abort(403, _NO_SECRET)
        return None

    def _check_source(self) -> None:
        if request.host.removesuffix(f":{self.port}") not in ("127.0.0.1", "localhost"):
            abort(403, "This app answers only at its own address.")
        is_followed_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        is_foreign = request.headers.get("Sec-Fetch-Site") in ("same-site", "cross-site") and not is_followed_link
        if is_foreign or request.origin not in (None, f"http://{request.host}"):
            abort(403, "This app takes requests only from its own pages.")

    def _is_secret(self, given: str) -> bool:
        return compare_digest(given.encode(errors="replace"), self.secret.encode())


def guard(site: Flask, access: Access) -> None:
    site.secret_key = access.secret
    site.config.update(
        SESSION_COOKIE_NAME=f"{access.cookie}-messages",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=LARGEST_UPLOAD,
        MAX_FORM_PARTS=20_000,
    )
    site.before_request(access.admit)
    site.after_request(_with_headers)


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def is_within(folder: Path, path: Path) -> bool:
    """Even after following links."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def within(folder: Path, name: str | Path) -> Path:
    """The path that a request names in this folder. One that leads out of it is not found."""
    if not is_within(folder, folder / name):
        abort(404)
    return folder / name
