"""The teacher's app, through Flask's client or in a browser."""

from contextlib import contextmanager
from io import BytesIO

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


ROSTER = "id,name,email\n1001,Ada Example,ada@example.edu\n1002,Ben Example,ben@example.edu\n"
SUM = """\
title: A sum
draw: {x: 'integer(2, 900)'}
text: Take << x >>.
parts:
  next: {ask: Add one., kind: exact, answer: x + 1}
  twice: {ask: Double it., kind: exact, answer: 2 * x}
"""


def small_course(folder, quiz="title: Week 1\nexercises: [sum.yaml]\n"):
    """Two students and one set, week1, of two blanks worth a point each."""
    files = {
        "course.yaml": "title: Inference\nroster: roster.csv\ngroups:\n  Homework: {weight: 100%, sets: [week1]}\n",
        "roster.csv": ROSTER,
        "sum.yaml": SUM,
        "week1.yaml": quiz,
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    bayesquiz.make(folder / "week1.yaml", out=folder / "week1")
    return folder


def answers_table(folder, **right):
    """For week1: `s1001=2` gives that student a row with two right answers."""
    week = bayesquiz.open_set(folder / "week1")
    rows = ([name[1:], *[*week.sheet(name[1:]).keys.values()][:count], "1", "1"][:3] for name, count in right.items())
    return "student,1a,1b\n" + "".join(",".join(row) + "\n" for row in rows)


def drop(client, files, set_name="week1"):
    """As the page of collecting does. Gives that page's text afterwards."""
    sent = [(BytesIO(text.encode()), name) for name, text in files.items()]
    counts = client.post(f"/sets/{set_name}/collect/files", data={"files": sent}).json
    return client.post(f"/sets/{set_name}/collect", data=counts, follow_redirects=True).text


def fetched(client, url):
    with client.get(url) as answer:
        assert answer.status_code == 200, answer.text
        return answer.data
