"""An open set, and a second run of `grade`, must give just what they would give knowing nothing of the first."""

import dataclasses
import json
import os
import random
import shutil
from zipfile import ZipFile

import pytest

import bayesquiz
from bayesquiz import InputError
from bayesquiz.exercises.loading.bank import bundled
from bayesquiz.grader.files import memory, watch
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.marking import stored_marks
from bayesquiz.grader.marking.mark import Mark
from bayesquiz.grader.record import load_record
from bayesquiz.grader.submissions.readers import notebook
from bayesquiz.reports.remarks import RemarkWriter
from bayesquiz.simulation import simulated_class
from support.classes import keys, make_set, write_rows
from support.inbox import put
from support.marked import COIN, Course

IDS = ["0042", "0057", "0113", "0200", "0301"]
LABELS = ("1a", "1b", "1c", "1d")
SETTINGS = "due: 2021-01-08 17:00\ntimezone: Europe/London\nlate: {penalty: 10%, per: day}"


def roster(ids):
    return "id,name,email\n" + "".join(f"{each},Student {each}x,s{each}@uni.example\n" for each in ids)


class Term(Course):
    """A set to which anything may happen."""

    def __init__(self, folder, seed=0):
        super().__init__(folder, roster(IDS[:-1]), ["coin.yaml"], SETTINGS)
        self.chance, self.template = random.Random(seed), COIN
        self.inbox = self.set / "submissions"
        self.inbox.mkdir(exist_ok=True)
        for student in IDS[:-1]:
            self.send(student)
        self.opened = bayesquiz.open_set(self.set)

    def pick(self, *choices):
        return self.chance.choice(choices)

    def answers(self, student):
        right = keys(self.set).get(student, dict.fromkeys(LABELS, "1"))
        doubled = str(2 * int(right["1a"]))
        return {label: self.pick(*[right[label]] * 3, doubled, "0.5", "", "3 or 4") for label in LABELS}

    def send(self, student=None):
        record = load_record(SetFolder(self.set))
        sheet = {each.owner: each for each in record.sheets}[student or self.pick(*IDS[:-1])]
        fields = {"bayesquiz": 1, "set": record.set_id, "student": sheet.owner, "sheet": sheet.fingerprint}
        fields |= {"saved": f"2021-01-{self.chance.randint(5, 11):02}T12:00:00Z", "answers": self.answers(sheet.owner)}
        put(self.inbox, {f"{self.pick('', 'late/')}{sheet.owner}-{self.pick(1, 2)}.json": json.dumps(fields)})

    def send_table(self):
        students = self.chance.sample([*IDS, "9999"], 3)
        write_rows(self.inbox / "table.csv", [{"student": each, **self.answers(each)} for each in students])

    def send_rubbish(self):
        put(self.inbox, {self.pick("0042.txt", "photo.png", ".hidden"): self.pick("", "Sorry.", "1a: 9")})

    def take_back(self):
        self.pick(*sorted(self.inbox.rglob("*.*")), self.inbox / "nothing").unlink(missing_ok=True)

    def settle(self):
        for item in self.chance.sample(self.opened.waiting, min(2, len(self.opened.waiting))):
            if item.is_file:
                how = {"read_as": self.pick("count", "ignore", "combine", self.pick(*IDS))}
            else:
                how = self.pick({"points": 1}, {"points": 0, "note": "No."}, {"read_as": "9"})
            self.opened.decide(item.student, item.blank, marker=self.pick("ana", "ben"), **how)

    def rule(self):
        student, label = self.pick(*IDS, "s0042@uni.example"), self.pick(*LABELS)
        rows = [
            (student, label, "", "", self.pick("0", "1")),
            (student, label, "0.5", "9"),
            (student, "points 1", "", "", "3"),
            (student, "due", "", self.pick("2021-01-10 17:00", "2999-01-01 12:00")),
            (student, "excused", "", "yes"),
            ("*", label, "", "drop", "", self.pick("Unfair.", "A misprint.")),
            ("*", label, "3 or 4", "", "0.5"),
            ("*", "1a", self.pick("as if 2 * (3 + heads)", "as if 0.5", "as if nonsense"), "", "0.5", "Doubled."),
        ]
        self.decide(*self.chance.sample(rows, 2), name=self.pick("one.csv", "two.csv"))

    def withdraw(self):
        self.pick(*sorted(self.decisions.iterdir()), self.decisions / "nothing").unlink(missing_ok=True)

    def fill_in_review(self):
        if (self.results / "review.csv").exists():
            rows = [row | {"points": "1"} for row in self.rows("review.csv") if row["out_of"]]
            write_rows(self.results / "review.csv", rows[:1]) if rows else None

    def enrol(self):
        (self.folder / "roster.csv").write_text(roster(self.pick(IDS, IDS[1:])))
        self.make(self.template)

    def reissue(self):
        self.make(self.template, reissue="0057")

    def mend(self):
        self.template = self.pick(COIN, COIN.replace("3 + tails", "4 + tails"), COIN.replace("Find a.", "What is a?"))
        self.make(self.template, keep_numbers=True, accept_old=self.pick(True, False))

    def change(self):
        often = [self.send, self.settle, self.rule] * 3
        sometimes = [self.send_table, self.send_rubbish, self.take_back, self.withdraw, self.fill_in_review]
        self.pick(*often, *sometimes, self.enrol, self.reissue, self.mend)()
        self.opened.refresh()


