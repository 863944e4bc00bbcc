"""Canvas packages against the QTI 1.2 DTD."""

import io
import re
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

import bayesquiz
from bayesquiz.exercises.loading.bank import bundled

DTD = Path(__file__).parents[3] / "shared" / "lms" / "schemas" / "ims_qtiasiv1p2.dtd"
WRITTEN = "title: Written\nparts:\n  why: {ask: Why, kind: text, answer: Because.}\n"


def test_every_bundled_template_is_valid(tmp_path):
    (tmp_path / "written.yaml").write_text(WRITTEN)
    (tmp_path / "quiz.yaml").write_text(f"title: All\nhints: true\nexercises: [{', '.join(bundled())}, written.yaml]")
    made = bayesquiz.make(tmp_path / "quiz.yaml", copies=2, formats="canvas", out=tmp_path / "set")
    with ZipFile(made.folder / "private" / "canvas.zip") as archive:
        (path,) = (name for name in archive.namelist() if re.fullmatch(r"(\w+)/\1\.xml", name))
        quiz = etree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", archive.read(path), count=1))
    # Canvas adds this one element to the standard.
    dtd = etree.DTD(io.BytesIO(DTD.read_bytes() + b"<!ELEMENT points_per_item (#PCDATA)>"))
    assert dtd.validate(quiz), dtd.error_log
    assert {"numerical_question", "multiple_choice_question", "essay_question"} <= set(
        quiz.xpath("//fieldentry/text()")
    )

    del quiz.find(".//item").attrib["ident"]
    assert not dtd.validate(quiz)
