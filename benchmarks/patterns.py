"""How often the search finds a mistake that six students share, and how often it reports one that nobody made.

python benchmarks/patterns.py [CLASSES] [SEED]
"""

import gc
import random
import sys
import time
from collections import Counter
from fractions import Fraction as F
from functools import cache
from math import ceil, sqrt
from statistics import median
from types import SimpleNamespace

import msgspec
from marking import deal
from students import STUCK, Student, as_fraction, cut, misread, numbers_of, slip, to_figures

from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.marking.decided_exercise import Work
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.patterns.search import find_patterns
from bayesquiz.grader.submissions.model import Entry

CLASS, SHARING, EXERCISES = 200, 6, 5
SLIP_RATE = 0.04

# Each takes the sheet's numbers `d` and the student's earlier answers `e`. A column's also takes the row.
MISTAKES = [
    ("agree-or-disagree", "mean", lambda d, e: e.a / (e.a + e.b + 1)),
    ("agree-or-disagree", "prior_mean", lambda d, e: (d.alpha + 1) / (d.alpha + d.beta + 2)),
    ("agree-or-disagree", "more", lambda d, e: F(ceil(e.a / d.target))),
    ("beta-posterior", "a", lambda d, e: d.alpha * d.heads),
    ("beta-posterior", "b", lambda d, e: d.alpha + d.beta + d.tails),
    ("beta-prediction", "next", lambda d, e: (e.a + 1) / (e.a + e.b + 1)),
    ("beta-prediction", "streak", lambda d, e: e.next / d.run),
    ("beta-prediction", "mixed", lambda d, e: 2 * e.next * e.b / (e.a + e.b + 2)),
    ("choose-a-prior", "beta", lambda d, e: d.strength + e.alpha),
    ("credible-interval", "later_sd", lambda d, e: sqrt(d.later_a * d.later_b) / (d.later_a + d.later_b)),
    ("credible-interval", "later_lower", lambda d, e: d.later_a / (d.later_a + d.later_b) - e.later_sd / 2),
    ("credible-interval", "lower", lambda d, e: e.each_tail / e.a),
    ("dice", "posterior", lambda d, e, row: e.unnormalised[row] * e.evidence),
    ("dirichlet", "mean", lambda d, e, row: e.parameter[row] / (e.total + 1)),
    ("dirichlet", "mean", lambda d, e, row: d.counts[row] / e.total),
    ("fair-or-not", "if_fair", lambda d, e: e.orders / 2 ** (d.tosses + 1)),
    ("fair-or-not", "posterior", lambda d, e: e.factor * d.prior / (1 + e.factor)),
    ("fair-or-not", "factor", lambda d, e: e.if_fair / (e.if_fair + e.if_biased)),
    ("gamma-poisson", "mean", lambda d, e: e.a / (e.a + e.b)),
    ("gamma-poisson", "variance", lambda d, e: e.mean**2),
    ("gamma-poisson", "quiet", lambda d, e: e.b / (e.b + e.a)),
    ("gamma-poisson", "b", lambda d, e: d.rate * len(d.counts)),
    ("ghost-data", "mean_ana", lambda d, e: d.heads / (e.ghosts_ana + d.heads + d.tails)),
    ("grid-prior", "unnormalised", lambda d, e, row: d.grid[row] * e.likelihood[row]),
    ("little-data", "map", lambda d, e: e.a / (e.a + e.b - 1)),
    ("mean-and-map", "mean", lambda d, e: e.a / (e.a + e.b + 1)),
    ("mean-and-map", "mean", lambda d, e: e.a / (d.heads + d.tails)),
    ("mean-and-map", "map", lambda d, e: (e.a - 2) / (e.a + e.b - 2)),
    ("mean-and-map", "ml", lambda d, e: d.heads / (e.a + e.b)),
    ("next-toss", "after", lambda d, e: e.before**2),
    ("normal-normal", "variance", lambda d, e: 1 / e.prior_precision + 1 / e.data_precision),
    ("normal-normal", "mean", lambda d, e: e.variance * (d.prior_mean + d.sample_mean)),
    ("normal-normal", "next_variance", lambda d, e: e.variance + d.prior_variance),
    ("odds", "posterior_odds", lambda d, e: e.prior_odds / e.factor),
    ("odds", "factor", lambda d, e: d.first_chances[0] / (1 - d.first_chances[1])),
    ("odds", "final", lambda d, e: e.posterior * e.second_factor / (1 + e.posterior * e.second_factor)),
    ("posterior-spread", "variance", lambda d, e: e.a * e.b / ((e.a + e.b) * (e.a + e.b + 1))),
    ("posterior-spread", "variance", lambda d, e: e.a * e.b / ((e.a + e.b) ** 2 * (e.a + e.b - 1))),
    ("posterior-spread", "sd_more", lambda d, e: e.sd / (2 * d.factor)),
    ("screening-test", "false_alarms", lambda d, e: (10_000 - e.hits) * d.false_rate),
    ("screening-test", "posterior", lambda d, e: d.base_rate / e.evidence),
    ("screening-test", "retest", lambda d, e: e.posterior**2),
    ("three-coins", "unnormalised", lambda d, e, row: e.prior[row] + e.likelihood[row]),
    ("three-coins", "posterior", lambda d, e, row: e.prior[row] * e.evidence),
    ("three-coins", "evidence", lambda d, e: sum(e.unnormalised) / 3),
    ("three-doors", "posterior", lambda d, e, row: e.unnormalised[row] / (1 - e.evidence)),
    ("update-again", "prior", lambda d, e: d.of_a / (d.coins + d.of_a)),
    ("update-again", "second", lambda d, e: e.first * e.prior),
    ("weighted-average", "mean", lambda d, e: e.weight * e.prior_mean + e.ml),
    ("weighted-average", "weight", lambda d, e: d.alpha / (d.alpha + d.tosses)),
]
TEMPLATES = sorted({template for template, _, _ in MISTAKES})


