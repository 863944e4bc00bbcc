"""The YAML at the top of a file of notes, where other tools keep their own settings too."""

import re
from dataclasses import dataclass, field

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.loading.fields import Digits, Spec
from bayesquiz.exercises.loading.located_yaml import parse_yaml
from bayesquiz.exercises.loading.validation import validate
from bayesquiz.exercises.selfcheck.block_settings import Variants
from bayesquiz.exercises.selfcheck.lecture import hidden
from bayesquiz.exercises.selfcheck.lecture.project import define_listed
from bayesquiz.exercises.selfcheck.lecture.reader import Reader

FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?P<yaml>(?:(?:#.*|[ \t]*)\n)*[\w-]+:(?:.*\n)+?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
_DATE_OF_RENDERING = re.compile(r"today|now|last-modified|\\today|.*`r .*")


class FrontMatter(Spec, frozen=True):
    title: str = ""
    subtitle: str = ""
    date: str = ""
    digits: Digits | None = None
    variants: Variants | None = None


@dataclass
class Heading:
    """What front matter gives the top of a page."""

    front: FrontMatter = field(default_factory=FrontMatter)
    title: t.Nodes = ()
    subtitle: t.Nodes = ()
    byline: list[t.Nodes] = field(default_factory=list)
    anchor: str = ""
    """Of the heading that became the title."""
    withheld_by: str = ""
    """The field, if there is one, which marks the whole file as a draft or as not for readers."""
    is_public: bool = False
    """It has `publish: true`, which outweighs its file's name."""


def read_front_matter(text: str, line: int, reader: Reader) -> tuple[Heading, str]:
    """Also gives the text with empty lines in place of its front matter."""
    heading = Heading()
    if not (found := FRONT_MATTER.match(text)):
        return heading, text
    problems = reader.problems
    with problems.errors.gathering():
        data, source = parse_yaml(found["yaml"], problems.path, first_line=line + text.count("\n", 0, found.start(1)))
        fields = dict(data)
        if name := hidden.withholding_field(fields):
            heading.withheld_by = f"{name}: {fields[name]}"
            problems.hidden(source.lines[name,], heading.withheld_by, "remove that field")
        heading.is_public = hidden.is_marked_public(fields)
        reader.has_substitutions = "substitutions" in found["yaml"]
        reader.has_bibliography = "bibliography" in fields
        _read_macros(fields, reader)
        known = {name: value for name, value in fields.items() if name in FrontMatter.__struct_fields__ and value}
        front = heading.front = validate(known, FrontMatter, source)

        def words(name: str, written: str) -> t.Nodes:
            return reader.markdown(written.strip(), source.lines.get((name,), line), inline=True)

        heading.title, heading.subtitle = words("title", front.title), words("subtitle", front.subtitle)
        heading.byline = [words(name, each) for name in ("author", "authors") for each in _names(fields.get(name))]
        if front.date and not _DATE_OF_RENDERING.fullmatch(front.date):
            heading.byline.append(words("date", front.date))
    return heading, "\n" * found[0].count("\n") + text[found.end() :]


def _names(authors: object) -> list[str]:
    """An author is a name, or fields of which one is the name, whole or in parts."""
    if isinstance(authors, list):
        return [name for author in authors for name in _names(author)]
    if isinstance(authors, dict):
        parts = [name for part in ("literal", "given", "family") for name in _names(authors.get(part))]
        return _names(authors.get("name") or " ".join(parts))
    return [str(authors)] if authors else []


def _read_macros(fields: dict[str, object], reader: Reader) -> None:
    """Pandoc's are in `header-includes`, and MyST's in `math`."""
    macros, included = reader.equations.macros, fields.get("header-includes", [])
    for each in included if isinstance(included, list) else [included]:
        macros.read(str(each))
    define_listed(fields.get("math"), macros)
