"""Papers as students hand them in: printed, written on with a simulated pen, and saved as a scanner would."""

import numpy as np
import pen
import pypdfium2

from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record

DPI = 200


def printed(pdf, first=0, count=None):
    """The pages of a PDF, as grey pictures."""
    document = pypdfium2.PdfDocument(pdf)
    numbers = range(len(document))[first:][:count]
    return [document[at].render(scale=DPI / 72, grayscale=True).to_pil().convert("L") for at in numbers]


def fill_in(pages, folder, owner, answers, student_id="", id_pages=99, seed=0):
    """Write each answer in its box, or tick the options with those letters."""
    rng, layout = np.random.default_rng(seed), load_record(SetFolder(folder)).layout_of(owner)
    for number, (page, areas) in enumerate(zip(pages, layout.pages, strict=False)):
        strokes, letters = [], {}
        for area in areas:
            box, text = pen.Area(area.left, area.top, area.width, area.height), answers.get(area.label, "")
            if area.role == "id" and number < id_pages:
                width = area.width / area.cells
                for at, character in enumerate(student_id):
                    strokes += pen.written(character, box._replace(left=box.left + at * width, width=width), rng, 6)
            elif area.role == "tick":
                letter = letters[area.label] = chr(ord(letters.get(area.label, "@")) + 1)
                strokes += pen.tick_marks("cross", box, rng) if letter in text else []
            elif text:
                strokes += pen.written(text, box, rng, 6)
        if strokes:
            pen.Pen().draw(page, DPI, strokes)
    return pages


def paper(folder, owner, answers, **options):
    return fill_in(printed(folder / "handout" / f"{owner}.pdf"), folder, owner, answers, **options)


def save(path, pages):
    """As one PDF or TIFF, or a single picture."""
    more = {"save_all": True, "append_images": pages[1:]} if len(pages) > 1 else {}
    pages[0].save(path, dpi=(DPI, DPI), **more)
    return path
