"""`sketch`: a density shaped over the prior, marked on where it peaks and on whether it is narrower than the prior."""

import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.core.rounding import decimal_text, exact_decimal, magnitude
from bayesquiz.grader.formulas import Formula, FormulaError, Value
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.values import ATTRIBUTES
from bayesquiz.grader.kinds.base import Box, Habit, Key, Kind, Meaning, Option
from bayesquiz.grader.kinds.choice import letter
from bayesquiz.grader.kinds.sketch.options import BESIDE_PRIOR, described, sketches_around
from bayesquiz.grader.kinds.sketch.values import NEAR_SPREAD, SAME_WIDTH, TOO_FAR, Sketch, Width, axes_of, sketch_of
from bayesquiz.grader.kinds.stand_ins import WithStandIns
from bayesquiz.grader.typed import readings
from bayesquiz.grader.typed.reader import unreadable

ATTRIBUTES[Sketch] = {"peak", "spread"}

_WIDTHS: dict[str, Width] = {"narrower": "narrower", "wider": "wider", "as wide": "as wide", "same": "as wide"}
_WIDTHS |= {"narrow": "narrower", "wide": "wider"}
_NUMBER = r"([-−]?[.,]?\d+(?:[.,/]\d+)?(?:e[-+]?\d+| ?%)?)"
# The pages' script reads with this too.
_ENTRY = (
    rf"^(?:(?:peaks?|mode)(?: at| ?[:=])? ?)?(?:about |around |near |[~≈] ?)?{_NUMBER} ?(?:[,;] ?|and )?"
    rf"(?:(?:spread|sd) ?[:=]? ?{_NUMBER}|({'|'.join(_WIDTHS)})(?: (?:than|as) (?:the )?prior)?)\.?$"
)
_CAUSE = 'it is not a peak and a spread. Write it like "peak 0.3, spread 0.1" or "peak 0.3, narrower".'
_LONGEST = 200


