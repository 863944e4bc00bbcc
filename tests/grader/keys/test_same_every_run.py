import os
import subprocess
import sys

from support.classes import write_quiz

NUMBERS = "{alpha: 5, beta: 2, successes: [12, 7], failures: [13, 15]}"
"""With these, rounding only some of the steps to the sd gives a band of its own."""


def test_bands_do_not_depend_on_the_order_of_a_set_of_names(tmp_path):
    """Python orders a set of strings afresh in each process. Moodle's file lists every band."""
    quiz = write_quiz(tmp_path, [f"{{template: two-rates, with: {NUMBERS}}}"])
    files = set()
    for seed in "1234":
        command = [sys.executable, "-m", "bayesquiz", "make", quiz, "--copies", "1", "--format", "moodle"]
        options = ["--seed", "one", "--out", tmp_path / seed]
        subprocess.run([*command, *options], env=os.environ | {"PYTHONHASHSEED": seed}, check=True, capture_output=True)
        files.add((tmp_path / seed / "private" / "moodle.xml").read_bytes())
    assert len(files) == 1
