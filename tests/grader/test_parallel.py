"""Forking needs a process without threads, so these run in one of their own."""

import subprocess
import sys

import pytest

from support.classes import FIRST_FIVE, keys, make_set, write_quiz, write_roster, write_rows


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_results_keep_their_order_and_a_helpers_error_reaches_the_caller():
    code = """
from bayesquiz import InputError
from bayesquiz.grader import parallel
parallel.cores = lambda: 3
assert list(parallel.shared_out(lambda n: n * n, range(7000), "")) == [n * n for n in range(7000)]
def fail(n):
    if n == 999:
        raise InputError("is full", "disk")
try:
    list(parallel.shared_out(fail, range(1000), ""))
except InputError as error:
    print(error)
"""
    assert python(code) == "disk: is full"


def test_a_process_with_a_thread_that_python_does_not_list_never_forks():
    code = """
import _thread, time
from bayesquiz.grader import parallel
_thread.start_new_thread(time.sleep, (5,))
print(parallel.cores())
"""
    assert python(code) == "1"


def test_a_helper_stops_when_its_command_is_killed():
    code = """
import os, signal, time
from bayesquiz.grader import parallel
parallel.cores = lambda: 3
parallel.side_by_side(lambda n: time.sleep(600) if n else os.kill(os.getpid(), signal.SIGKILL), [0, 1, 2])
"""
    # The output stays open until the last helper has gone.
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60).returncode == -9


@pytest.mark.parametrize(("students", "formats"), [(210, "html"), (13, "pdf")])
def test_a_set_is_the_same_on_one_core_and_on_several(tmp_path, students, formats):
    quiz, roster = write_quiz(tmp_path, FIRST_FIVE), write_roster(tmp_path, students)
    code = """
import sys, bayesquiz
from bayesquiz.grader import parallel
parallel.cores = lambda: int(sys.argv[4])
from bayesquiz.exercises.formats import pdf
pdf.VOLUME = 2
print(len(bayesquiz.make(sys.argv[1], roster=sys.argv[2], out=sys.argv[3], formats=sys.argv[5]).new_files))
"""
    made = []
    for cores in "13":
        count = python(code, quiz, roster, tmp_path / cores, cores, formats)
        files = (path for path in (tmp_path / cores).rglob("*") if path.is_file())
        made.append((count, {path.relative_to(tmp_path / cores): path.read_bytes() for path in files}))
    assert made[0] == made[1]
    assert int(made[0][0]) >= students


def test_results_are_the_same_on_one_core_and_on_several(tmp_path):
    folder = make_set(tmp_path, FIRST_FIVE, 25)
    answers = [{"student": student, **own, "2c": "0.5", "3a": "9/"} for student, own in keys(folder).items()]
    table = write_rows(tmp_path / "answers.csv", answers)
    code = """
import sys, bayesquiz
from bayesquiz.grader import parallel
parallel.cores = lambda: int(sys.argv[4])
bayesquiz.grade(sys.argv[1], sys.argv[2], out=sys.argv[3])
"""
    results = []
    for cores in "13":
        python(code, folder, table, out := tmp_path / cores, cores)
        results.append({path.name: path.read_bytes() for path in out.rglob("*") if path.suffix in (".csv", ".html")})
    assert results[0] == results[1]
    assert {"s0024.html", "report.html", "answers.csv", "mail-merge.csv"} <= set(results[0])


def test_a_worker_in_the_callers_own_pool_does_its_work_alone():
    code = """
import multiprocessing
from bayesquiz.grader import parallel
def squares(count):
    return sum(parallel.shared_out(lambda n: n * n, range(count), ""))
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(*pool.map(squares, [1000]))
"""
    assert python(code) == str(999 * 1000 * 1999 // 6)
