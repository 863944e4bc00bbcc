"""How simulated students fare under the marking rules, over the whole bank.

python benchmarks/marking.py [VARIANTS] [SEED] [--only TEMPLATE ...]
"""

import argparse
import random
from collections import Counter, defaultdict
from fractions import Fraction as F

from solvers import SOLVERS
from students import STUCK, Student, as_fraction, cut, misread, numbers_of, slip, to_figures, to_places

from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import BANK, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.marking.one_exercise import mark_exercise
from bayesquiz.grader.submissions.model import Entry

REALISTIC_CLASS = 200


def deal(template, count, seed):
    dealer = Dealer(Exercise.alone(load_template(BANK / f"{template}.yaml")), "simulated", seed)
    return [dealer.deal(str(number)) for number in range(count)]


def marks_of(variant, student, empty=()):
    """By blank's name, without the written answers."""
    typed = {name: text for name, text in student.typed.items() if name not in empty}
    for name, option in student.choices.items():
        typed[name] = "ABCDEF"[[each.value for each in variant.options[name]].index(option)]
    entries = {blank.label: Entry(typed.get(blank.name, "")) for blank in variant.graph.scheme.blanks}
    marks = mark_exercise(variant, entries, Credits())
    return {mark.blank.name: mark for mark in marks if mark.blank.name in student.typed | student.choices}


def lost(marks):
    return [name for name, mark in marks.items() if mark.points < mark.blank.points]


def review_rows(marks):
    waiting = [mark for mark in marks.values() if mark.verdict == "review"]
    return sum(not mark.is_held for mark in waiting) + any(mark.is_held for mark in waiting)


def is_possible(variant, student):
    """Whoever reaches a probability outside 0 to 1, or a negative count, sees that something is wrong."""
    kinds = {blank.name: blank.kind for blank in variant.graph.scheme.blanks}
    return all(
        kinds[name].in_range(value) and (value >= 0 or variant.values[name] < 0)
        for name, value in student.values.items()
    )


def careful(template, variant, chance):
    """Students who make no mistake. Each result is so many bad cases, of so many."""
    numbers = numbers_of(variant)
    for row, student in (
        ("rounds every blank", Student(to_figures)),
        ("rounds every blank", Student(cut)),
        ("rounds every blank", Student(to_figures, keep=True)),
        ("rounds unasked steps", Student(to_figures, to_figures)),
        ("rounds unasked steps", Student(cut, cut)),
        ("rounds some steps", Student(to_figures, lambda value: chance.choice([to_figures, as_fraction])(value))),
    ):
        yield row, bool(lost(marks_of(variant, student.solve(template, numbers)))), 1
    for keep in (True, False):
        student = Student(to_places, keep=keep)
        try:
            marks = marks_of(variant, student.solve(template, numbers))
        except STUCK:
            continue
        too_small = any(0 < abs(value) < F(95, 10_000) for items in student.items.values() for value in items)
        yield "three decimal places", bool(lost(marks)) and not too_small, 1


def careless(template, variant, chance):
    numbers = numbers_of(variant)
    right = Student().solve(template, numbers)
    if len(right.typed) < 2:
        return
    for _ in range(20):
        try:
            student = Student(chance.choice([to_figures, as_fraction])).solve(template, misread(numbers, chance))
        except STUCK:
            continue
        if is_possible(variant, student) and lost(marks := marks_of(variant, student)):
            yield "misreads: review", bool(review_rows(marks)), 1
            yield "misreads: loses more than one blank", len(lost(marks)) > 1, 1
            break
    for _ in range(20):
        slips = {name: slip(chance) for name in chance.sample(list(right.typed), 2)}
        try:
            student = Student(chance.choice([to_figures, as_fraction]), slips=slips).solve(template, numbers)
        except STUCK:
            continue
        if is_possible(variant, student):
            yield "two slips: review", bool(review_rows(marks_of(variant, student))), 1
            break


def two_per_cent_off(template, variant, chance):
    """Credited, though no rounding or cutting of the solver's steps comes within a unit of the last figure."""
    numbers = numbers_of(variant)
    right = Student().solve(template, numbers)
    ways = [
        right,
        *(Student(each, steps).solve(template, numbers) for each in (to_figures, cut) for steps in (None, each)),
    ]
    for name, key in right.values.items():
        if name not in right.counts | right.estimates and key:
            off = F(to_figures(key * chance.choice([F(98, 100), F(102, 100)])))
            student = Student(slips={name: lambda _, off=off: off})
            student.typed = right.typed | {name: to_figures(off)}
            reachable = any(abs(off - way.values[name]) < abs(way.values[name]) / 100 for way in ways) or off == F(
                to_places(key)
            )
            yield "2% off", marks_of(variant, student)[name].verdict == "right" and not reachable, 1


