"""Measure `grade` on handwriting placed in real sheets, and put through simulated printing and scanning.

python benchmarks/scans.py FOLDER [--writers measuring] [--passes 4] [--untidy 40] [--ids 100]
"""

import argparse
import csv
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import cycle
from pathlib import Path

import handwriting
import numpy as np
import pypdfium2
from handwriting import DPI, NEED_ROOM, WAYS, Sample
from numpy.random import Generator
from pen import CROSSINGS_OUT, Area
from PIL import Image
from scanning import SCANNERS, scan

import bayesquiz
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record

RIGHT = 0.75
ONE_DIGIT_OFF = 0.7
"""The share of wrong answers that differ from the key in one digit."""
PARTS, ROWS, COLUMNS = 3, 4, 3
BOXES = PARTS + ROWS * COLUMNS
ONE_BLANK = """
title: One
draw: {n: 'integer(2, 9)'}
text: It is << n >>.
parts: {m: {ask: Copy it., kind: exact, answer: n}}
"""


@dataclass
class Box:
    """The writing is given, so the key is chosen to make it right or wrong."""

    way: str
    sample: Sample
    key: Fraction


@dataclass
class Tally:
    """For each thing measured, how often it happened and how often it could have."""

    counts: dict[str, list[float]] = field(default_factory=lambda: defaultdict(lambda: [0, 0]))

    def add(self, name: str, happened: float, out_of: float = 1) -> None:
        self.counts[name][0] += happened
        self.counts[name][1] += out_of

    def share(self, name: str) -> float:
        happened, out_of = self.counts[name]
        return happened / out_of


