"""What must be true of every bundled template, over seeded variants."""

from decimal import ROUND_DOWN, ROUND_HALF_UP
from functools import cache

import pytest

from bayesquiz.exercises.loading.bank import BANK, bundled, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import UNDEFINED
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.kinds import Box
from support.marking import deal, mark, structured_text, to_figures, work_through

pytestmark = pytest.mark.parametrize("name", bundled())


@cache
def variants(name, digits=3):
    return deal(Exercise.alone(load_template(BANK / f"{name}.yaml"), digits=digits), 40)


def numeric(variant):
    return [node for node in variant.graph.nodes.values() if node.blank.kind.box is Box.LINE]


def structured(variant):
    return [node for node in variant.graph.nodes.values() if not node.blank.kind.is_scalar]


def not_right(marks):
    return {name: (each.typed, each.verdict) for name, each in marks.items() if each.typed and each.verdict != "right"}


def test_the_key_earns_full_marks(name):
    for variant in variants(name):
        assert not_right(mark(variant, work_through(variant))) == {}


@pytest.mark.parametrize("digits", [2, 3, 4])
@pytest.mark.parametrize("rounding", [ROUND_HALF_UP, ROUND_DOWN])
def test_rounding_or_truncating_each_step_earns_full_marks(name, digits, rounding):
    for variant in variants(name, digits):
        marks = mark(variant, work_through(variant, lambda value: to_figures(value, digits, rounding)))
        # Rounded working may tip a close choice, which then follows from it.
        assert [each for each in marks.values() if each.typed and each.points < each.blank.points] == []
        assert {marks[node.blank.name].verdict for node in numeric(variant)} <= {"right"}


@pytest.mark.parametrize("write", [None, lambda value: to_figures(value, 3)], ids=["exact", "rounded"])
def test_one_slip_costs_only_its_own_blank(name, write):
    followed = 0
    for variant in variants(name)[:15]:
        for node in numeric(variant):
            slipped, key = node.blank.name, Q(variant.values[node.blank.name])
            slip = key + 1 if node.blank.kind.name == "exact" else key * Q(87, 100) or Q(1, 50)
            try:
                typed = work_through(variant, write, {slipped: slip})
            except UNDEFINED:
                continue
            later = [each for each in numeric(variant) if each is not node]
            # A student who reaches an impossible or a certain result has had their warning.
            values = {each: Q(typed[each.blank.name]) for each in later}
            if any(
                not each.blank.kind.in_range(value) or (value in (0, 1) and value != variant.values[each.blank.name])
                for each, value in values.items()
            ):
                continue
            marks = mark(variant, typed)
            lost = [each for each in marks.values() if each.typed and each.points < each.blank.points]
            assert [each.blank.name for each in lost] in ([slipped], []), (variant.stored().values, slipped, lost)
            followed += bool(lost)
    assert followed >= 10 * len(numeric(variants(name)[0]))


def test_a_slip_in_a_formula_or_a_distribution_costs_only_its_own_blank(name):
    chance = Chance("slips")
    for variant in variants(name)[:15]:
        for blank in (node.blank for node in structured(variant)):
            slip = blank.kind.slip(variant.values[blank.name], chance)
            marks = mark(variant, work_through(variant, None, {blank.name: slip})).values()
            assert {each.blank.name for each in marks if each.points < each.blank.points} <= {blank.name}, slip


@pytest.mark.parametrize("rounded", [False, True])
def test_a_named_mistake_is_diagnosed_and_earns_only_its_credit(name, rounded):
    write = (lambda value: to_figures(value, 3)) if rounded else None
    for variant in variants(name):
        right = work_through(variant)
        told_apart = {}
        for node in variant.graph.nodes.values():
            blank = node.blank
            if not blank.kind.is_scalar:
                for mistake, rule in node.mistakes:
                    text = structured_text(blank.kind, rule.run(variant.values), write)
                    got = mark(variant, {**right, blank.name: text})[blank.name]
                    told_apart[blank.part, mistake.name] = got.verdict == "mistake" and got.points < blank.points
                continue
            wrong = {mistake: variant.key.apply(node, rule) for mistake, rule in node.mistakes}
            for mistake, span in wrong.items():
                if span is None or (blank.kind.name == "choice" and span.value == variant.values[blank.name]):
                    continue
                if blank.kind.name == "choice":
                    text = work_through(variant, None, {blank.name: span.value})[blank.name]
                else:
                    text = write(span.value) if write and blank.kind.name != "exact" else str(span.value)
                got = mark(variant, {**right, blank.name: text})[blank.name]
                # Two mistakes can give the same number, and then either or both may be named.
                alike = {other.name for other, near in wrong.items() if near and near.overlaps(span)}
                found = (
                    got.verdict == "mistake"
                    and set(got.mistakes) <= alike
                    and got.points <= mistake.credit * blank.points
                )
                # A column's mistake has to show in one of its cells.
                told_apart[blank.part, mistake.name] = told_apart.get((blank.part, mistake.name)) or found
        assert [mistake for mistake, found in told_apart.items() if not found] == [], variant.stored().values


def carried_share(pairs):
    marks = [each for variant, typed in pairs for each in mark(variant, typed).values()]
    return sum(each.points for each in marks if each.verdict == "carried") / sum(each.blank.points for each in marks)


def test_a_neighbours_answers_earn_little_by_follow_through(name):
    class_ = variants(name)
    answers = [work_through(variant) for variant in class_]
    pairs = [(variant, answers[at - shift]) for at, variant in enumerate(class_) for shift in (1, 2, 3)]
    assert carried_share(pairs) < 0.1


@pytest.mark.parametrize("number", ["0", "1", "0.5", "2", "1/3", "0.999"])
def test_one_number_everywhere_earns_little_by_follow_through(name, number):
    pairs = [(variant, dict.fromkeys(variant.graph.nodes, number)) for variant in variants(name)]
    assert carried_share(pairs) < 0.1
