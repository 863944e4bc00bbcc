"""Notebooks: one for each student, who types each answer or computes it in Python."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nbformat import NotebookNode, v4

from bayesquiz.exercises.document import tree as t
from bayesquiz.exercises.document.markers import CELL_CUT
from bayesquiz.exercises.formats.web.sheet import Frame, frame, particulars
from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.exercises.writers.markdown import MarkdownWriter, as_paragraph
from bayesquiz.grader.files.progress import tracked
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.keys.scheme import Blank
from bayesquiz.grader.kinds import Box
from bayesquiz.grader.notices import Notice
from bayesquiz.grader.record import Sheet
from bayesquiz.grader.submissions.notebooks.conventions import SETUP, SHOW, SIGNATURE, stamp

_HOW = """\
Run the next cell first. Then put each answer in place of its `...`, in one of two ways:

- **Type it**, such as `2/7` or `0.286`. Put anything that is not Python in quotes: `"28.6%"`, `"2:7"`.
- **Compute it** in Python, and run its cell so that the result shows. You may add cells. A power is `**`, not `^`.

Before you hand in this `.ipynb` file, restart, run all the cells and save it. In Colab, use File > Download."""
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class _CellWriter(MarkdownWriter):
    """Follows each part with a code cell, or a table with one for each column."""

    def __init__(self) -> None:
        super().__init__()
        self.data_sets: dict[str, t.DataSet] = {}
        """Those written since this was last cleared."""

    def data_set(self, data: t.DataSet) -> str:
        self.data_sets[data.name] = data
        return super().data_set(data)

    def part(self, node: t.Part) -> str:
        has_options = isinstance(node.answer, t.Blank) and node.answer.options is not None
        columns = defaultdict(list)
        for blank in node.blanks:
            columns[blank.part].append(blank)
        return super().part(node) + "".join(
            f"{CELL_CUT}{_cell_id(blanks)}{CELL_CUT}{_answer_code(blanks, has_options)}{CELL_CUT}"
            for blanks in columns.values()
        )


def _cell_id(blanks: Sequence[Blank]) -> str:
    """An id has at most 64 characters."""
    return "-".join(["answer", *(blank.label for blank in blanks[:10])])


def _answer_code(blanks: Sequence[Blank], has_options: bool) -> str:
    labels = ", ".join(f'"{blank.label}"' for blank in blanks)
    if has_options:
        letters = "a letter" if blanks[0].kind.is_scalar else "the letters, with commas,"
        return f'# Put {letters} between the quotes.\nanswer_{blanks[0].label} = ""\n{SHOW}({labels})'
    if blanks[0].kind.box in (Box.LONG_LINE, Box.AXES):
        return f'# Type your answer between the quotes.\nanswer_{blanks[0].label} = r""\n{SHOW}({labels})'
    if blanks[0].kind.box is Box.WRITING:
        return f'# Write on the empty line between the quotes.\nanswer_{blanks[0].label} = r"""\n\n"""'
    return "".join(f"answer_{blank.label} = ...\n" for blank in blanks) + f"{SHOW}({labels})"


def write(problem_set: ProblemSet, folder: SetFolder) -> list[Notice]:
    writer = _CellWriter()
    shared = frame(problem_set, writer)

    for sheet in tracked(problem_set.record.sheets, "Writing notebooks"):
        # Editors strip metadata and students delete cells, so the stamp is in three places.
        whose = stamp(problem_set.record.set_id, sheet.fingerprint, sheet.owner)
        cells = [*_opening(problem_set, sheet, shared, writer, whose), *_exercises(problem_set, sheet, shared, writer)]
        notebook = v4.new_notebook(cells=cells, metadata={**_METADATA, "sheet": whose})
        folder.write(folder.sheet(sheet.file, "ipynb"), v4.writes(notebook) + "\n")
    return []


def _opening(
    problem_set: ProblemSet, sheet: Sheet, shared: Frame, writer: _CellWriter, whose: str
) -> Iterator[NotebookNode]:
    name, *facts = map(writer.escape, particulars(problem_set, sheet))
    byline = " · ".join([f"<strong>{name}</strong>", *facts])
    heading = f"# {writer.escape(shared['title'])}\n\n{byline}\n\n<!-- {whose} -->\n\n"
    yield _text("title", f"{heading}{shared['instructions']!s}{shared['how_to_answer']}\n\n{_HOW}")
    yield _code("setup", f"# Run this cell first, and leave it as it is.\n# {whose}\n{SETUP}")
    if sheet.coded:
        yield _code("signature", f'# Put your student id between the quotes.\n{SIGNATURE} = ""')


def _exercises(problem_set: ProblemSet, sheet: Sheet, shared: Frame, writer: _CellWriter) -> Iterator[NotebookNode]:
    for own, variant in problem_set.variants(sheet):
        number, exercise = own.position, shared["exercises"][own.position - 1]
        writer.data_sets.clear()
        question = writer.write(own.wording.question(variant, hints=problem_set.record.quiz.hints))
        heading = f"## {number}. {writer.escape(exercise['title'])} ({exercise['worth']})\n\n"
        pieces = (heading + as_paragraph(exercise["precision"]) + question).split(CELL_CUT)
        for at in range(0, len(pieces) - 1, 3):
            text, name, code = pieces[at : at + 3]
            if text:
                yield _text(f"question-{number}-{at // 3 + 1}", text)
            if writer.data_sets and not at:
                yield _code(f"data-{number}", _data_code(writer.data_sets.values()))
            yield _code(name, code)


def _data_code(data_sets: Iterable[t.DataSet]) -> str:
    arrays: dict[str, str] = {}
    for data in data_sets:
        for column, cells in data.lists.items():
            is_taken = column in (*arrays, "np", "Fraction", SHOW, SIGNATURE) or column.startswith("answer_")
            arrays[f"{data.name}_{column}" if is_taken else column] = cells
    lines = (f"{name} = np.array({cells})" for name, cells in arrays.items())
    return "\n".join(["# Run this cell to load your data.", "import numpy as np", "", *lines])


def _text(name: str, text: str) -> NotebookNode:
    """nbformat's own `new_markdown_cell` would validate each cell, and `new_notebook` validates them all again."""
    return NotebookNode(cell_type="markdown", id=name, metadata={}, source=text.strip())


def _code(name: str, code: str) -> NotebookNode:
    return NotebookNode(cell_type="code", execution_count=None, id=name, metadata={}, outputs=[], source=code)
