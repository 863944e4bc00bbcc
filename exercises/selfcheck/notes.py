"""Reading a file of lecture notes: Markdown, perhaps with front matter, or a notebook."""

from dataclasses import dataclass
from pathlib import Path

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.loading.located_yaml import MAX_BYTES
from bayesquiz.exercises.selfcheck.lecture import nodes as n
from bayesquiz.exercises.selfcheck.lecture.front_matter import Heading, read_front_matter
from bayesquiz.exercises.selfcheck.lecture.problems import Problems
from bayesquiz.exercises.selfcheck.lecture.project import read_book_macros, withholding_setting
from bayesquiz.exercises.selfcheck.lecture.reader import Reader
from bayesquiz.exercises.selfcheck.lecture.targets import Targets
from bayesquiz.exercises.selfcheck.lecture.typing_habits import as_meant
from bayesquiz.grader.files.disk import read_text

_OTHER_LANGUAGES = {".tex": "a LaTeX document", ".rnw": "a LaTeX document", ".rst": "reStructuredText"}


@dataclass(frozen=True)
class Notes:
    """One file, as far as it could be read. Whoever publishes it must raise its `problems` first."""

    path: Path
    heading: Heading
    body: t.Nodes
    footnotes: dict[str, tuple[t.Nodes, int]]
    targets: Targets
    problems: Problems


def read_notes(path: Path) -> Notes:
    reader = Reader(Problems(path))
    heading, body = Heading(), tuple[t.Node, ...]()
    with reader.problems.errors.gathering():
        read_book_macros(path, reader.equations.macros)
    with reader.problems.errors.gathering():
        if path.suffix.lower() == ".ipynb":
            from bayesquiz.exercises.selfcheck.lecture.notebook import read_notebook

            heading, body = read_notebook(path, reader)
        else:
            heading, body = _read_markdown(path, reader)
        if not heading.withheld_by and (setting := withholding_setting(path)):
            heading.withheld_by = setting
            reader.problems.hidden(None, setting, "remove that setting")
    body = _without_title(body, heading)
    heading.title = heading.title or (t.Text(path.stem),)
    return Notes(path, heading, body, reader.footnotes, reader.targets, reader.problems)


def _read_markdown(path: Path, reader: Reader) -> tuple[Heading, t.Nodes]:
    text = as_meant(read_text(path, MAX_BYTES), path)
    is_latex = any(line.startswith("\\documentclass") for line in text.partition("```")[0].splitlines())
    if language := _OTHER_LANGUAGES.get(".tex" if is_latex else path.suffix.lower()):
        reader.problems.needs_renderer(None, f"is {language}, and notes are Markdown", "convert it with Pandoc")
        return Heading(), ()
    heading, text = read_front_matter(text, 1, reader)
    return heading, reader.markdown(text, 1)


def _without_title(body: t.Nodes, heading: Heading) -> t.Nodes:
    """A lone top heading, at the top, is the title unless front matter has another."""
    titles = [node for node in body if isinstance(node, n.Section) and node.level == 1]
    first = next((node for node in body if not isinstance(node, n.Anchor)), None)
    if len(titles) != 1 or titles[0] is not first or heading.title not in ((), titles[0].children):
        return body
    heading.title, heading.anchor = titles[0].children, titles[0].anchor
    return tuple(node for node in body if node is not first)
