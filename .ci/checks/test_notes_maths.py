"""The two model notes: all their maths typesets, and the shipped pages borrow none of their sentences."""

import re
from pathlib import Path

import pytest

from bayesquiz import selfcheck
from bayesquiz.exercises.loading.bank import DATA

COIN, DISCRETE = (
    path.read_text("utf-8") for path in sorted((Path(__file__).parents[3] / "shared" / "notes").iterdir())
)


def built(folder, text):
    (folder / "notes.md").write_text(text, encoding="utf-8")
    page = selfcheck(folder / "notes.md", out=folder / "page.html").path.read_text("utf-8")
    return re.search("<article>(.*)</article>", page, re.DOTALL)[1]


def test_the_first_notes_build_as_they_stand(tmp_path):
    article = built(tmp_path, COIN)
    assert "\\" not in article
    assert "$" not in article
    # A long formula is set in pieces, so that it can wrap.
    joins = re.findall(r'</math>(?:<wbr>(?:<span [^>]*>)?|</span><span style="display:inline-block">)<math', article)
    assert article.count("<math") - len(joins) == len(re.findall(r"\$\$.+?\$\$|\$.+?\$", COIN))


def test_the_second_notes_formulas_typeset(tmp_path):
    # They were saved without delimiters.
    formulas = [line.partition(" where ")[0] for line in DISCRETE.splitlines() if line.startswith("P(")]
    article = built(tmp_path, "\n\n".join(f"$${formula}$$" for formula in formulas))
    assert article.count('class="display"') == len(formulas) == 7
    assert "\\" not in article


@pytest.mark.parametrize("name", ["notes/coin.md", "notes/discrete.md", "starter/notes.md"])
def test_the_shipped_pages_are_in_their_own_words(name):
    def runs(text):
        words = re.findall(r"[a-z']+", re.sub(r"\$\$.+?\$\$|\$.+?\$", " ", text, flags=re.DOTALL).lower())
        return {" ".join(words[at : at + 7]) for at in range(len(words) - 6)}

    assert runs((DATA / name).read_text("utf-8")) & runs(COIN + DISCRETE) == set()