class SketchKind(WithStandIns):
    name = "sketch"
    box = Box.AXES
    form = "its peak, and its spread as a standard deviation"
    setting_names = ("prior", "axis")
    shown_settings = ("prior", "axis")
    scripts = ("kinds/sketch-curves", "kinds/sketch-pad", "kinds/sketch")
    wanted = "a density with one peak"

    def with_settings(self, settings: Mapping[str, Any]) -> Kind:
        if "prior" not in settings:
            raise ValueError("a sketch needs the `prior` to draw over, such as `prior: Beta(alpha, beta)`")
        return super().with_settings(settings)

    def compile(self, source: str, compile_with: Callable[[str, Collection[str]], Formula]) -> Formula:
        answer, shown = compile_with(source, ()), []
        for field in self.shown_settings:
            try:
                shown += [compile_with(self.settings[field], ())] if field in self.settings else []
            except FormulaError as error:
                raise FormulaError(f"in its `{field}`: {error}", error.unknown) from None

        def run(values: Any) -> Sketch:
            return sketch_of(answer.run(values), axes_of(*(formula.run(values) for formula in shown)))

        return answer._replace(run=run, names=answer.names.union(*(formula.names for formula in shown)))

    def store(self, value: Value) -> object:
        return None

    def read(self, text: str, options: Sequence[Option] = ()) -> Sequence[Meaning]:
        plots = {option.text: str(option.value) for option in options}
        return [(_typed_sketch(plots.get(" ".join(text.split()), text)), None)]

    def stand_ins(self, name: str, key: Value) -> tuple[Option, ...]:
        sketches = sketches_around(key, Chance(f"{name} {entry_for(key)} {key.axes.prior}"))
        return tuple(
            Option(f"{letter(at)}) {described(sketch, sketches)}", entry_for(sketch))
            for at, sketch in enumerate(sketches)
        )

    def has_right_stand_in(self, key: Value, options: Sequence[Option]) -> bool:
        return [self.share(sketch, key) for sketch in offered(options)].count(Q(1)) == 1

    def takes(self, value: object) -> bool:
        return isinstance(value, Sketch)

    def check_key(self, key: object, options: Sequence[str]) -> None:
        assert isinstance(key, Sketch) and key.axes
        if not key.axes.low <= key.peak <= key.axes.high:
            ends = f"{exact_decimal(key.axes.low)} to {exact_decimal(key.axes.high)}"
            raise ValueError(f"it peaks outside the axis, which runs from {ends}; give the part a longer `axis`")

    def share(self, answer: Value, target: Value) -> Q:
        return Q(answer.peaks_like(target) + answer.is_as_wide_as(target), 2)

    def shows(self, answer: Value, mistake: Value, key: Value) -> bool:
        return self.share(answer, mistake) == 1 or (answer is key and self.share(mistake, key) == 1)

    def key(self, value: Value, digits: int, options: Sequence[Option] = ()) -> Key:
        peak = _on_axis(value.peak, value)
        low = _on_axis(max(value.peak - value.margin, value.axes.low), value, math.ceil)
        high = _on_axis(min(value.peak + value.margin, value.axes.high), value, math.floor)
        for_student = f"a peak at about {peak}, and {BESIDE_PRIOR[value.width]} the prior"
        return Key(entry_for(value), "", for_student, f"peak {low} to {high}; {value.width}")

    def slip(self, value: Value, chance: Chance) -> Value:
        if chance.below(2):
            return replace(value, spread=value.axes.prior_spread)
        return replace(value, peak=value.peak + value.margin * (-3, 3)[chance.below(2)])

    def simulate(self, value: Value, habit: Habit, digits: int, options: Sequence[Option], chance: Chance) -> str:
        return entry_for(replace(value, peak=value.peak + value.margin * Q(chance.below(5) - 2, 4)))

    def script_tables(self) -> object:
        shares = {"sameWidth": float(SAME_WIDTH), "nearSpread": float(NEAR_SPREAD), "tooFar": TOO_FAR}
        return {
            "entry": _ENTRY,
            "widths": _WIDTHS,
            "cause": _CAUSE,
            "longest": _LONGEST,
            "words": BESIDE_PRIOR,
        } | shares

    def for_script(self, value: Value, options: Sequence[Option]) -> object:
        numbers = {"peak": value.peak, "margin": value.margin, "spread": value.spread}
        return {name: float(number) for name, number in numbers.items()} | {"width": value.width}


def offered(options: Sequence[Option]) -> list[Sketch]:
    """What each of a course system's plots is as an answer."""
    return [_typed_sketch(str(option.value)) for option in options]


def _typed_sketch(text: str) -> Sketch:
    if len(text) > _LONGEST or not (found := re.match(_ENTRY, " ".join(text.lower().split()), re.ASCII)):
        raise unreadable(text, _CAUSE)
    numbers = [reading.value for typed in found.group(1, 2) if typed for reading in readings(typed)]
    peak, spread = numbers[0], numbers[-1] if found[2] else None
    # 1,234 has two meanings.
    if len(numbers) > (2 if found[2] else 1) or (spread is not None and spread <= 0):
        raise unreadable(text, _CAUSE)
    return Sketch(peak, spread, _WIDTHS.get(found[3]))


def entry_for(sketch: Sketch) -> str:
    """What a sheet saves for this curve."""
    assert sketch.spread
    return f"peak {_on_axis(sketch.peak, sketch)}, spread {decimal_text(sketch.spread, 3)}"


def _on_axis(place: Q, sketch: Sketch, rounding: Callable[[Q], int] = round) -> str:
    """To a hundredth of the axis, or finer."""
    assert sketch.axes
    unit = Q(10) ** (magnitude(sketch.axes.high - sketch.axes.low) - 2)
    return exact_decimal(rounding(place / unit) * unit, 40) or ""
