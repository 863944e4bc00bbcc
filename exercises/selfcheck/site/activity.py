"""The page that a course system opens. It shows the site in a frame, and keeps one session while pages come and go."""

from base64 import urlsafe_b64encode
from hashlib import blake2b
from pathlib import Path

from bayesquiz.exercises.selfcheck.site.building import INDEX, Site
from bayesquiz.exercises.writers.layouts import layout
from bayesquiz.grader.errors import InputError

MAX_EXERCISES = 400
"""At six characters each, what the score rests on always fits in SCORM 1.2's suspend data."""
_FOLDER = "pages"


def activity(site: Site, source: Path) -> tuple[str, dict[str, bytes]]:
    """That page, and the files beside it."""
    panels = [panel for draft in site.drafts.values() for panel in draft.panels.made if panel.can_be_solved]
    if not panels:
        raise InputError("has no exercise that a page can check, so there would be no score; add one", source)
    if len(panels) > MAX_EXERCISES:
        raise InputError(f"has more than {MAX_EXERCISES} exercises; make a package of each part", source)
    names = _short_names([panel.key for panel in panels])
    exercises = {panel.key: {"name": names[panel.key], "variants": panel.variants} for panel in panels}
    html = layout("practice-activity.html").render(title=site.title, start=f"{_FOLDER}/{INDEX}", exercises=exercises)
    return html, {f"{_FOLDER}/{name}": content for name, content in site.files(in_course=True).items()}


def _short_names(keys: list[str]) -> dict[str, str]:
    """Four characters for each. They follow from the key, so that progress outlives the adding of an exercise."""
    names: dict[str, str] = {}
    for key in keys:
        name = key
        while name == key or name in names.values():
            name = urlsafe_b64encode(blake2b(name.encode(), digest_size=3).digest()).decode()
        names[key] = name
    return names
