"""A page's exercises: each as it first appears, and packed with all its variants for the page's script."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path

import msgspec
from markupsafe import Markup

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.fields import ExerciseSpec
from bayesquiz.exercises.loading.located_yaml import Source
from bayesquiz.exercises.model.exercise import DEFAULT_DIGITS, Exercise
from bayesquiz.exercises.model.mistake_titles import mistake_title
from bayesquiz.exercises.model.quiz import load_exercise
from bayesquiz.exercises.model.titles import plain_title, typeset_title
from bayesquiz.exercises.selfcheck.checks import checks, hidden_mistakes
from bayesquiz.exercises.selfcheck.follow_through import FollowThrough
from bayesquiz.exercises.selfcheck.markup import PracticeWriter
from bayesquiz.exercises.selfcheck.packing import packed
from bayesquiz.exercises.selfcheck.practice import Withheld, any_variant, fresh_variants, opening_variant, unpinned
from bayesquiz.exercises.selfcheck.two_figures import SHORT_DIGITS
from bayesquiz.exercises.writers.messages import how_to_answer
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.formulas.shown_values import SHOWN_DIGITS
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Box, Kind
from bayesquiz.grader.notices import Notice

VARIANTS = 50


@dataclass(frozen=True)
class Panel:
    """One exercise on a self-check page."""

    number: int
    title: str
    """As plain text."""
    typeset_title: Passage
    title_html: Markup
    digits: int
    how_to_answer: str
    question: Markup
    solution: Markup
    opening: Passage
    """The first question alone, without hints."""
    variants: int
    packed: str
    """Every variant's question, solution and checks: JSON, deflated, in base 64."""
    key: str
    """Names the reader's progress. It changes when the numbers do."""
    can_be_solved: bool
    """Whether it has a blank that a page can check."""