def value(text: str) -> Fraction | None:
    try:
        return Fraction(text.rstrip("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return None


def one_digit_off(label: str) -> list[Fraction]:
    places = [found.start() for found in re.finditer(r"\d", label)]
    values = (value(f"{label[:at]}{digit}{label[at + 1 :]}") for at in places for digit in range(10))
    return [each for each in values if each not in (None, value(label))]


def choose_key(label: str, rng: Generator) -> Fraction:
    if rng.random() < RIGHT:
        return value(label)
    if rng.random() < ONE_DIGIT_OFF:
        return rng.choice(one_digit_off(label))
    return value(label) * rng.choice([Fraction(1, 10), Fraction(1, 2), 2, 10, -1])


def plan_pages(samples: list[Sample], passes: int, untidy: int, rng: Generator) -> list[list[Box]]:
    """Every sample `passes` times as it is, and `untidy` in each other way, all of those with the right answer."""
    order = [sample for _ in range(passes) for sample in rng.permutation(samples)]
    plain = [Box("plain", sample, choose_key(sample.label, rng)) for sample in order]
    others = [Box(way, each, value(each.label)) for way in WAYS[1:] for each in rng.choice(samples, untidy)]
    return lay_out(plain + others, rng)


def lay_out(boxes: list[Box], rng: Generator) -> list[list[Box]]:
    # What spills out of a box is kept out of the table, where it would be written in the next one.
    spilling = [box for box in boxes if box.way in NEED_ROOM]
    rest = list(rng.permutation([box for box in boxes if box.way not in NEED_ROOM]))
    pages = []
    while rest or spilling:
        page = [spilling.pop() if spilling and at in (0, 2) else None for at in range(BOXES)]
        pages.append([box or (rest.pop() if rest else Box("empty", boxes[0].sample, Fraction(1))) for box in page])
    return pages


def make_set(folder: Path, template: str, students: list[str], copies: int = 0) -> Path:
    folder.mkdir()
    (folder / "exercise.yaml").write_text(template)
    (folder / "quiz.yaml").write_text("title: Scans\nseed: 1\nroom: less\nexercises: [exercise.yaml]")
    (folder / "roster.csv").write_text("\n".join(["id", *students]))
    roster = folder / "roster.csv"
    return bayesquiz.make(folder / "quiz.yaml", roster=roster, out=folder / "set", copies=copies, formats="pdf").folder


def template_for(pages: list[list[Box]]) -> str:
    """Each student draws one page's keys."""
    lines = ["title: Numbers", f"draw: {{page: 'integer(0, {len(pages) - 1})'}}", "text: Page << page >>.", "let:"]
    lines += [f"  k{at}: '[{', '.join(str(box.key) for box in page)}]'" for at, page in enumerate(pages)]
    lines += [f"  keys: '[{','.join(f'k{at}' for at in range(len(pages)))}][page]'", "parts:"]
    keys = [f"keys[{at}]" for at in range(BOXES)]
    lines += [
        f"  p{at}: {{ask: 'What is the posterior mean?', kind: number, answer: '{keys[at]}'}}" for at in range(PARTS)
    ]
    lines += ["  table:", "    ask: Fill in the table.", "    kind: table", "    rows: [A, B, C, D]", "    columns:"]
    cells = [", ".join(keys[PARTS + column * ROWS :][:ROWS]) for column in range(COLUMNS)]
    return "\n".join(lines + [f"      c{at}: {{kind: number, answer: '[{each}]'}}" for at, each in enumerate(cells)])


def printed_pages(pdf: Path) -> Iterator[Image.Image]:
    return (page.render(scale=DPI / 72, grayscale=True).to_pil().convert("L") for page in pypdfium2.PdfDocument(pdf))


def hand_in(page: Image.Image, scanner: str, file: Path, rng: Generator) -> None:
    file.parent.mkdir(exist_ok=True)
    scan(page, DPI, SCANNERS[scanner], rng, quarter_turns=int(rng.integers(4))).save(file, compress_level=1)


def full_marks_if_typed(folder: Path, papers: dict[str, dict[str, Box]]) -> set[tuple[str, str]]:
    """A number that is one digit off may still be within the key's tolerance."""
    table, labels = folder.parent / "typed.csv", list(next(iter(papers.values())))
    with table.open("w", newline="") as file:
        rows = ([student, *(boxes[label].sample.label for label in labels)] for student, boxes in papers.items())
        csv.writer(file).writerows([["student", *labels], *rows])
    typed = bayesquiz.open_set(folder, table)
    return {(each, mark.blank) for each in papers for mark in typed.marks(each) if mark.points == mark.out_of}


def measure_answers(samples: list[Sample], passes: int, untidy: int, work: Path, tally: Tally) -> None:
    rng = np.random.default_rng(1)
    samples = [sample for sample in samples if value(sample.label) is not None]
    pages = plan_pages(samples, passes, untidy, rng)
    # Pages are drawn at random, so there must be more students than pages for each to be drawn.
    folder = make_set(work / "answers", template_for(pages), [str(1000 + at) for at in range(4 * len(pages))])
    record, papers, scanners = load_record(SetFolder(folder)), {}, {}
    sheets = {int(sheet.variants[0].values["page"]): sheet for sheet in record.sheets}
    for (drawn, sheet), scanner in zip(sheets.items(), cycle(SCANNERS)):
        papers[sheet.owner] = dict(zip((blank.label for blank in record.blanks), pages[drawn], strict=True))
        scanners[sheet.owner] = scanner
        printed = printed_pages(folder / "handout" / f"{sheet.file}.pdf")
        for number, (page, areas) in enumerate(zip(printed, record.layout_of(sheet.owner).pages, strict=True)):
            for area in areas:
                box, place = papers[sheet.owner][area.label], Area(area.left, area.top, area.width, area.height)
                handwriting.write(box.way, box.sample, rng.choice(samples), page, place, rng)
            hand_in(page, scanner, work / "pile" / f"{rng.integers(10**9)}-{number}.png", rng)

    start = time.process_time()
    bayesquiz.grade(folder, work / "pile")
    tally.add("processor seconds, for pages", time.process_time() - start, len(list((work / "pile").iterdir())))
    right, opened = full_marks_if_typed(folder, papers), bayesquiz.open_set(folder, work / "pile")
    tally.add("boxes found", len(opened.scans.boxes), BOXES * len(papers))
    for seen in opened.scans.boxes:
        box, grey = papers[seen.student][seen.blank], SCANNERS[scanners[seen.student]].black_below is None
        if box.way == "plain":
            sure = not opened.result(seen.student).submission.answers[seen.blank].problem
            count_plain(tally, box, seen, is_right=(seen.student, seen.blank) in right, sure=sure)
            tally.add(f"read exactly: {scanners[seen.student]}", seen.reading.replace(",", ".") == box.sample.label)
        else:
            count_untidy(tally, box.way, seen.state, grey=grey)


def count_plain(tally: Tally, box: Box, seen, *, is_right: bool, sure: bool) -> None:
    label = box.sample.label
    tally.add("read exactly", seen.reading.replace(",", ".") == label)
    tally.add("to a person", seen.state == "waiting")
    tally.add("writing taken for blank", seen.state == "blank")
    tally.add("right answers", is_right)
    tally.add("right answers confirmed" if is_right else "wrong answers credited", seen.state == "confirmed")
    # Credited answers are too rare to count well, so each reading is also held against every key one digit off.
    keys = one_digit_off(label)
    tally.add("credited, over all keys one digit off", sure * keys.count(value(seen.reading)) / len(keys))
    tally.add("misread without a doubt", sure and value(seen.reading) != value(label))


def count_untidy(tally: Tally, way: str, state: str, *, grey: bool) -> None:
    scanned = "grey" if grey else "black and white"
    if way == "empty":
        tally.add(f"empty boxes taken for blank, in {scanned}", state == "blank")
    elif way == "faint":
        tally.add(f"to a person: faint, in {scanned}", state == "waiting")
    else:
        tally.add(f"to a person: {way}", state == "waiting")
        if way in CROSSINGS_OUT:
            tally.add("to a person: all crossed out", state == "waiting")


def measure_ids(samples: list[Sample], papers: int, work: Path, tally: Tally) -> None:
    """Ids run in order and half the class is absent, so that a misread id is often a classmate's who has no paper."""
    rng, digits = np.random.default_rng(2), handwriting.single_digits(samples)
    students = [str(20480 + at) for at in range(2 * papers)]
    folder = make_set(work / "ids", ONE_BLANK, students, copies=1)
    record = load_record(SetFolder(folder))
    [cells] = [area for area in record.layout_of(record.sheets[0].owner).pages[0] if area.role == "id"]
    fronts = (page for at, page in enumerate(printed_pages(folder / "private" / "print.pdf")) if at % 2 == 0)
    width = cells.width / cells.cells
    for student, page, scanner in zip(rng.choice(students, papers, replace=False), fronts, cycle(SCANNERS)):
        for at, character in enumerate(student):
            digit, cell = rng.choice(digits[character]), Area(cells.left + at * width, cells.top, width, cells.height)
            digit.put_in(page, cell, rng)
        hand_in(page, scanner, work / "coded" / f"{student[::-1]}.png", rng)
    graded = bayesquiz.grade(folder, work / "coded")
    with (graded.folder / "submissions.csv").open(encoding="utf-8-sig") as file:
        counted = [row for row in csv.DictReader(file) if row["outcome"] == "counted" and ".png" in row["source"]]
    right = sum(row["student"][::-1] in row["source"] for row in counted)
    tally.add("coded papers: to the right student", right, papers)
    tally.add("coded papers: to the wrong student", len(counted) - right, papers)


def measure(samples: list[Sample], *, passes: int, untidy: int, ids: int) -> Tally:
    tally = Tally()
    with tempfile.TemporaryDirectory() as work:
        measure_answers(samples, passes, untidy, Path(work), tally)
        if ids:
            measure_ids(samples, ids, Path(work), tally)
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--writers", choices=handwriting.HALVES, default="measuring")
    parser.add_argument("--passes", type=int, default=4, help="how often each sample is written plainly")
    parser.add_argument("--untidy", type=int, default=40, help="boxes for each other way of writing")
    parser.add_argument("--ids", type=int, default=100, help="coded papers")
    given = parser.parse_args()
    chosen = handwriting.load(given.folder, given.writers)
    print(f"{len(chosen)} numbers by {len({sample.writer for sample in chosen})} writers")
    result = measure(chosen, passes=given.passes, untidy=given.untidy, ids=given.ids)
    for name, (happened, out_of) in sorted(result.counts.items()):
        print(f"{name:<45}{happened:>8.4g} of {out_of:<6g}{happened / out_of:.4f}")