def invented_lists(template, seed):
    """Each is worked from a sheet that nobody has, or from made-up starts, and some leave their starts empty."""
    chance = random.Random(seed)
    for number, variant in enumerate(deal(template, 6, f"{seed} invented")):
        numbers = numbers_of(variant)
        names = list(Student().solve(template, numbers).typed)
        starts = [name for name in names if not variant.graph.nodes[name].key.inputs]
        made_up = {name: (slip(chance), slip(chance)) for name in starts if number % 3}
        slips = {name: lambda value, both=both: both[0](both[1](value)) for name, both in made_up.items()}
        try:
            yield Student(to_figures, slips=slips).solve(template, numbers), starts if number % 3 == 2 else ()
        except STUCK:
            continue


def coinciding(numbers, keys):
    return F(sum(to_figures(one) == to_figures(other) for one, other in zip(numbers, keys, strict=True)), len(keys))


def dishonest(template, variant, neighbour, invented):
    """Points earned on numbers, apart from those of entries that happen to be the key, of all the points."""
    worth = sum(blank.points for blank in variant.graph.scheme.blanks)
    keys = Student().solve(template, numbers_of(variant)).items
    copied = Student(to_figures).solve(template, numbers_of(neighbour)), ()
    for row, (student, empty) in (("neighbour", copied), *(("invented", each) for each in invented)):
        marks = {name: mark for name, mark in marks_of(variant, student, empty).items() if name in keys}
        unearned = [
            max(0, mark.points - mark.blank.points * coinciding(student.items[name], keys[name]))
            for name, mark in marks.items()
        ]
        yield row, sum(unearned), worth
        yield f"{row}, with coincidences", sum(mark.points for mark in marks.values()), worth


def realistic(template, variant, chance):
    """The review rows of a student of mixed skill, who may round, misread, slip and leave blanks."""
    numbers = numbers_of(variant)
    names, fault = list(Student().solve(template, numbers).typed), chance.uniform(0, 0.25)
    write = chance.choice([as_fraction, as_fraction, to_figures, to_figures, cut, to_places])
    slips = {name: slip(chance) for name in names if chance.random() < fault * 0.6}
    empty = [name for name in names if chance.random() < fault * 0.2]
    try:
        numbers = misread(numbers, chance) if chance.random() < fault / 2 else numbers
        student = Student(write, chance.choice([None, to_figures]), slips).solve(template, numbers)
    except STUCK:
        return 0
    return review_rows(marks_of(variant, student, empty))


def measure(count, seed="1", templates=SOLVERS):
    """For each kind of student and each template, the share of bad cases."""
    shares = defaultdict(dict)
    for template in templates:
        chance, bad, cases = random.Random(f"{seed} {template}"), Counter(), Counter()
        variants, invented = deal(template, count, seed), list(invented_lists(template, seed))
        for at, variant in enumerate(variants):
            honest = (
                each for kind in (careful, careless, two_per_cent_off) for each in kind(template, variant, chance)
            )
            for row, some, of in (*honest, *dishonest(template, variant, variants[at - 1], invented)):
                bad[row] += some
                cases[row] += of
        for row, total in cases.items():
            shares[row][template] = float(bad[row] / total)
    return shares


def class_review_rows(templates, seed="1"):
    chance = random.Random(seed)
    return sum(realistic(name, variant, chance) for name in templates for variant in deal(name, REALISTIC_CLASS, seed))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", nargs="?", type=int, default=300, metavar="VARIANTS")
    parser.add_argument("seed", nargs="?", default="1", metavar="SEED")
    parser.add_argument("--only", nargs="+", choices=SOLVERS, metavar="TEMPLATE", help="and leave out the classes")
    asked = parser.parse_args()
    print_shares(measure(asked.count, asked.seed, asked.only or SOLVERS))
    if not asked.only:
        print_classes(asked.seed)


def print_shares(by_student):
    print("| Student | Over the templates | Worst templates |\n|---|---|---|")
    for row, shares in by_student.items():
        worst = ", ".join(f"{name} {share:.1%}" for name, share in Counter(shares).most_common(4) if share)
        print(f"| {row} | {sum(shares.values()) / len(shares):.2%} | {worst} |")


def print_classes(seed):
    chance = random.Random(seed)
    five = ["beta-posterior", "mean-and-map", "three-coins", "update-again", "ghost-data"]
    for templates in [five, *(chance.sample(list(SOLVERS), 5) for _ in range(4))]:
        print(
            f"{class_review_rows(templates, seed)} review rows for {REALISTIC_CLASS} students: {', '.join(templates)}"
        )


if __name__ == "__main__":
    main()
