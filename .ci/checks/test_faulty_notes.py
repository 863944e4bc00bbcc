"""The notes on which the first release went wrong: each builds properly, or stops with the true cause."""

from pathlib import Path

import pytest

from bayesquiz import InputError, selfcheck
from support.lectures import words

CASES = Path(__file__).parents[3] / "shared" / "cases" / "faults" / "notes"
SHOWN = {
    "authors.qmd": "Counts add.",
    "dollar-in-text.md": "The density is 1 when 0<p<1.",
    "footnotes.md": "The rule is old.1 It is also short.2 Laplace. ↑ It has only three terms. ↑",
    "label.md": "p=a(1)",
    "macros.md": "We want P(H∣D).",
    "myst-exercise.md": "Problem 1 Find the mean of your posterior.",
    "myst.md": "aa+b(1)",
    "quarto-labels.md": "Updating Note Counts add. a=α+h(1)",
    "space-before-dollar.md": "Let H be the number of heads.",
}
STOPPED = {"code-in-list.md": ([5], "code to run"), "hidden.qmd": ([7, 11], "hidden")}


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_a_case(tmp_path, name):
    if name in SHOWN:
        assert words(selfcheck(CASES / name, out=tmp_path / "page.html")) == SHOWN[name]
        return
    with pytest.raises(InputError) as raised:
        selfcheck(CASES / name, out=tmp_path / "page.html")
    lines, cause = STOPPED[name]
    assert [error.line for error in raised.value.errors] == lines
    assert all(cause in error.cause and "bayesquiz embed" in error.cause for error in raised.value.errors)
