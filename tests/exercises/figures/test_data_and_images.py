"""Lines, points, histograms, data sets, images and rows from a list, from a template to each format."""

import csv
import io
import json
import re
import shutil
import zipfile
from base64 import b64decode
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import bayesquiz
from bayesquiz.exercises.figures import Plot, svg
from bayesquiz.exercises.figures.values import bin_heights, round_edges
from support.pdfs import poppler, words

TEMPLATE = """\
title: Doses
draw:
  sides: sample([4, 6, 8, 10, 12, 20], 4)
  responses: draw(Normal(0, 4), 23, places=1)
  groups: sequence(["a, b", "<b>ü"], 23)
figures:
  trial:
    description: The patients.
    data: {response: responses, group: groups}
  photo: {description: The ward, image: pictures/ward.jpg}
  spread: {description: Their spread, histogram: {All: responses}}
text: |
  << trial >> << photo >> << spread >>
parts:
  total: {ask: "What is the total?", kind: exact, answer: sum(responses)}
  table: {ask: Fill it in., kind: table, heading: Sides, rows: sides, columns: {chance: 1 / sides}}
"""
ORIENTATION, CAMERA = 274, 271


def write(folder, template=TEMPLATE, use=""):
    (folder / "pictures").mkdir(exist_ok=True)
    notes = Image.Exif()
    notes[ORIENTATION], notes[CAMERA] = 6, "My own camera"
    noise = np.random.default_rng(0).integers(0, 255, (200, 1500, 3), dtype="uint8")
    Image.fromarray(noise).save(folder / "pictures" / "ward.jpg", exif=notes)
    (folder / "doses.yaml").write_text(template, "utf-8")
    (folder / "quiz.yaml").write_text(f"title: Q\nseed: s\nexercises:\n- template: doses.yaml\n  {use}\n")
    (folder / "roster.csv").write_text("id,name\na1,Ann\nb2,Bo\nc3,Cy\n")
    return folder / "quiz.yaml"


def keys(made, student):
    with (made / "private" / "key.csv").open(encoding="utf-8-sig") as file:
        return {row["name"]: Fraction(row["exact"]) for row in csv.DictReader(file) if row["student"] == student}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    formats = ["html", "class", "pdf", "ipynb", "moodle", "canvas"]
    bayesquiz.make(write(folder), roster=folder / "roster.csv", out=folder / "set", formats=formats)
    return folder / "set"


def one(made, pattern):
    return next(path for path in made.rglob(pattern) if "private" not in path.parts or "a1" not in pattern)