def all_about(opened):
    marked = opened.marking.marked
    marks = [(list(each.marks), each.rulings, each.submission, each.open_until) for each in marked.results]
    notices = [(each.kind, each.student, each.text) for each in opened.notices]
    return opened.grades, opened.out_of, opened.waiting, notices, marks, marked.inbox


def files(folder):
    """A zip's members bear the time of day, and the memory is no result."""
    found = {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}
    return {name: contents(path) for name, path in found.items() if name != ".memory"}


def contents(path):
    if path.suffix != ".zip":
        return path.read_bytes()
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def without_memory(monkeypatch):
    monkeypatch.setattr(memory.Memory, "get", lambda *_: None)


@pytest.fixture
def work(monkeypatch):
    """The entries that have been judged, and the students whose feedback has been worded."""
    done = {"judged": [], "worded": []}
    mark_exercise, sections = stored_marks.mark_exercise, RemarkWriter.sections

    def judged(variant, entries, credits):
        done["judged"].append(entries)
        return mark_exercise(variant, entries, credits)

    def worded(writer, result):
        done["worded"].append(result.student.id)
        return sections(writer, result)

    monkeypatch.setattr(stored_marks, "mark_exercise", judged)
    monkeypatch.setattr(RemarkWriter, "sections", worded)
    return done


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_an_open_set_is_as_if_just_opened(tmp_path, monkeypatch, seed):
    term = Term(tmp_path, seed)
    for step in range(45):
        term.change()
        with monkeypatch.context() as patch:
            without_memory(patch)
            expected = all_about(bayesquiz.open_set(term.set))
        assert all_about(term.opened) == expected
        if step % 15 == 5:
            term.opened.write_results(replace=True)


@pytest.mark.parametrize("writer", ["grade", "open set"])
def test_after_any_changes_the_results_are_those_of_a_run_from_nothing(tmp_path, monkeypatch, writer):
    term = Term(tmp_path, writer)
    for _ in range(8):
        term.change()
        term.change()
        # Both runs start from the same folder, since results say what has changed since the last.
        shutil.copytree(term.set, tmp_path / ".before" / "set")
        with monkeypatch.context() as patch:
            without_memory(patch)
            expected = bayesquiz.grade(term.set, replace=True), files(term.results)
        shutil.rmtree(term.set)
        (tmp_path / ".before" / "set").rename(term.set)
        write = term.opened.write_results if writer == "open set" else lambda **how: bayesquiz.grade(term.set, **how)
        assert (write(replace=True), files(term.results)) == expected


def test_every_template_s_marks_and_pages_come_back_from_memory(tmp_path, work):
    folder = make_set(tmp_path, bundled(), 4)
    answers = simulated_class(bayesquiz.open_set(folder).problem_set)
    table = write_rows(tmp_path / "answers.csv", [{"student": owner, **typed} for owner, typed in answers])
    first = bayesquiz.open_set(folder, table)
    first.write_results()
    expected = files(folder / "results")
    assert (len(work["judged"]), len(work["worded"])) == (4 * len(bundled()), 4)

    bayesquiz.grade(folder, table)
    assert all_about(bayesquiz.open_set(folder, table)) == all_about(first)
    assert files(folder / "results") == expected
    assert (len(work["judged"]), len(work["worded"])) == (4 * len(bundled()), 4)

    shutil.rmtree(folder / "results" / "feedback")
    bayesquiz.grade(folder, table)
    assert files(folder / "results") == expected


def test_every_field_of_a_mark_is_stored():
    assert ("blank", *stored_marks.StoredMark.__struct_fields__) == tuple(f.name for f in dataclasses.fields(Mark))


ANSWERS = {"0042": ("9", "5", "9/14", "More heads."), "0057": ("9", "11 or so?", "9/20")}


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.grade(ANSWERS)
    return course


def test_a_decision_touches_one_student(course, work):
    opened = bayesquiz.open_set(course.set, course.folder / "answers.csv")
    ana, before = opened.result("0042"), opened.marking
    opened.refresh()
    assert opened.marking is before
    opened.decide("0057", "1b", read_as="11")
    assert opened.write_results().scores["0057"] == 3
    assert opened.result("0042") is ana
    assert ([each["1b"].typed for each in work["judged"]], work["worded"]) == (["11"], ["0057"])


