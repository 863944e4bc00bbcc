"""Keys that a student could get without doing the work."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bayesquiz.exercises.audit.findings import Finding, finding, percent
from bayesquiz.exercises.audit.survey import Draw, Survey, grouped, share
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import roundings
from bayesquiz.grader.formulas.shown_values import as_text, show_value
from bayesquiz.grader.keys.graph import Node
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box

MOST = 0.55
"""A little over half, so that sampling does not condemn a key that takes two values equally often."""
MOST_FOR_A_CHOICE = 0.7
RANK_MARGIN = 0.25
"""How far the best rule of thumb, such as "take the largest", may beat a blind guess."""
_STUDENTS = 120


def guessable(survey: Survey) -> Iterator[Finding]:
    """A column counts as a whole: one fair coin among three gives little away."""
    if not survey.exercise.graph.draws:
        return
    for name, cells in survey.parts.items():
        blank = cells[0].blank
        # An example is no key to guess.
        if not blank.points or blank.name in survey.exercise.graph.open_blanks:
            continue
        if blank.kind.box is Box.OPTIONS:
            yield from _option(survey, name)
        elif not _is_about_a_concept(survey, cells[0]):
            yield from _number(survey, cells)


def _is_about_a_concept(survey: Survey, node: Node) -> bool:
    """It is a general formula, or the same options are right for everyone but not under the same letters."""
    kind = node.blank.kind
    is_shuffled = kind.has_options and survey.exercise.shuffles(node.blank.name)
    return not node.key.names and (is_shuffled or "variables" in kind.settings)


def _number(survey: Survey, cells: list[Node]) -> Iterator[Finding]:
    names, digits = [cell.blank.name for cell in cells], survey.exercise.scheme.digits

    def written(draw: Draw) -> tuple[Q, ...]:
        spans = map(draw.variant.key.span, names)
        return tuple(span.number if span.low == span.high else roundings(span.number, digits)[0] for span in spans)

    guess = grouped(survey.kept, written)[0][0]
    right = [
        draw
        for draw in survey.kept
        if all(draw.variant.key.span(name).holds(value) for name, value in zip(names, guess, strict=True))
    ]
    if (often := share(right, survey.kept)) > MOST:
        blank, variant = cells[0].blank, right[0].variant
        guessed = as_text(show_value(guess)) if blank.kind.is_scalar else variant.printed(blank, guess[0]).for_student
        cause = f"{guessed} is right in {percent(often)} of variants; vary the draws, or give it 0 points"
        yield finding("guessable", survey.exercise, names[0], cause, right[0].variant)


def _option(survey: Survey, name: str) -> Iterator[Finding]:
    exercise = survey.exercise
    is_fixed = not exercise.graph.formulas[name].names
    if not exercise.shuffles(name):
        option, right = grouped(survey.kept, lambda draw: str(draw.variant.values[name]))[0]
        remedy = "set `shuffle: true`" if is_fixed else "balance the draws"
    elif is_fixed:
        return
    else:
        option, right = grouped(
            survey.kept, lambda draw: exercise.wording.option_texts(draw.variant, name)[draw.variant.values[name]]
        )[0]
        remedy = "balance the draws, or if the question is about a concept, write its option's name as the answer"
    if (often := share(right, survey.kept)) > MOST_FOR_A_CHOICE:
        cause = f"the option {option!r} is right in {percent(often)} of variants; {remedy}"
        yield finding("guessable", exercise, name, cause, right[0].variant)


def predictable_ranks(dealer: Dealer) -> Iterator[Finding]:
    """For the numeric parts that a quiz offers as choices. Dealing evens the ranks out, so this deals a class."""
    exercise = dealer.exercise
    ranks: dict[str, dict[int, list[Variant]]] = {name: defaultdict(list) for name in sorted(exercise.choices)}
    blind: Counter[str] = Counter()
    for student in range(_STUDENTS if ranks else 0):
        variant = dealer.deal(str(student))
        dealer.taken.clear()
        for name, by_rank in ranks.items():
            key, options = variant.key.span(name).number, variant.options[name]
            by_rank[sum(Q(option.value) < key for option in options)].append(variant)
            blind[name] += len(options)
    for name, by_rank in ranks.items():
        rank, variants = max(by_rank.items(), key=lambda pair: len(pair[1]))
        if (often := len(variants) / _STUDENTS) > _STUDENTS / blind[name] + RANK_MARGIN:
            cause = (
                f"as a choice, the key is number {rank + 1} from the smallest on {percent(often)} of sheets; "
                "add mistakes on both sides of it, or take it out of `choices`"
            )
            yield finding("guessable", exercise, name, cause, variants[0])
