"""Time the app's quick look at an exam's handwriting, in processor time. Reading the pages is simulated.

python benchmarks/quick_look.py [--students 180]
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from PIL import Image

import bayesquiz
from bayesquiz.app.safety import Access
from bayesquiz.app.site import create_site
from bayesquiz.grader.scans.codes import PageCode, PrintedSet
from bayesquiz.grader.scans.page import WHOLE_PAGE, BoxScan, PageScan
from bayesquiz.grader.scans.store import ScanStore

EXERCISES, RIGHT, DOUBTFUL = 10, 0.75, 0.08
CROP, PAGE = (160, 40), (420, 600)
"""In pixels of noise, which make files about as large as real ones."""
TEMPLATE = """
title: A coin
draw: {h: "integer(2, 90)", t: "integer(2, 90)"}
text: The prior is Beta(3, 3), and there are << h >> heads and << t >> tails.
parts:
  a: {ask: "What is a?", kind: exact, answer: 3 + h}
  b: {ask: "What is b?", kind: exact, answer: 3 + t}
  mean: {ask: "What is the mean?", kind: probability, answer: a / (a + b)}
"""


def make_exam(course: Path, students: int) -> Path:
    for at in range(EXERCISES):
        (course / f"coin{at}.yaml").write_text(TEMPLATE)
    names = ", ".join(f"coin{at}.yaml" for at in range(EXERCISES))
    (course / "quiz.yaml").write_text(f"title: Exam\nseed: 1\nexercises: [{names}]")
    (roster := course / "roster.csv").write_text("\n".join(["id", *(str(1000 + at) for at in range(students))]))
    return bayesquiz.make(course / "quiz.yaml", roster=roster, out=course / "exam", formats="pdf", copies=4).folder


@cache
def noise(size: tuple[int, int]) -> bytes:
    Image.effect_noise(size, 40).save(jpeg := BytesIO(), "JPEG")
    return jpeg.getvalue()


def pages_as_read(folder: Path, printed: PrintedSet, students: int) -> Iterator[tuple[PageScan, dict[str, bytes]]]:
    rng, opened, printings = random.Random(1), bayesquiz.open_set(folder, folder / "decisions"), [*printed.printings]
    for at in range(students):
        printing = printed.printings[number := printings[at % len(printings)]]
        keys = opened.sheet(printing.owner).keys
        for page, areas in enumerate(printed.layouts[printing.layout].pages, 1):
            labels = [area.label for area in areas if area.label]
            texts = {label: keys[label] if rng.random() < RIGHT else f"{rng.randrange(1, 99)}/100" for label in labels}
            boxes = {label: BoxScan(text, "unclear" * (rng.random() < DOUBTFUL)) for label, text in texts.items()}
            code, pictures = PageCode(printed.number, number, page, at + 1), dict.fromkeys(labels, noise(CROP))
            scan = PageScan(
                rng.randbytes(8).hex(), code, False, True, boxes, BoxScan(str(1000 + at)), had_original=True
            )
            yield scan, pictures | {WHOLE_PAGE: noise(PAGE)}


def hand_in(folder: Path, students: int) -> None:
    def read(store: ScanStore, *_: object) -> Iterator[PageScan]:
        for page, pictures in pages_as_read(folder, store.printed, students):
            store._save(page.id, "pictures", pictures)
            store._save(page.id, "reading", (page, True))
            yield page

    (folder / "submissions").mkdir(exist_ok=True)
    Image.new("L", (8, 8)).save(folder / "submissions" / "pile.tiff")
    with patch.object(ScanStore, "_read", read):
        print(sum(box.state == "waiting" for box in bayesquiz.open_set(folder).scans.boxes), "boxes wait")


def confirm_all(course: Path) -> list[float]:
    """For each screenful, the seconds from its confirmation to the next screen with its pictures."""
    site = create_site(course, Access(8123, "secret"))
    site.config.update(SERVER_NAME="localhost:8123")
    client, times, boxes = site.test_client(), [], 0
    client.get("/?secret=secret")
    page = client.get("/sets/exam/scans/look")
    assert page.status_code == 200, page.text
    while form := dict(re.findall(r'name="((?:version|text)-[^"]+)" value="(.*?)"', page.text)):
        form["seen"], start = re.findall(r'name="seen" value="(.*?)"', page.text), time.process_time()
        page = client.post(page.request.full_path, data=form, follow_redirects=True)
        times.append(time.process_time() - start)
        boxes += len(form) // 2
        assert page.status_code == 200, page.text
    print(boxes, "boxes needed a look")
    return times


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=180)
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as work:
        hand_in(make_exam(Path(work), students), students)
        times = confirm_all(Path(work).resolve())
    print(f"{len(times)} screens: median {statistics.median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms")
