"""Building self-check pages, opening them, and reading what they hold."""

import json
import re
import zlib
from base64 import b64decode

from bayesquiz import selfcheck

COIN = """\
title: A coin
draw:
  alpha: integer(2, 9)
  beta: integer(2, 9)
  heads: integer(1, 16)
  tails: integer(1, 16)
text: Prior Beta(<< alpha >>, << beta >>); << heads >> heads and << tails >> tails.
parts:
  a: {ask: 'What is $a$?', kind: exact, answer: alpha + heads, hint: Add the heads.}
  mean:
    ask: What is the mean?
    kind: probability
    answer: a / (a + beta + tails)
    mistakes:
      map: {answer: (a - 1) / (a + beta + tails - 2), feedback: 'That is the *peak* of Beta(<< a >>, $b$).'}
solution: The mean is << mean >>.
"""
PINNED = "with: {alpha: 3, beta: 3, heads: 6, tails: 2}"


def fence(info, body=""):
    return f"```{info}\n{body}\n```\n"


def build(folder, text, name="notes.md", **options):
    """The page of this text, beside the template coin.yaml unless there is one already."""
    if not (folder / "coin.yaml").exists():
        (folder / "coin.yaml").write_text(COIN, encoding="utf-8")
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return selfcheck(folder / name, out=folder / "page.html", **options)


def html(built):
    return built.path.read_text("utf-8")


def packed(built):
    """Each exercise's questions, solutions and checks."""
    found = re.findall(r'<script type="text/plain">(.*?)</script>', html(built))
    return [json.loads(zlib.decompress(b64decode(each))) for each in found]


def visit(page, built):
    page.goto(built.path.as_uri())
    if built.exercises:
        page.wait_for_selector("#Progress")
    return page
