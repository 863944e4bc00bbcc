"""The teacher's app, through Flask's client or in a browser."""

from contextlib import contextmanager

import bayesquiz
from bayesquiz.app.safety import Access
from bayesquiz.app.site import create_site
from support.accessibility import violations

ACCESS = Access(8123, "the-secret")


def stranger_for(folder):
    """A client that has not followed the link."""
    site = create_site(folder.resolve(), ACCESS)
    site.config.update(TESTING=True, SERVER_NAME=f"localhost:{ACCESS.port}")
    return site.test_client()


def client_for(folder):
    client = stranger_for(folder)
    client.get(f"/?secret={ACCESS.secret}")
    return client


@contextmanager
def browsing(browser, folder, **options):
    """A tab on the running app, in which `goto("/sets/…")` works. A script's error or an outside request fails."""
    with bayesquiz.start_app(folder) as app:
        home = app.url.partition("?")[0]
        context = browser.new_context(base_url=home, **options)
        context.set_default_timeout(60_000)
        faults = []
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        context.on("request", lambda sent: sent.url.startswith((home, "data:", "blob:")) or faults.append(sent.url))
        context.on("response", lambda answer: answer.status >= 500 and faults.append(answer.url))
        page = context.new_page()
        page.goto(app.url)
        try:
            yield page
        finally:
            context.close()
    assert faults == []


def violations_in_both_schemes(page):
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found += [(scheme, *each) for each in violations(page, frames=False)]
    return found
