"""Whether a part has the fields that its kind needs, and no others."""

from collections.abc import Collection, Iterator

from bayesquiz.exercises.loading.fields import PartSpec
from bayesquiz.exercises.loading.load_errors import LoadErrors
from bayesquiz.exercises.loading.located_yaml import Source, Where
from bayesquiz.grader.kinds import KINDS

MAX_OPTIONS = 26


def can_be_built(part: PartSpec, where: Where, source: Source, errors: LoadErrors) -> bool:
    """Reports the fields that do not suit the part's kind."""
    if not part.kind:
        return False
    kind = KINDS.get(part.kind)
    needs, allows = (kind.needs, kind.allows) if kind else (("rows", "columns"), ("heading",))
    for field, cause in _extras(part, (*allows, *(kind.setting_names if kind else ()))):
        with errors.at((*where, field)):
            raise source.error((*where, field), cause)
    faults = list(_misfits(part, needs))
    if errors.is_unread((*where, "kind")):
        # A kind that was only guessed at says nothing of what its part needs.
        return not faults
    for field, place, cause in faults:
        errors.refuse((*where, field), source.error((*where, *place), cause))
    return not any(field in needs and field != "answer" for field, _, _ in faults)


def _extras(part: PartSpec, allows: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each field that belongs to another kind, and what to say of it."""
    for field, is_given, cause in (
        ("shuffle", part.shuffle is not None, "only a part with options has this; remove it"),
        ("accept", part.accept, "only a number, a distribution, an interval or a list has this; remove it"),
        ("heading", part.heading, "only a part of kind table has this; remove it"),
        ("mistakes", part.mistakes, "mistakes belong to a number, a choice or a table's column"),
        *_settings_given(part),
    ):
        if is_given and field not in allows:
            yield field, cause


def _settings_given(part: PartSpec) -> Iterator[tuple[str, bool, str]]:
    """Each field that is a setting of some kind, whether the part has it, and what to say if it should not."""
    for field in dict.fromkeys(field for kind in KINDS.values() for field in kind.setting_names):
        owners = " or ".join(name for name, kind in KINDS.items() if field in kind.setting_names)
        yield field, bool(getattr(part, field)), f"only a part of kind {owners} has this; remove it"


def _misfits(part: PartSpec, needs: Collection[str]) -> Iterator[tuple[str, Where, str]]:
    """Each field at fault, the place in the part to name, and the cause."""
    for field in ("answer", "options", "rows", "columns"):
        items = getattr(part, field)
        if (field in needs) != bool(items):
            cause = f"needs `{field}`; add it" if field in needs else f"has no `{field}`; remove it or change the kind"
            yield field, (), f"a part of kind {part.kind} {cause}"
        elif isinstance(items, list) and len(set(items)) < len(items):
            yield field, (field,), "two of these are the same; make them differ"
        elif field == "options" and items and not 2 <= len(items) <= MAX_OPTIONS:
            yield field, (field,), f"a choice needs from 2 to {MAX_OPTIONS} options"
