import errno
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz import InputError
from bayesquiz.cli import main
from support.inbox import zipped
from support.marked import RIGHT, Course

FIRST = {"0042": RIGHT, "0057": ("9",)}
SECOND = {"0042": ("9",), "0057": RIGHT, "0113": RIGHT}


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.grade(FIRST)
    return course


def test_a_run_that_lacks_students_is_refused_until_told(course):
    before, late = course.snapshot(), course.table({"0113": RIGHT}, "late.csv")
    (course.results / "feedback" / "mine.pdf").write_text("The teacher's own")
    refused = CliRunner().invoke(main, ["grade", str(course.set), str(late)])
    assert (refused.exit_code, "0042, 0057" in refused.output, "--replace" in refused.output) == (2, True, True)
    assert before.items() <= course.snapshot().items()
    done = CliRunner().invoke(main, ["grade", str(course.set), str(late), "--replace"])
    assert "3 students: 1 graded, 0 in review, 2 missing." in done.output
    assert "0042 (4 to none), 0057 (1 to none)" in done.output
    assert names(course.results / "feedback") == ["0113.html", "mine.pdf"]


def test_a_conflicting_copy_is_not_a_lack(course):
    other = course.table({"0042": ("9", "4", "")}, "other.csv")
    bayesquiz.grade(course.set, course.folder / "answers.csv", other)
    assert course.standing()["0042"] == ("4", "review")
    assert [row["id"] for row in course.rows("gradebook-moodle.csv")] == ["0057"]


def test_files_from_an_earlier_run_do_not_linger(course):
    (download := course.folder / "submissions.zip").write_bytes(zipped({"peñaana_7_100_a.txt": "1a: 9\n1b: 5"}))
    bayesquiz.grade(course.set, download, replace=True)
    assert (course.results / "feedback-canvas.zip").exists()
    assert not (course.results / "mail-merge.csv").exists()
    course.grade({"9999": RIGHT}, replace=True)
    assert not [*course.results.glob("feedback-*"), *course.results.glob("gradebook*"), *course.results.glob("*/*")]


def test_results_never_overwrite_a_teacher_s_files(course):
    table = course.folder / "answers.csv"
    before = table.read_bytes()
    with pytest.raises(InputError, match="would be overwritten"):
        bayesquiz.grade(course.set, table, out=course.folder, replace=True)
    with pytest.raises(InputError, match=r"already holds answers\.csv"):
        bayesquiz.grade(course.set, course.table(FIRST, "other.csv"), out=course.folder)
    with pytest.raises(InputError, match="would hold the results too"):
        bayesquiz.grade(course.set, course.folder)
    assert table.read_bytes() == before


def test_a_review_saved_during_a_run_or_under_another_name_is_not_lost_silently(course, monkeypatch):
    filled = "student,blank,typed,read_as,points\n0057,1b,,,1\n"
    with monkeypatch.context() as patch, pytest.raises(InputError, match="during this run"):
        patch.setattr(
            "bayesquiz.reports.all_results.write_gradebooks",
            lambda *_: (course.results / "review.csv").write_text(filled),
        )
        course.grade(FIRST)
    (course.results / "review (Kim).csv").write_text(filled)
    graded = course.grade(FIRST)
    assert graded.scores["0057"] == 2
    assert any("review (Kim).csv was not read" in notice for notice in graded.notices)


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("grades.csv", PermissionError(errno.EACCES, "Permission denied")),
        ("report.html", OSError(errno.ENOSPC, "No space left on device")),
        (".0113.html.partial", OSError(errno.ENOSPC, "No space left on device")),
    ],
)
def test_an_open_file_or_a_full_disk_leaves_the_last_results(course, monkeypatch, name, error):
    before, opened = course.snapshot(), Path.open

    def failing(path, mode="r", *args, **kwargs):
        if path.name == name and mode != "rb" and (error.errno == errno.EACCES or "w" in mode):
            raise error
        return opened(path, mode, *args, **kwargs)

    with monkeypatch.context() as patch, pytest.raises(InputError, match=f"{error.strerror}.*again"):
        patch.setattr(Path, "open", failing)
        course.grade(SECOND)
    assert course.snapshot() == before
    assert course.grade(SECOND).scores == {"0042": 1, "0057": 4, "0113": 4}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("is_first", [False, True])
def test_a_rerun_finishes_whenever_a_run_is_killed(course, is_first):
    def texts(folder):
        return {path.name: path.read_bytes() for path in folder.rglob("*.*") if path.suffix in (".csv", ".html")}

    table = course.table(SECOND, "second.csv")
    for moves in range(0, 30, 3):
        out, clean = course.folder / f"out{moves}", course.folder / f"clean{moves}"
        for folder in () if is_first else (out, clean):
            course.grade(FIRST, out=folder)
        if not (child := os.fork()):
            left, move = iter(range(moves)), Path.replace
            Path.replace = lambda *paths, left=left, move=move: (
                os._exit(0) if next(left, None) is None else move(*paths)
            )
            try:
                bayesquiz.grade(course.set, table, out=out)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        bayesquiz.grade(course.set, table, out=out)
        bayesquiz.grade(course.set, table, out=clean)
        assert texts(out) | {"report.html": b""} == texts(clean) | {"report.html": b""}
        assert names(out) == names(clean)


@pytest.mark.parametrize("out", ["handout", "results/../handout/marks", "decisions"])
def test_results_stay_out_of_the_handout_and_the_decisions(tmp_path, out):
    course = Course(tmp_path)
    with pytest.raises(InputError, match="choose another folder"):
        course.grade({"0042": RIGHT}, out=course.set / out)
    assert not list(course.set.rglob("grades.csv"))