def test_writing_results_leaves_the_marking_as_it_was(tmp_path):
    course = Course(tmp_path, settings="due: 2999-01-01 12:00\ntimezone: UTC")
    opened = bayesquiz.open_set(course.set, course.table(ANSWERS))
    before = opened.marking
    assert len(opened.write_results().notices) == len(opened.write_results().notices) == 1
    assert (opened.marking is before, opened.notices) == (True, [])


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: data.replace(b"right", b"wrong"), lambda _: b""]
)
def test_a_damaged_memory_is_not_trusted(course, work, damage):
    expected, path = course.snapshot(), course.results / ".memory"
    path.write_bytes(damage(path.read_bytes()))
    course.grade(ANSWERS)
    assert (course.snapshot(), len(work["judged"])) == (expected, 2)


def test_another_version_s_memory_is_not_trusted(course, work, monkeypatch):
    monkeypatch.setattr("bayesquiz.commands.marking.PROGRAM", b"a later one")
    course.grade(ANSWERS)
    assert (len(work["judged"]), work["worded"]) == (2, ["0042", "0057"])


def test_edited_results_are_written_again(course, work):
    expected = course.snapshot()
    for path in (course.results / "feedback" / "0057.html", course.results / "grades.csv"):
        path.write_bytes(path.read_bytes().replace(b"1", b"6"))
    course.grade(ANSWERS)
    assert (course.snapshot(), work) == (expected, {"judged": [], "worded": ["0057"]})


def test_a_mended_template_is_marked_again_though_its_keys_are_the_same(course):
    course.make(COIN.replace("points: 2\n    answer", "points: 3\n    answer"), keep_numbers=True)
    assert course.grade(ANSWERS).scores["0042"] == 5


def test_feedback_follows_a_dropped_blank_and_its_note(course):
    for note in ("Unfair.", "A misprint."):
        course.decide(("*", "1a", "", "drop", "", note))
        course.grade(ANSWERS)
        assert note in course.page("0042")


def test_a_notebook_is_read_again_only_if_it_has_changed(tmp_path, monkeypatch):
    folder, read, cells_of = make_set(tmp_path, ["beta-posterior"], 2, formats="ipynb"), [], notebook.cells_of
    monkeypatch.setattr(notebook, "cells_of", lambda text: read.append(text) or cells_of(text))
    right = keys(folder)

    def send(student, typed):
        text = (folder / "handout" / f"{student}.ipynb").read_text("utf-8")
        put(folder / "submissions", {f"{student}.ipynb": text.replace("answer_1a = ...", f"answer_1a = {typed}")})

    send("s0000", right["s0000"]["1a"])
    send("s0001", "f(3)")
    first = bayesquiz.grade(folder), files(folder / "results")
    assert ((bayesquiz.grade(folder), files(folder / "results")), len(read)) == (first, 2)
    send("s0001", right["s0001"]["1a"])
    assert (first[0].to_review, bayesquiz.grade(folder).scores, len(read)) == (1, {"s0000": 1, "s0001": 1}, 3)


def test_half_a_character_is_no_obstacle(tmp_path):
    term = Term(tmp_path)
    path = next(term.inbox.rglob("0042*"))
    path.write_text(json.dumps(json.loads(path.read_text()) | {"answers": {"1a": "9", "1d": "Why \ud83d"}}))
    first = bayesquiz.grade(term.set), files(term.results)
    assert (bayesquiz.grade(term.set), files(term.results)) == first


def test_an_open_set_recovers_from_a_damaged_file(course):
    opened = bayesquiz.open_set(course.set, course.folder / "answers.csv")
    assert len(opened.waiting) == 2
    course.decide(("0042", "1d", "", "", "lots"))
    for _ in range(2):
        opened.refresh()
        with pytest.raises(InputError, match="lots"):
            _ = opened.waiting
    course.decide(("0042", "1d", "", "", "2"))
    opened.refresh()
    assert [each.student for each in opened.waiting] == ["0057"]


def test_a_set_made_beside_it_can_explain_a_table(tmp_path):
    (tmp_path / "away").mkdir()
    folder, other = make_set(tmp_path, ["three-coins"], 2), make_set(tmp_path / "away", ["three-coins"], 2, "seed: 2")
    table = write_rows(tmp_path / "answers.csv", [{"student": each, **row} for each, row in keys(other).items()])
    opened = bayesquiz.open_set(folder, table)
    assert not any(each.is_file for each in opened.waiting)
    other.rename(tmp_path / "week2")
    opened.refresh()
    assert "fits the set week2" in opened.waiting[0].cause


def test_a_save_within_one_tick_of_the_clock_is_noticed(tmp_path, monkeypatch):
    path, watched = tmp_path / "answers.csv", watch.Watch()
    path.write_text("0042,9")
    unchanged, stat = path.stat(), os.stat
    monkeypatch.setattr(os, "stat", lambda name, **how: unchanged if name == str(path) else stat(name, **how))
    versions = []
    for text in ("0042,9", "0042,9", "0042,8", "0042,8"):
        path.write_text(text)
        watched.look([tmp_path])
        versions.append(watched.version)
    assert versions == [1, 1, 2, 2]
