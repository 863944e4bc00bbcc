"""The page's verdict on a lone blank against the grader's, in Chromium."""

import json
import random
from collections import Counter
from fractions import Fraction

import msgspec

from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import BANK, bundled, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.selfcheck.checks import checks
from bayesquiz.exercises.writers.html import HtmlWriter
from bayesquiz.exercises.writers.layouts import number_tables, scripts
from bayesquiz.grader.keys.bands import blank_bands
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.kinds.choice import lettered
from bayesquiz.grader.marking.entries import judge
from bayesquiz.grader.submissions.model import Entry
from support.typed_inputs import typed_inputs

JUDGE_ALL = """(json) => {
    const [held, cases] = JSON.parse(json);
    return JSON.stringify(cases.map(([at, label, kind, entry]) => {
        const {verdict, mistake} = judge(reader, held[at].blanks[label], kind, entry);
        return [verdict, held[at].feedback[mistake] ?? ""];
    }));
}"""


def exercises():
    for at, name in enumerate(bundled()):
        yield Exercise.alone(load_template(BANK / f"{name}.yaml"), digits=3 + at % 2)
    template = load_template(BANK / "mean-and-map.yaml")
    yield Exercise.alone(template, digits=2)
    yield Exercise.alone(template, choices=["mean", "a"])
    # No fair draw: some mistakes count only as fractions. And keys near a thousand, for both readings of 1,234.
    for alpha, beta in ((200, 200), (1224, 990)):
        pinned = {"form": "counts", "alpha": str(alpha), "beta": str(beta), "heads": "10", "tails": "12"}
        yield Exercise.alone(template, pinned=pinned)


def near_the_edges(bands, rng):
    for band in bands:
        for edge in {band.value, band.low, band.high} - {None}:
            yield from (str(edge + step * Fraction(1, 10**25)) for step in (-1, 0, 1))
            value = float(edge)
            yield from (f"{value:.2g}", f"{value:.{rng.randint(1, 5)}g}", f"{value:.3f}".replace(".", ","))
            yield rng.choice([f"{value:.1%}", f"{value:,.0f}", f"{edge.numerator}:{edge.denominator}", f"{value:.12f}"])


def test_the_page_and_the_grader_agree_on_every_entry(page):
    rng, write = random.Random(3), HtmlWriter().write
    held, blanks, cases = [], [], []
    for exercise in exercises():
        variant = Dealer(exercise, "test").sample
        held.append(checks(exercise.wording, variant, write))
        for name, node in variant.graph.nodes.items():
            place = (len(held) - 1, exercise, variant, node)
            # A sketch's options are only for course systems.
            if node.blank.kind.name != "sketch" and (options := variant.options.get(name)):
                cases += [(place, entry) for entry in ["", *(lettered(*each) for each in enumerate(options))]]
            elif node.blank.kind.is_scalar and node.blank.kind.name != "text":
                blanks.append(place)
                cases += [(place, entry) for entry in near_the_edges(blank_bands(node, variant.key, Credits()), rng)]
    cases += [(rng.choice(blanks), entry) for entry in typed_inputs(12_000, seed=3)]

    expected = []
    for (_, exercise, variant, node), entry in cases:
        mark, _ = judge(node, variant, Entry(entry), Credits())
        said = exercise.wording.explanation(variant, node.blank, mark.mistakes)
        expected.append([mark.verdict, write(said) if said else ""])

    page.set_content(
        f"<script>{scripts('numbers', 'practice/verdicts')}const reader = numberReader({number_tables()})</script>"
    )
    sent = [[at, node.blank.label, node.blank.kind.name, entry] for (at, _, _, node), entry in cases]
    got = json.loads(page.evaluate(JUDGE_ALL, json.dumps([msgspec.to_builtins(held, enc_hook=str), sent])))
    assert [each for each in zip(sent, got, expected, strict=True) if each[1] != each[2]] == []
    assert len(cases) >= 20_000
    verdicts = Counter(verdict for verdict, _ in expected)
    assert min(verdicts[each] for each in ("right", "mistake", "coarse", "wrong", "review", "blank")) >= 30