def miscounted(chance):
    """The top or the bottom of the fraction is one or two out."""
    step, is_top = chance.choice([-2, -1, 1, 2]), chance.random() < 0.5

    def slipped(value):
        top, bottom = value.as_integer_ratio()
        return F(top + step, bottom) if is_top or bottom == 1 else F(top, bottom + step)

    return slipped


def mistyped(chance):
    def slipped(value):
        text = str(value) if value.denominator == 1 else to_figures(value)
        at = chance.choice([at for at, char in enumerate(text) if char.isdigit()][-3:])
        return F(text[:at] + chance.choice("0123456789") + text[at + 1 :])

    return slipped


def scattered(chance):
    factor = F(chance.lognormvariate(0, 0.4))
    return lambda value: F(round(value * factor)) if value.denominator == 1 else F(to_figures(value * factor))


def guessed(chance):
    return lambda value: F(chance.randint(1, 99), 100) if value <= 1 else F(chance.randint(1, ceil(2 * value)))


SLIPS = {each.__name__: [each] for each in (slip, miscounted, mistyped, scattered, guessed)}
SLIPS["mixed"] = [ways[0] for ways in SLIPS.values()]


@cache
def sheets(template, named, seed, count):
    """Each sheet's variant and numbers, and the marks of a student who makes no mistake on it."""
    if named:
        variants = deal(template, count, seed)
    else:
        variants = [variant for variant, _, _ in sheets(template, True, seed, count)]
        scheme = variants[0].graph.scheme
        blanks = tuple(msgspec.structs.replace(blank, mistakes=()) for blank in scheme.blanks)
        graph = Graph(msgspec.structs.replace(scheme, blanks=blanks))
        variants = [Variant.restored(graph, variant.stored()) for variant in variants]
    numbers = map(numbers_of, variants)
    return [(v, d, marked(v, Student().solve(template, d))) for v, d in zip(variants, numbers, strict=True)]


def marked(variant, student):
    entries = {blank.label: Entry(student.typed.get(blank.name, "")) for blank in variant.graph.scheme.blanks}
    return Work(None, variant, mark_exercise(variant, entries, Credits()), 0)


def earlier(student):
    """Their answers so far, as they go on from them, with each column as a list."""
    answers = {}
    for name, value in student.values.items():
        value = value if student.keep else F(student.typed[name])
        part, _, row = name.partition("[")
        answers[part] = [*answers.get(part, []), value] if row else value
    return SimpleNamespace(**answers)


