"""Running `make` again after the quiz was edited: what may change in a set that students already have."""

import msgspec
from msgspec.structs import replace

from bayesquiz.exercises.draws.fairness import FairnessCheck, drawn_text
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.model.quiz import Quiz
from bayesquiz.exercises.writers.messages import counted
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.formulas.cost import Metered
from bayesquiz.grader.keys.graph import Graph
from bayesquiz.grader.keys.scheme import Scheme
from bayesquiz.grader.keys.variant import StoredVariant, Variant
from bayesquiz.grader.kinds import Key
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Record, StoredExercise, variants_of

_NEW_SET = "for new numbers, make a new set in another folder"
_CLASHING = "a named mistake is too close to the key to be told from it when rounded."
_UNANSWERABLE = "the new key is not among the options. Drop that blank, unless the old key is accepted."
_WITHOUT_PLOT = (
    "the plots that Moodle and Canvas offer for a sketch do not fit the new key. "
    "If students answered there, drop that blank, unless the old key is accepted."
)


def correct_record(
    record: Record, quiz: Quiz, seed: str, notices: list[Notice], *, keep_numbers: bool, accept_old: bool
) -> Record:
    """The record with the quiz's present settings and, if numbers are to be kept, its corrected exercises."""
    _check_same_quiz(record, quiz, seed, notices, keep_numbers=keep_numbers)
    every_sheet = (*record.sheets, *record.retired)
    exercises = []
    stored = [exercise.stored() for exercise in quiz.exercises]
    changed = list(map(changed_fields, record.exercises, stored))
    columns = [variants_of(at, every_sheet) for at in range(len(record.exercises))]
    for at, (old, new, exercise) in enumerate(zip(record.exercises, stored, quiz.exercises, strict=True)):
        accepted = old.accepted
        if changes := changed[at]:
            _check_correction(old, new, exercise, changes, keep_numbers=keep_numbers)
            columns[at] = _rekeyed(exercise, old.scheme, columns[at], notices)
            if accept_old and old.scheme != new.scheme:
                accepted += (old.scheme,)
        # A correction elsewhere in the quiz must not take away marks here.
        if keep_numbers and not accept_old and accepted and (old.scheme != new.scheme or not any(changed)):
            notices.append(Notice("correction", f"Exercise {at + 1}: its earlier keys are no longer accepted."))
            accepted = ()
        exercises.append(replace(new, accepted=accepted))
    remaining = list(map(iter, columns))
    sheets = tuple(
        replace(sheet, variants=tuple(old and next(new) for old, new in zip(sheet.variants, remaining, strict=True)))
        for sheet in every_sheet
    )
    settings, current = replace(quiz.settings, seed=record.quiz.seed), len(record.sheets)
    return replace(record, quiz=settings, exercises=tuple(exercises), sheets=sheets[:current], retired=sheets[current:])


def can_correct(record: Record, at: int, exercise: Exercise) -> bool:
    """Whether this could take the place of the record's exercise with that index, with everyone's numbers kept."""
    old, new = record.exercises[at], exercise.stored()
    try:
        _check_correction(old, new, exercise, changed_fields(old, new), keep_numbers=True)
        _rekeyed(exercise, old.scheme, variants_of(at, (*record.sheets, *record.retired)), [])
    except InputError:
        return False
    return True


def _check_same_quiz(record: Record, quiz: Quiz, seed: str, notices: list[Notice], *, keep_numbers: bool) -> None:
    was, now = record.quiz.title, quiz.settings.title
    if was != now and not keep_numbers:
        cause = f"this set is {was!r}, not {now!r}. For a new set, give `out` another folder"
        cause += "; to retitle this one, add `keep_numbers`"
        raise quiz.source.error(("title",), cause).naming("out", "keep_numbers")
    if seed and seed != record.quiz.seed:
        # The set's own seed is a secret, and messages get pasted and projected.
        cause = f"this set was drawn with another seed. To add to it, give no seed at all; {_NEW_SET}"
        raise quiz.source.error(("seed",), cause)
    if len(quiz.exercises) != len(record.exercises):
        had = counted(len(record.exercises), "exercise")
        raise quiz.source.error(("exercises",), f"this set was handed out with {had}; {_NEW_SET}")
    if quiz.alternatives != record.alternatives:
        raise quiz.source.error(("exercises",), f"`one_of` is not as it was when this set was handed out; {_NEW_SET}")
    if was != now:
        notices.append(Notice("correction", f"The set {was!r} is now called {now!r}, with every number kept."))


