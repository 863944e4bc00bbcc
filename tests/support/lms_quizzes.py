"""Quizzes for the course systems, and what honest and mistaken students would type into them."""

import re
from decimal import ROUND_DOWN, ROUND_HALF_UP
from fractions import Fraction
from textwrap import dedent

from lxml import html as lxml_html

import bayesquiz
from bayesquiz.exercises.loading.bank import bundled
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.record import load_record
from support.classes import write_quiz
from support.kinds import TEMPLATE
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


def every_exercise():
    """The bank, and a template with the kinds that the bank does not use."""
    return [*bundled(), str(TEMPLATE)]


def numbers_in(value):
    """Of a distribution, an interval or a list."""
    return list(value) if isinstance(value, tuple) else value.arguments


def letters_of(variant, blank, value):
    names = [option.value for option in variant.options[blank.name]]
    return [letter(names.index(name)) for name in value]


def nearest_plot(variant, blank):
    """The position of the one that peaks nearest to the key, among those on its side of the prior's spread."""
    key = variant.values[blank.name]
    plots = [list(map(float, re.findall(r"[-\d.]*\d", option.value))) for option in variant.options[blank.name]]
    return min(range(len(plots)), key=lambda at: abs(plots[at][0] - key.peak) + abs(plots[at][1] - key.spread))


def in_moodle(variant, blank, value, way=0):
    """What a student who has this value puts in each of a blank's boxes. `way` is one of `honest`'s."""
    kind = blank.kind.name

    def number(value):
        is_whole = kind == "exact" or (kind == "distribution" and value == int(value))
        return to_figures(value, 15) if is_whole else honest(value, "number")[way]

    if kind in ("expression", "text") or blank.name in variant.graph.open_blanks:
        key = variant.printed(blank, value if kind != "text" else "Because.")
        return [key.exact or key.decimal]
    if kind == "distribution":
        return [f"{type(value).__name__}({', '.join(value.parameters)})", *map(number, numbers_in(value))]
    if kind in ("interval", "list"):
        return list(map(number, numbers_in(value)))
    if kind in ("select", "order"):
        letters = letters_of(variant, blank, value)
        return letters if kind == "order" else [tuple(letters)]
    if kind == "sketch":
        return [nearest_plot(variant, blank)]
    options = [option.value for option in variant.options.get(blank.name, ())]
    return [options.index(value) if options else number(value)]


def slips(variant, blank):
    """Each named mistake with its value, unless it is within 3% of the key."""
    key = variant.values[blank.name]
    for mistake, rule in variant.graph.nodes[blank.name].mistakes:
        try:
            value = rule.run(variant.values)
        except UNDEFINED:
            continue
        if value != key and _is_apart(value, key, blank):
            yield mistake, value


def _is_apart(value, key, blank):
    if blank.kind.has_options or blank.kind.name in ("expression", "sketch"):
        return True
    if blank.kind.is_scalar:
        return abs(value - key) > abs(key) * Fraction(3, 100)
    pairs = zip(numbers_in(value), numbers_in(key), strict=True)
    return type(value) is type(key) and any(abs(one - other) > abs(other) * Fraction(3, 100) for one, other in pairs)


def notice(result, words):
    (found,) = [each for each in result.notices if words in each]
    return found