def attempt(template, sheet, chance, ways, rate, mistake=None):
    """One student's marked work. They slip at this rate in each blank, and may hold a mistake."""
    variant, numbers, flawless = sheet
    names = [blank.name for blank in variant.graph.scheme.blanks]
    slips = {name: chance.choice(ways)(chance) for name in names if chance.random() < rate}
    misreads = not mistake and chance.random() < rate / 2
    if not (slips or misreads or mistake):
        return flawless
    student = Student(chance.choice([as_fraction, to_figures, to_figures, cut]), None, slips, chance.random() < 0.3)
    for name in names if mistake else ():
        part, _, row = name.partition("[")
        if part == mistake[1]:
            at = [int(row[:-1])] if row else []
            slips[name] = lambda _, at=at: F(mistake[2](SimpleNamespace(**numbers), earlier(student), *at))
    student.slips = slips
    try:
        return marked(variant, student.solve(template, misread(numbers, chance) if misreads else numbers))
    except STUCK:
        return flawless


def is_unexplained(work, part):
    marks = (mark for mark in work.marks if mark.blank.part == part)
    return any(mark.verdict in ("wrong", "review") and not mark.is_held for mark in marks)


def simulated_class(chance, templates, *, named, ways, rate, mistake=None, sharing=SHARING, seed="1", pool=2 * CLASS):
    """Everyone's work, and the students who hold the mistake and whose answer nothing else explains."""
    class_work, holders = [], set()
    for template in templates:
        for number, sheet in enumerate(chance.sample(sheets(template, named, seed, pool), CLASS)):
            work = None
            if mistake and mistake[0] == template and len(holders) < sharing:
                work = attempt(template, sheet, chance, ways, rate, mistake)
                if is_unexplained(work, mistake[1]):
                    holders.add(str(number))
                else:
                    work = None
            class_work.append((str(number), work or attempt(template, sheet, chance, ways, rate)))
    return class_work, holders


def is_found(patterns, mistake, holders):
    """In the right part, with all of its holders or all but one."""
    in_part = (each for each in patterns if each.blanks[0].part == mistake[1])
    return any(len(holders.intersection(each.students)) >= len(holders) - 1 for each in in_part)


def timed(class_work, seconds):
    start = time.process_time()
    patterns = find_patterns(class_work)
    seconds.append(time.process_time() - start)
    return patterns


def finding(count, seed, named, sharing, seconds):
    chance, missed, tried = random.Random(f"{seed} {named} {sharing}"), Counter(), 0
    for at in range(count):
        mistake = MISTAKES[at % len(MISTAKES)]
        templates = [mistake[0], *chance.sample([each for each in TEMPLATES if each != mistake[0]], EXERCISES - 1)]
        how = {"named": named, "ways": SLIPS["mixed"], "rate": SLIP_RATE, "seed": seed}
        class_work, holders = simulated_class(chance, templates, mistake=mistake, sharing=sharing, **how)
        # Fewer hold it if the bank names it.
        if len(holders) == sharing:
            tried += 1
            if not is_found(timed(class_work, seconds), mistake, holders):
                missed[f"{mistake[0]} {mistake[1]}"] += 1
    return tried, missed


def false_alarms(count, seed, ways):
    chance = random.Random(f"{seed} {ways}")
    for at in range(count):
        how = {"named": bool(at % 2), "ways": SLIPS[ways], "rate": chance.uniform(0.01, 0.12), "seed": seed}
        class_work, _ = simulated_class(chance, chance.sample(TEMPLATES, chance.randint(1, EXERCISES)), **how)
        if patterns := find_patterns(class_work):
            yield f"{patterns[0].blanks[0].part} = {patterns[0].formula} ({len(patterns[0].students)})"


def main(count="150", seed="1"):
    count, seconds = int(count), []
    for template in TEMPLATES:
        sheets(template, False, seed, 2 * CLASS)
    # Or the collector would go through all those sheets again and again, in the search's time.
    gc.freeze()
    print("| Class | Result | Cases |\n|---|---|---|")
    for named, sharing, classes in ((True, SHARING, count), (False, SHARING, count), (False, 10, count // 3)):
        tried, missed = finding(classes, seed, named, sharing, seconds)
        found, cases = tried - missed.total(), ", ".join(f"{name} {times}" for name, times in missed.most_common())
        title = f"{sharing} share a mistake, {'the bank' if named else 'no named mistakes'}"
        print(f"| {title} | found in {found} of {tried} ({found / tried:.1%}) | {cases} |", flush=True)
    print(f"| The search's time in those | median {median(seconds):.2f} s, at most {max(seconds):.2f} s | |")
    for ways in SLIPS:
        reports = list(false_alarms(count // 2, seed, ways))
        print(f"| Only slips: {ways} | a report in {len(reports)} of {count // 2} | {'; '.join(reports)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
