"""Moodle's boxes for an answer that is more than one number or one option."""

from collections.abc import Callable
from typing import NamedTuple

from bayesquiz.exercises.document.tree import Passage
from bayesquiz.exercises.formats.lms import moodle_cloze as cloze, sketch_plots
from bayesquiz.exercises.formats.lms.structured import LmsForm, key_places, lms_form
from bayesquiz.grader.keys.bands import blank_bands
from bayesquiz.grader.keys.items import item_nodes
from bayesquiz.grader.keys.scheme import Blank, Credits
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds import Compound
from bayesquiz.grader.kinds.choice import letter

NOTICES = {
    LmsForm.NUMBERS: "a box takes one number, so in {} each number has a box, and a distribution's name a menu.",
    LmsForm.PLACES: "it has no ranking, so in {} each place has a menu, and earns a share if it is right.",
    LmsForm.PLOTS: sketch_plots.NOTICE,
    LmsForm.UNMARKED: "it cannot mark {}, so a text box carries no marks there; `grade` gives them from the export.",
}


class Control(NamedTuple):
    """One of the boxes or menus that a blank becomes. They share its marks equally."""

    caption: str
    write: Callable[[int], str]
    """Its cloze, given its weight."""
    above: Passage | None = None


def controls(blank: Blank, variant: Variant, credits: Credits, feedback: cloze.Feedback) -> list[Control]:
    """Empty for a blank that Moodle asks as a sheet does."""
    match lms_form(blank, variant.graph):
        case LmsForm.NUMBERS:
            return _numbers(blank, variant, credits, feedback)
        case LmsForm.TICKS:
            letters, right = _letters(blank, variant), key_places(blank, variant)
            return [Control(blank.kind.form, lambda weight: cloze.ticks(weight, letters, right))]
        case LmsForm.PLACES:
            places = enumerate(key_places(blank, variant), 1)
            return [_menu(f"place {place}", _letters(blank, variant), letter(at)) for place, at in places]
        case LmsForm.PLOTS:
            figure, options = sketch_plots.plots(blank, variant, credits)
            return [Control("", lambda weight: cloze.choice(weight, options, feedback), figure)]
        case LmsForm.UNMARKED:
            return [Control(blank.kind.form, cloze.words)]
    return []


def _letters(blank: Blank, variant: Variant) -> list[str]:
    return [letter(at) for at in range(len(variant.options[blank.name]))]


def _menu(caption: str, texts: list[str], right: str) -> Control:
    return Control(caption, lambda weight: cloze.menu(weight, texts, right))


def _numbers(blank: Blank, variant: Variant, credits: Credits, feedback: cloze.Feedback) -> list[Control]:
    kind, key, digits = blank.kind, variant.values[blank.name], variant.graph.scheme.digits
    assert isinstance(kind, Compound)
    items = item_nodes(variant.graph.nodes[blank.name], variant.key)

    def box(at: int, caption: str) -> Control:
        def write(weight: int) -> str:
            bands = [band for band in blank_bands(items[at], variant.key, credits) if not band.fraction_only]
            return cloze.number(weight, bands, kind.item, digits, feedback)

        return Control(caption, write)

    if not (headings := kind.headings(key)):
        return [box(at, name) for at, name in enumerate(kind.item_names(key))]
    # The parameters' own names would give the menu's answer away.
    return [_menu("name", sorted(headings), headings[0]), *(box(at, f"parameter {at + 1}") for at in range(len(items)))]
