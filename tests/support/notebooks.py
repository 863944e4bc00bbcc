"""Working in a notebook as a student would."""

import re

import nbformat


def opened(folder, student):
    return nbformat.read(folder / "handout" / f"{student}.ipynb", 4)


def cell_of(notebook, label):
    return next(cell for cell in notebook.cells if cell.cell_type == "code" and f"answer_{label} =" in cell.source)


def put(notebook, label, code):
    """Replace what stands after a blank's equals sign."""
    cell = cell_of(notebook, label)
    cell.source = re.sub(
        rf'(answer_{label} =) (r"""\n\n"""|.*)', lambda line: f"{line[1]} {code}", cell.source, count=1
    )
    return cell


def add_above(notebook, label, source, new=nbformat.v4.new_code_cell):
    cell = new(source)
    notebook.cells.insert(notebook.cells.index(cell_of(notebook, label)), cell)
    return cell


def run(notebook, allow_errors=False):
    from nbclient import NotebookClient

    return NotebookClient(notebook, timeout=60, allow_errors=allow_errors, record_timing=False).execute()