def changed_fields(old: StoredExercise, new: StoredExercise) -> list[str]:
    """The fields that differ, leaving out those that may change freely."""
    was, now = (
        {**exercise.use, **exercise.template, "use": exercise.use.get("parts"), "digits": exercise.scheme.digits}
        for exercise in (old, new)
    )
    fields = (was.keys() | now.keys()) - {"template", "points", "topic"}
    # Compared as JSON, in which the order of parts and columns counts.
    changed = {field for field in fields if msgspec.json.encode(was.get(field)) != msgspec.json.encode(now.get(field))}
    return sorted({"parts" if field == "use" else field for field in changed})


def _shape(scheme: Scheme) -> object:
    return (
        [(blank.label, blank.name) for blank in scheme.blanks],
        {step.name for step in scheme.steps if step.drawn},
        {step.name: set(step.options) for step in scheme.steps if step.options},
        {draw: set(stories) for draw, stories in scheme.stories.items()},
    )


def _check_correction(
    old: StoredExercise, new: StoredExercise, exercise: Exercise, changes: list[str], *, keep_numbers: bool
) -> None:
    what = f"{exercise.template.name} has changed since this set was made ({', '.join(changes)})"
    if {"with", "choices"} & set(changes) or _shape(old.scheme) != _shape(new.scheme):
        raise exercise.used_at.error(
            (), f"{what}, and no longer has the same draws, blanks and options; undo that or, {_NEW_SET}"
        )
    if not keep_numbers:
        raise exercise.used_at.error(
            (), f"{what}. To take the correction and keep everyone's numbers, add `keep_numbers`; {_NEW_SET}"
        ).naming("keep_numbers")


def _check_options(exercise: Exercise, variant: Variant) -> None:
    """Answers are read by the options' texts as first handed out."""
    for name, options in variant.options.items():
        texts = (
            exercise.wording.option_texts(variant, name) if exercise.graph.nodes[name].blank.kind.has_options else {}
        )
        handed_out = {option.text: option.value for option in options}
        if any(handed_out.get(text, option) != option for option, text in texts.items()):
            cause = "one option now has the text that another was handed out with; undo that, and change `answer`"
            raise exercise.template.source.error(("parts", name, "options"), cause)


def _keys_changed(old_graph: Graph, stored: StoredVariant, new: Variant) -> bool:
    """The record holds no key for a formula or a sketch, so those are worked out again from the old scheme."""
    if stored.keys != new.stored().keys:
        return True
    old = Variant.restored(old_graph, stored)
    unstored = (name for name, key in stored.keys.items() if key is None)
    return any(_key_in_words(old, name) != _key_in_words(new, name) for name in unstored)


def _key_in_words(variant: Variant, name: str) -> Key:
    return variant.printed(variant.graph.nodes[name].blank, variant.values[name])


def _rekeyed(
    exercise: Exercise, old: Scheme, variants: list[StoredVariant], notices: list[Notice]
) -> list[StoredVariant]:
    """The same drawn values and options, with keys from the corrected formulas."""
    fairness = FairnessCheck(exercise)
    rekeyed, old_graph = [], Graph(old)
    changed = clashing = unanswerable = without_plot = 0
    for stored in variants:
        variant = Variant.drawn(exercise.graph, stored)
        with Metered():
            rejection = fairness.undefined_key(variant) or fairness.undefined_value(variant)
        if rejection:
            cause = (
                f"{rejection.cause} for {drawn_text(exercise, variant.values)}, which a student has; mend the formula"
            )
            raise exercise.template.source.error(exercise.place(rejection.step), cause)
        _check_options(exercise, variant)
        clashing += any(fairness.clashes(variant))
        unanswerable += not variant.can_be_answered()
        without_plot += not variant.has_right_stand_ins()
        changed += _keys_changed(old_graph, stored, variant)
        rekeyed.append(variant.stored())
    for _, words in exercise.wording.pieces if variants else ():
        words(variant)
    texts = [f"corrected, with every number kept. Keys changed on {counted(changed, 'sheet')}."]
    for sheets, trouble in (clashing, _CLASHING), (unanswerable, _UNANSWERABLE), (without_plot, _WITHOUT_PLOT):
        if sheets:
            texts.append(f"on {counted(sheets, 'sheet')}, {trouble}")
    notices += (Notice("correction", f"Exercise {exercise.position}: {text}") for text in texts)
    return rekeyed
