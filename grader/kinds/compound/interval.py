"""`interval`: two ends, or a centre and a margin."""

from collections.abc import Iterable, Sequence

from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.formulas import Value, Vector
from bayesquiz.grader.kinds.base import Answer
from bayesquiz.grader.kinds.compound.number_list import LABELS, Estimates, is_numbers
from bayesquiz.grader.kinds.compound.several import TABLES, Rewrites, rewritten, split_items, unbracketed
from bayesquiz.grader.kinds.structured import Written
from bayesquiz.grader.typed import Unreadable, readings

_ENDS, _CENTRED = "ends", "centred"
_NOT_TWO = "An interval needs its two ends, such as (0.25, 0.75)."
_NUMBER = r"[-−]?[\d.,]*\d(?:/\d+)?(?: ?%)?"
_NAMED = r"(?: (?:bound|limit|end))?(?: is | ?[:=] ?| )"
_QUANTILE = r"[\d.,]*\d ?%(?: quantile)? ?[:=] ?"
_REWRITES: Rewrites = (
    *LABELS,
    (r"^\d\d ?% (?:cri|ci|hdi|hpd|(?:credible )?interval)(?: is)? ", ""),
    (r"^(?:≈|about|approx(?:imately|\.)?|from|between) ?", ""),
    (rf"^([(\[]?)(?:lower|low|lo|min){_NAMED}({_NUMBER})[,;]? (?:and )?(?:upper|high|hi|max){_NAMED}", "$1$2;"),
    (rf"^([(\[]?)(?:upper|high|hi|max){_NAMED}({_NUMBER})[,;]? (?:and )?(?:lower|low|lo|min){_NAMED}", "$1$2;"),
    # Each end after its quantile.
    (rf"^([(\[]?){_QUANTILE}({_NUMBER})[,;]? (?:and )?{_QUANTILE}", "$1$2;"),
    (r"^\]", "["),
    (r"\[$", "]"),
    (r" ?\+ ?- ?", "±"),
    (r" (?:to|and) |\.{2,3}|…| ?(?:<=?|≤) ?[^\d<≤ ]+ ?(?:<=?|≤) ?", ";"),
    (rf"^([(\[]?{_NUMBER})(?:-| - | ?[–—] ?)({_NUMBER}[)\]]?)$", "$1;$2"),
    # In 39 to 86%, the sign is for both.
    (r"^([(\[]?[\d.,]*\d) ?([;±]) ?([\d.,]*\d ?%[)\]]?)$", "$1%$2$3"),
)


class Interval(Estimates):
    name = "interval"
    form = "an interval: (low, high)"
    wanted = "a list of two numbers"
    scripts = ("kinds/several",)

    def written(self, text: str) -> Written:
        text = unbracketed(rewritten(text, _REWRITES))
        items = text.split("±") if "±" in text else split_items(text)
        if len(items) != 2:
            raise Unreadable(_NOT_TWO)
        numbers = [readings(item) for item in items]
        if "±" in text:
            return Written(_CENTRED, tuple(numbers))
        return Written(_ENDS, tuple(sorted(numbers, key=lambda meanings: meanings[0].value)))

    def script_tables(self) -> object:
        return {**TABLES, "rewrites": _REWRITES, "notTwo": _NOT_TWO}

    def forms(self, value: Value) -> Sequence[str]:
        return _ENDS, _CENTRED

    def items(self, value: Value, form: str) -> Sequence[Q | float] | None:
        low, high = sorted(value)
        return (low, high) if form == _ENDS else ((low + high) / 2, (high - low) / 2)

    def build(self, form: str, numbers: Sequence[Answer]) -> Value:
        first, second = (Q(number) for number in numbers)
        return Vector(sorted((first, second) if form == _ENDS else (first - second, first + second)))

    def item_names(self, value: Value) -> Sequence[str]:
        return "lower end", "upper end"

    def write(self, value: Value, numbers: Iterable[str]) -> str:
        return f"({', '.join(numbers)})"

    def takes(self, value: Value) -> bool:
        return is_numbers(value) and len(value) == 2

    def check_key(self, key: Value, options: Sequence[str]) -> None:
        if not (self.takes(key) and key[0] < key[1]):
            raise ValueError("a key of kind `interval` must be a list of two numbers, the lower first")
