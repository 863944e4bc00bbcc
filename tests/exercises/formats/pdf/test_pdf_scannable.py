import io
import shutil

import numpy as np
import pikepdf
import pytest
import zxingcpp
from PIL import Image

import bayesquiz
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from bayesquiz.grader.scans.codes import parse_code
from support.classes import make_set, write_quiz, write_rows
from support.pdfs import pages, poppler

EVERY_BOX = ["three-coins", "concepts", "sketch-the-posterior", "derive-the-map"]
PER_MM = 6


def drawn(pdf, folder):
    poppler("pdftoppm", "-gray", "-r", PER_MM * 25.4, pdf, folder / "page")
    paths = sorted(folder.glob("page-*.pgm"))
    pictures = [Image.open(io.BytesIO(path.read_bytes())) for path in paths]
    for path in paths:
        path.unlink()
    return pictures


def codes(picture):
    return [parse_code(each.text) for each in zxingcpp.read_barcodes(picture)]


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_each_box_is_empty_and_framed_where_the_record_says(tmp_path, size):
    made = bayesquiz.make(
        write_quiz(tmp_path, EVERY_BOX, f"paper: {size}"), copies=1, out=tmp_path / "s", formats="pdf"
    )
    record = load_record(SetFolder(made.folder))
    pdf, layout = made.folder / "handout" / f"{record.sheets[0].file}.pdf", record.layout_of(record.sheets[0].owner)
    assert pikepdf.open(pdf).check_pdf_syntax() == []
    assert "Tagged:          yes" in poppler("pdfinfo", pdf)
    assert {area.role for areas in layout.pages for area in areas} >= {"number", "cell", "line", "tick", "sketch", "id"}
    for number, (picture, areas) in enumerate(zip(drawn(pdf, tmp_path), layout.pages, strict=True), 1):
        assert [(code.page, record.printed.layout(code)) for code in codes(picture)] == [(number, layout)] * 4
        for area in (area for area in areas if area.role not in ("sketch", "id")):
            edges = np.array([area.left, area.top, area.left + area.width, area.top + area.height])
            near = np.asarray(picture.crop(tuple((edges + 1.8 * np.array([-1, -1, 1, 1])) * PER_MM))) < 200
            rows, columns = np.nonzero(near)
            found = columns.min(), rows.min(), near.shape[1] - columns.max(), near.shape[0] - rows.max()
            assert np.array(found) / PER_MM == pytest.approx([1.7] * 4, abs=0.35)
            assert not near[3 * PER_MM : -3 * PER_MM, 3 * PER_MM : -3 * PER_MM].any()


def test_the_printers_file_has_a_numbered_paper_each_and_a_spare(tmp_path):
    roster = write_rows(tmp_path / "roster.csv", [{"id": f"10{at}"} for at in range(4)])
    quiz = write_quiz(tmp_path, ["beta-posterior"])
    folder = bayesquiz.make(quiz, roster=roster, copies=2, out=tmp_path / "set", formats="pdf").folder
    record = load_record(SetFolder(folder))
    fronts = [codes(picture)[0] for picture in drawn(folder / "private" / "print.pdf", tmp_path)[::2]]
    one, two = (sheet.owner for sheet in record.sheets)
    papers = [(record.printings[code.printing].owner, code.serial) for code in fronts]
    assert papers == [(one, 1), (two, 1), (one, 2), (two, 2), (one, 3)]


def test_a_cover_shows_no_question_and_room_adds_pages(tmp_path):
    def sheet(settings):
        folder = make_set(tmp_path, ["mean-and-map", "update-again"], 1, settings, formats="pdf")
        return pages(folder / "handout" / "s0000.pdf")

    assert len(sheet("room: less")) <= len(usual := sheet("")) < len(sheet("room: more"))
    cover, *rest = sheet("cover: true")
    assert ("Do not turn over" in cover, "Beta" in cover, "Beta" in usual[0], "Beta" in rest[0]) == (1, 0, 1, 1)


def test_a_record_restored_from_before_the_pdfs_gets_their_boxes_back(tmp_path):
    folder = make_set(tmp_path, ["beta-posterior"], 1)
    shutil.copy(folder / "private" / "record.json", tmp_path / "backup")
    make_set(tmp_path, ["beta-posterior"], 1, formats="pdf")
    printings = load_record(SetFolder(folder)).printings
    shutil.copy(tmp_path / "backup", folder / "private" / "record.json")
    make_set(tmp_path, ["beta-posterior"], 1, formats="pdf")
    assert load_record(SetFolder(folder)).printings == printings != {}