@dataclass
class Panels:
    """Makes the exercises of one page."""

    title: str
    folder: Path
    digits: int | None
    variants: int | None
    withheld: Withheld
    notices: list[Notice] = field(default_factory=list)
    made: list[Panel] = field(default_factory=list)
    kinds: list[Kind] = field(default_factory=list)
    """Those of their blanks, whose scripts the page needs."""
    _uses: Counter[str] = field(default_factory=Counter)
    _writer: PracticeWriter = field(default_factory=PracticeWriter)

    def add(
        self,
        use: str | ExerciseSpec,
        used_at: Source,
        *,
        opens_pinned: bool,
        count: int | None,
        position: int | None = None,
    ) -> Panel | None:
        """The next exercise, or None if every variant of it is withheld."""
        use = ExerciseSpec(template=use) if isinstance(use, str) else use
        asked_digits = use.digits or self.digits or SHORT_DIGITS
        # Bands of two figures would take in wrong answers, so only the key's own rounding may be that short.
        use = msgspec.structs.replace(use, digits=max(asked_digits, DEFAULT_DIGITS))
        position = len(self.made) + 1 if position is None else position
        exercise = load_exercise(use, used_at, self.folder, position, DEFAULT_DIGITS)
        dealer = Dealer(unpinned(exercise), "practice")
        name, count = exercise.template.name, count or self.variants or VARIANTS
        self._uses[name] += 1
        variants = []
        if opens_pinned and exercise.pinned != dealer.exercise.pinned:
            variants.append(self._opening(exercise))
        chance = Chance("practice", self.title, name, str(self._uses[name]))
        variants += islice(fresh_variants(dealer, chance, self.withheld, variants[:]), count - len(variants))
        if opens_pinned and not variants:
            variants = self._one_of_few(dealer, chance)
        return self._added(exercise, variants, takes_two_figures=asked_digits == SHORT_DIGITS)

    def add_loaded(self, exercise: Exercise) -> Panel | None:
        """An exercise just as a set has it, with its own position, pins and digits."""
        chance = Chance("practice", self.title, exercise.template.name)
        variants = islice(
            fresh_variants(Dealer(exercise, "practice"), chance, self.withheld, ()), self.variants or VARIANTS
        )
        return self._added(exercise, list(variants), takes_two_figures=False)

    def _added(self, exercise: Exercise, variants: list[Variant], *, takes_two_figures: bool) -> Panel | None:
        if not variants:
            self._tell(f"{exercise.title!r} is left out: it has no numbers but those of the marked sheets.")
            return None
        self.made.append(self._panel(exercise, variants, takes_two_figures=takes_two_figures))
        self.kinds += (blank.kind for blank in exercise.scheme.blanks)
        return self.made[-1]

    def _tell(self, text: str) -> None:
        self.notices.append(Notice("variants", text))

    def stored_images(self) -> str:
        return self._writer.stored_images()

    def _opening(self, exercise: Exercise) -> Variant:
        """On the pinned numbers. Anyone can read a page's keys, so these must not be a marked sheet's."""
        variant = opening_variant(exercise)
        if self.withheld.test_for(exercise)(variant):
            dealer = Dealer(exercise, "practice")
            other = None if dealer.is_fixed else any_variant(dealer, Chance("opening"), self.withheld)
            if not other:
                cause = "a marked sheet has these numbers, and the page would give away its keys; pin others"
                raise exercise.used_at.error(("with",), cause)
            variant = other
        for label, mistake in hidden_mistakes(variant):
            self._tell(
                f"Exercise {exercise.position or repr(exercise.title)}: on its pinned numbers the mistake {mistake!r} "
                f"passes for the key of {label} when typed as a decimal; pin other numbers, or ask for more digits."
            )
        return variant

    def _one_of_few(self, dealer: Dealer, chance: Chance) -> list[Variant]:
        variant = any_variant(dealer, chance, self.withheld)
        if variant and not dealer.is_fixed:
            self._tell(
                f"{dealer.exercise.title!r} has too few numbers to reserve any for practice, so the page shows "
                "one variant, which a marked sheet could have too. Widen its draws."
            )
        return [variant] if variant else []

    def _panel(self, exercise: Exercise, variants: list[Variant], *, takes_two_figures: bool) -> Panel:
        wording, writer = exercise.wording, self._writer

        def written(variant: Variant, *, scripted: bool) -> tuple[str, str]:
            writer.model_answer, writer.is_scripted = partial(wording.model_answer, variant), scripted
            chosen = (node.blank for node in variant.graph.nodes.values() if node.condition)
            writer.examples = {blank.name: wording.key(variant, blank).for_student for blank in chosen}
            writer.open_blanks = variant.graph.open_blanks
            question = writer.write(wording.question(variant, hints=True))
            return question, writer.write(wording.solution(variant)) or _answers(variant)

        question, solution = written(variants[0], scripted=False)
        questions, solutions = zip(*(written(each, scripted=True) for each in variants), strict=True)
        writer.is_scripted = False
        follow_through = FollowThrough(exercise.graph)
        checked = [
            checks(wording, each, writer.write, takes_two_figures=takes_two_figures, follow_through=follow_through)
            for each in variants
        ]
        can_be_solved = bool(checked[0]["blanks"])
        # Like goes beside like, where deflate can see that the variants differ only in their numbers.
        data = {
            "questions": questions,
            "solutions": solutions,
            "checks": checked,
            "uses": follow_through.labels_used(),
            "canBeSolved": can_be_solved,
            "idea": plain_title(exercise.template.spec.title),
            "mistakeTitles": _mistake_titles(exercise),
        }
        name, blanks = exercise.template.name, exercise.scheme.blanks
        numbers = [[each.stored() for each in variants], self._uses[name], name]
        asks_digits = any(variants[0].answered_as(blank).is_rounded for blank in blanks)
        return Panel(
            number=exercise.position,
            title=exercise.title,
            typeset_title=(title := typeset_title(exercise.written_title)),
            title_html=Markup(writer.write(title)),
            digits=exercise.scheme.digits,
            how_to_answer=how_to_answer(exercise.scheme.digits) if asks_digits else "",
            question=Markup(question),
            solution=Markup(solution),
            opening=wording.question(variants[0]),
            variants=len(variants),
            packed=packed(data),
            key=blake2b(msgspec.json.encode([self.title, numbers]), digest_size=10).hexdigest(),
            can_be_solved=can_be_solved,
        )


def _mistake_titles(exercise: Exercise) -> dict[str, str]:
    return {
        name: mistake_title(blank, name)
        for blank in exercise.scheme.blanks
        for name in (*(mistake.name for mistake in blank.mistakes), *blank.kind.advice)
    }


def _answers(variant: Variant) -> str:
    """The keys, for a template that has no worked solution."""
    digits, items = max(variant.graph.scheme.digits, SHOWN_DIGITS), ""
    for blank in variant.graph.scheme.blanks:
        if blank.kind.box is not Box.WRITING:
            key = variant.answered_as(blank).key(
                variant.values[blank.name], digits, variant.options.get(blank.name, ())
            )
            items += str(Markup("<li>{}: {}</li>").format(blank.label, key.for_student))
    return f"<ul>{items}</ul>" if items else ""