def test_the_saved_csv_is_the_table_and_gives_the_key(made, page):
    page.goto(one(made, "a1.html").as_uri())
    with page.expect_download() as saved:
        page.get_by_text("Save these data as trial.csv").click()
    rows = list(csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig"))))
    assert sum(Fraction(row["response"]) for row in rows) == keys(made, "a1")["total"]
    cells = [text.replace("−", "-") for text in page.locator(".data-set td").all_text_contents() if text]
    assert sorted(cells) == sorted(cell for row in rows for cell in row.values())
    assert {row["group"] for row in rows} == {"a, b", "<b>ü"}


def test_the_notebook_loads_the_students_own_arrays(made):
    (cell,) = (each for each in json.loads(one(made, "a1.ipynb").read_bytes())["cells"] if each["id"] == "data-1")
    loaded = {}
    exec("".join(cell["source"]), loaded)
    assert loaded["response"].sum() == pytest.approx(float(keys(made, "a1")["total"]))
    assert set(loaded["group"]) == {"a, b", "<b>ü"}


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_paper_has_the_table_and_the_image(made):
    path = next(path for path in made.rglob("*.pdf") if "handout" in path.parts)
    assert "response group response group" in words(path)
    assert re.search(r"image +133 +1000", poppler("pdfimages", "-list", path))


def test_the_course_systems_have_the_data_and_the_image(made):
    moodle = one(made, "*.xml").read_text("utf-8")
    assert "response,group<br>" in moodle
    assert any(b"data:image/jpeg" in b64decode(each) for each in re.findall('base64">(.*?)<', moodle))
    with zipfile.ZipFile(one(made, "canvas*.zip")) as canvas:
        assert any(name.endswith(".png") for name in canvas.namelist())


def test_an_image_is_upright_and_small_and_says_nothing_of_the_camera(made):
    data = b64decode(re.search('jpeg;base64,(.*?)"', one(made, "a1.html").read_text("utf-8"))[1])
    assert Image.open(io.BytesIO(data)).size == (133, 1000)
    assert b"My own camera" not in data


def test_pages_for_many_variants_hold_an_image_once(made, tmp_path):
    class_page = next(path for path in made.rglob("*.html") if "ciphertexts" in path.read_text("utf-8"))
    practice = bayesquiz.selfcheck(made.parent / "quiz.yaml", out=tmp_path / "page.html", variants=3).path
    assert [path.read_text("utf-8").count("jpeg;base64") for path in (class_page, practice)] == [1, 1]
    assert '<use href="#stored-image-0"/>' in practice.read_text("utf-8")


def test_a_set_is_marked_without_its_template_or_image(tmp_path):
    bayesquiz.make(write(tmp_path), roster=tmp_path / "roster.csv", out=tmp_path / "set")
    shutil.rmtree(tmp_path / "pictures")
    (tmp_path / "doses.yaml").unlink()
    (tmp_path / "answers.csv").write_text(f"student,1a\na1,{float(keys(tmp_path / 'set', 'a1')['total'])}\n")
    bayesquiz.grade(tmp_path / "set", tmp_path / "answers.csv")
    assert any("jpeg;base64" in path.read_text("utf-8") for path in (tmp_path / "set" / "results").rglob("a1*.html"))


@pytest.mark.parametrize("sides", [[4, 6, 8], [4, 6, 8, 12, 20]])
def test_a_pinned_list_gives_its_own_number_of_rows(tmp_path, sides):
    bayesquiz.make(
        write(tmp_path, use=f"with: {{sides: {sides}}}"), roster=tmp_path / "roster.csv", out=tmp_path / "set"
    )
    assert list(keys(tmp_path / "set", "b2").values())[1:] == [Fraction(1, each) for each in sides]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rows: sides", "rows: side", "did you mean 'sides'"),
        ("20], 4)", "20], integer(3, 5))", "can have 3 or 5 items"),
        ("sample([4, 6, 8, 10, 12, 20], 4)", "integer(2, 9)", "must give a list"),
        ("pictures/ward.jpg", "ward.jpg", "is not there"),
        ("pictures/ward.jpg", "roster.csv", "not an image"),
        ("pictures/ward.jpg", "cut.png", "damaged"),
        ("response: responses", "response: responses / 7", "no decimal gives"),
        ("group: groups", "group: sides", "4 and 23 items"),
        ("group: groups", "the group: groups", "cannot name a column"),
        ("response: responses", "response: responses - total", "would show students the key"),
        ("{All: responses}", "{All: responses}, bins: 'steps(0, 1)'", "must hold all"),
        ("histogram: {All: responses}", "points: {All: responses}, x: sides", "23 heights for 4 places"),
    ],
)
def test_faults_are_named(tmp_path, old, new, cause):
    (tmp_path / "cut.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    with pytest.raises(bayesquiz.InputError, match=cause) as caught:
        bayesquiz.make(write(tmp_path, TEMPLATE.replace(old, new)), copies=1, out=tmp_path / "set")
    assert len(caught.value.errors) == 1


@pytest.mark.parametrize("values", [[0.1, 0.2, 0.3, 0.3, 0.7], [3.0, 3.0], [1.0, 2.0, 2.0, 5.0], [-250.0, 1e-3, 9e3]])
def test_a_histogram_counts_as_numpy_does(values):
    edges = round_edges(values)
    for density in False, True:
        assert bin_heights(values, edges, density=density) == pytest.approx(
            np.histogram(values, edges, density=density)[0]
        )
    assert sum(bin_heights(values, edges, density=False)) == len(values)


def test_a_line_passes_the_ticks_that_name_its_values():
    drawing = ElementTree.fromstring(svg(Plot("", lines=(("", ((10, -4), (30, 6))),))))
    ticks = {each.text: each.attrib for each in drawing.findall(".//{*}text")}
    line = next(each for each in drawing.findall(".//{*}path") if each.get("fill") == "none")
    expected = [
        float(ticks["10"]["x"]),
        float(ticks["−4"]["y"]) - 4,
        float(ticks["30"]["x"]),
        float(ticks["6"]["y"]) - 4,
    ]
    assert list(map(float, line.get("d")[1:].split())) == pytest.approx(expected, abs=1)
