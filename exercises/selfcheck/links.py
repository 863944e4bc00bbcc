"""Where the links and cross-references of one page lead."""

import re
from urllib.parse import unquote

from bayesquiz.exercises.selfcheck.lecture.targets import Target
from bayesquiz.exercises.selfcheck.notes import Notes
from bayesquiz.grader.errors import nearest


class Links:
    """For a page that stands alone, whose author knows what will lie beside it."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes

    def labelled(self, label: str) -> tuple[str, Target] | None:
        """The address of what has this label, and its words."""
        # Bookdown refers to the theorem `bayes` as `thm:bayes`.
        labels = self.notes.targets.by_label
        target = labels.get(label) or labels.get(re.sub("^[a-z]{3}:", "", label))
        return (f"#{target.anchor}", target) if target else None

    def target(self, label: str, line: int) -> tuple[str, Target]:
        """For a cross-reference, which has no words without it."""
        if found := self.labelled(label):
            return found
        near = nearest(label, self.notes.targets.by_label)
        remedy = f"did you mean {near!r}? If" if near else "if"
        remedy += " it is in another file, build their whole folder"
        self.notes.problems.add(line, f"nothing has the label {label!r}; {remedy}")
        return "", Target("", "0", "")

    def address(self, url: str, line: int) -> tuple[str, str]:
        """A link's address, or nothing if it leads nowhere; and words for it, in case it has none."""
        label = unquote(url).removeprefix("#")
        if found := self.labelled(label):
            return found[0], found[1].name
        if not url.startswith("#"):
            return self.outside(url, line)
        if (anchor := self.notes.targets.anchor_of(label)) or not label or label.startswith("Exercise-"):
            return f"#{anchor or label}", label
        return self.broken(url, line, "no heading or label has that name")

    def outside(self, url: str, line: int) -> tuple[str, str]:
        return url, url

    def broken(self, url: str, line: int, why: str) -> tuple[str, str]:
        self.notes.problems.remark(line, f"the link to {unquote(url)} is shown as plain words, since {why}.")
        return "", unquote(url)

    def image(self, source: str) -> str:
        """Its path from the page's own file."""
        return source
