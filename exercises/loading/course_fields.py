"""The fields of a course file."""

from typing import Literal

from msgspec import field

from bayesquiz.exercises.loading.fields import Digits, LateSpec, Spec


class CountedSetSpec(Spec, frozen=True):
    """A set in a group, with how it counts."""

    set: str
    """The set's folder, from the course's."""
    completion: str = ""
    """Attempting this share of its blanks earns full credit, whether the answers are right or wrong."""


class GroupSpec(Spec, frozen=True):
    """Sets that count equally, and together make up a share of the total."""

    weight: str
    """The group's share of the total, such as `40%`."""
    sets: list[str | CountedSetSpec] | str = field(default_factory=list)
    """A folder each, or a set's fields."""
    drop: int = 0
    """How many of each student's lowest sets are left out."""
    completion: str = ""
    """As for a set, for all that give none of their own."""


class FollowupSpec(Spec, frozen=True):
    """What a set that `followup` made is worth."""

    wins_back: str
    """The share of the marks lost on an exercise that a perfect follow-up of it restores."""


class SharedSettings(Spec, frozen=True, kw_only=True):
    """What a quiz beside the course file takes from it, unless it gives its own. Each means what it does in a quiz."""

    roster: str = ""
    timezone: str = ""
    late: LateSpec | None = None
    digits: Digits | None = None
    instructions: str = ""
    carried: str = "1"
    coarse: str = "1/2"
    hints: bool = False
    paper: Literal["a4", "letter"] = "a4"
    room: Literal["less", "normal", "more"] = "normal"


class CourseSpec(SharedSettings, frozen=True, kw_only=True):
    """A term's sets, and how they make a total."""

    title: str
    """The heading of the term's report and pages, and of its column in gradebooks."""
    groups: dict[str, GroupSpec] = field(default_factory=dict)
    """By name."""
    followups: dict[str, FollowupSpec] = field(default_factory=dict)
    """By folder."""
