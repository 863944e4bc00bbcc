"""Quizzes for the course systems, and what honest and mistaken students would type into them."""

import re
from decimal import ROUND_DOWN, ROUND_HALF_UP
from fractions import Fraction
from textwrap import dedent

from lxml import html as lxml_html

import bayesquiz
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.record import load_record
from support.classes import write_quiz
from support.marking import to_figures

AWKWARD = r"P(p<1/2) & 5% } ~ # $ {1:NM:=7} {#1} P(n) ]]> \(x\) $$y$$ &amp; \}"
# A list of one text is drawn as it stands, and is never read as Markdown or TeX.
AWKWARD_TEMPLATE = rf"""
    title: "/ a/b <i> & P(n) {{1:NM:=7}}"
    draw: {{odd: ['{AWKWARD}'], n: [3]}}
    text: |
      Text << odd >> and $\{{p<1/2\}} \# \text{{5\% sure}} {{1:NM:=7}}$.

      ```
      {{2:SA:=code}}
      ```
    parts:
      number:
        ask: Ask << odd >>
        kind: probability
        answer: n / 7
        mistakes:
          slip: {{answer: 1 / 7, feedback: 'Slip << odd >> $\frac{{1}}{{2}} \{{ \}} \#$'}}
      pick:
        ask: Pick.
        kind: choice
        shuffle: false
        answer: second
        options:
          first: {{text: '= << odd >>', feedback: 'Not << odd >>'}}
          second: '%50% $p<1/2$ or p<1/3 &'
      after: {{ask: After., kind: exact, answer: n}}
    solution: Solved << odd >>
"""


def made(folder, exercises, formats, copies=3, settings="", **options):
    """An exercise is a line of the quiz, or a whole template. Gives the result of `make`, and the set."""
    names = []
    for at, exercise in enumerate(exercises):
        if "\n" in exercise:
            (folder / f"t{at}.yaml").write_text(dedent(exercise), "utf-8")
        names.append(f"t{at}.yaml" if "\n" in exercise else exercise)
    quiz = write_quiz(folder, names, settings)
    result = bayesquiz.make(quiz, out=folder / "set", copies=copies, formats=formats, **options)
    return result, ProblemSet.restored(load_record(SetFolder(result.folder)))


def one_part(answer, kind="probability", mistake=None, extra=""):
    mistakes = f", mistakes: {{slip: {{answer: {mistake}, feedback: Slipped.}}}}" if mistake else ""
    return f"title: One\nparts:\n  only: {{ask: How much, kind: {kind}, answer: {answer}{mistakes}{extra}}}\n"


def text_of(html):
    return lxml_html.fragment_fromstring(html, create_parent=True).text_content()


def maths_in(html):
    """What MathJax would typeset: it looks for delimiters within one text node, and not in code."""
    root = lxml_html.fragment_fromstring(html, create_parent=True)
    texts = root.xpath(".//text()[not(ancestor::code)]")
    return [match[1] or match[2] for text in texts for match in re.finditer(r"\\\((.+?)\\\)|\$\$(.+?)\$\$", text)]


def honest(key, kind, digits=3):
    """The key as a student may type it: rounded, cut short, or copied from a calculator."""
    if kind == "exact":
        return [to_figures(key, 15)]
    return [to_figures(key, digits, ROUND_HALF_UP), to_figures(key, digits, ROUND_DOWN), to_figures(key, 10)]


def slips(variant, blank):
    """Each named mistake with its value, unless it is within 3% of the key."""
    key = variant.values[blank.name]
    for mistake, rule in variant.graph.nodes[blank.name].mistakes:
        try:
            value = rule.run(variant.values)
        except UNDEFINED:
            continue
        if value != key and (isinstance(key, str) or abs(value - key) > abs(key) * Fraction(3, 100)):
            yield mistake, value


def notice(result, words):
    (found,) = [each for each in result.notices if words in each]
    return found
