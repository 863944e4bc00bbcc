"""How long the app's marking pages take, in processor time, from a request to its finished page.

    python benchmarks/reviewing.py [STUDENTS]

The class is that of deciding.py. One student in ten has also left an entry that cannot be read.
"""

import json
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from html import unescape
from pathlib import Path

from deciding import handed_in, median_time
from flask.testing import FlaskClient

import bayesquiz
from bayesquiz.app.pauses import collect_rarely
from bayesquiz.app.safety import Access
from bayesquiz.app.site import create_site

SET = "/sets/set"


class Marker:
    """Someone who goes through a pile, sending each page's form as a browser would."""

    def __init__(self, client: FlaskClient, link: str, **fields: str) -> None:
        self._client, self._fields = client, fields
        self._page = client.get(link, follow_redirects=True)

    def decide(self) -> None:
        hidden = re.findall(r'<input type="hidden" name="([\w-]+)" value="([^"]*)"', self._page.text)
        form, link = {name: unescape(value) for name, value in hidden}, self._page.request.path
        self._page = self._client.post(link, data=form | self._fields, follow_redirects=True)
        assert self._page.status_code == 200 and self._page.request.path != link


def with_unreadable_entries(folder: Path) -> Path:
    for at, path in enumerate(sorted(folder.glob("submissions/*-2.json"))[1::10]):
        sent = json.loads(path.read_text())
        sent["answers"]["2a"] = f"0.{at} or 0.9"
        path.write_text(json.dumps(sent))
    # Files that were only just saved are read each time, in case their clock is coarse.
    time.sleep(3)
    return folder


def timings(folder: Path) -> Iterator[tuple[str, str]]:
    collect_rarely()
    access = Access(80, "benchmark")
    client = create_site(folder.parent.resolve(), access).test_client()
    client.set_cookie(access.cookie, access.secret)
    client.set_cookie("bayesquiz-marker", "ana")
    review = bayesquiz.open_set(folder).review("ana")
    comment, pile, entries = (
        review.comments("6a").add("Say what the prior does.", -1),
        review.written("6a"),
        review.items,
    )
    runs = min(21, len(entries) // 2 - 1)

    def page(end: str) -> None:
        assert client.get(f"{SET}/{end}", follow_redirects=True).status_code == 200

    yield "the first page, which marks everyone", median_time(partial(page, "review"), 1)
    for stage in ("at the start", "near the end"):
        entry = Marker(client, f"{SET}/review/items/{entries[0 if stage == 'at the start' else runs].id}", choice="1")
        yield f"an entry, to the next, {stage}", median_time(entry.decide, runs)
        written = Marker(client, f"{SET}/written/6a", comments=comment)
        yield f"a written answer, to the next, {stage}", median_time(written.decide, runs)
        if stage == "at the start":
            rows = "".join(f'{each.students[0]},6a,"{each.typed}",,{comment},,,,,,,\r\n' for each in pile[3 * runs :])
            with (folder / "decisions" / "ana.csv").open("a", encoding="utf-8", newline="") as file:
                file.write(rows)
    client.post(f"{SET}/written", data={"markers": 4})
    for end in ("review", "written", "students", "students/000001"):
        yield f"the page {end}", median_time(partial(page, end), 5)
    file = review.received("000001")[0].item
    yield "a student's file", median_time(partial(page, f"review/files/{file}"), 5)


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as temporary:
        for name, figure in timings(with_unreadable_entries(handed_in(Path(temporary), size))):
            print(f"| the app, with {size:,} students: {name} | {figure} |", flush=True)
