"""Joining the editor's rows into alternatives, of which each student gets one, and parting them again."""

from bayesquiz.app.quiz.form import Row
from bayesquiz.app.quiz_files import Fields


def joined(rows: list[Row], points: str) -> Row:
    """Alternatives must be worth the same, so the group has the `points` and its members have none."""
    members = [each.written() for row in rows for each in parted(row)]
    return Row.of({"one_of": [_without_points(each) for each in members], "points": points})


def parted(row: Row) -> list[Row]:
    """Each alternative takes what was set for the whole group."""
    group = row.written()
    if isinstance(group, str) or not group.get("one_of"):
        return [Row.of(group)]
    shared = {name: value for name, value in group.items() if name != "one_of"}
    members = ({"template": each} if isinstance(each, str) else each for each in group["one_of"])
    return [Row.of(each | {name: value for name, value in shared.items() if name not in each}) for each in members]


def _without_points(entry: str | Fields) -> str | Fields:
    if isinstance(entry, str):
        return entry
    kept = {name: value for name, value in entry.items() if name != "points"}
    return str(kept["template"]) if list(kept) == ["template"] else kept
