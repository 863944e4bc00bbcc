"""A deadline of their own, for students who get a sheet after the set's has passed."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from flask import request

from bayesquiz.app.forms import as_time
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.tables.times import read_time

_USUAL_TIME = timedelta(days=7)


class NewDeadline(NamedTuple):
    """For a box called `until`."""

    suggested: str
    earliest: str

    @classmethod
    def from_now(cls, zone: tzinfo) -> "NewDeadline":
        now = datetime.now(UTC).astimezone(zone)
        return cls(f"{now + _USUAL_TIME:%Y-%m-%d}T23:59", f"{now:%Y-%m-%dT%H:%M}")


def posted_deadline(zone: tzinfo, refusal: str) -> datetime:
    with suppress(InputError):
        until = read_time(as_time(request.form.get("until", "")), zone=zone)
        if until > datetime.now(UTC):
            return until
    raise InputError(refusal)
