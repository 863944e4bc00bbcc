import re
from fractions import Fraction
from textwrap import indent

import pytest
import typst

import bayesquiz
from bayesquiz.exercises.formats.pdf import files as pdf, pages as paper
from bayesquiz.exercises.formats.pdf.fonts import Fonts
from bayesquiz.exercises.formats.pdf.typesetter import Typesetter
from bayesquiz.exercises.loading import bank
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.record import load_record
from support.classes import FIRST_FIVE, keys, make_set, read_csv, write_quiz, write_rows
from support.pdfs import boxes, pages, poppler, squashed, words

PINNED = "{template: mean-and-map, with: {alpha: 3, beta: 3, heads: 6, tails: 2}}"
ONE_PART = "parts:\n  x: {ask: How many, kind: exact, answer: n}\n"


def own_template(folder, text, rest=ONE_PART, draw=""):
    template = (
        f"title: Own\ndraw:\n  n: integer(2, 90)\n{draw}\ntext: |\n{indent(text, '  ')}\n{rest}solution: Count.\n"
    )
    (folder / "own.yaml").write_text(template, "utf-8")
    return ["own.yaml"]


def make_named(folder, names, exercises=("beta-posterior",)):
    roster = write_rows(folder / "roster.csv", [{"id": each, "name": name} for each, name in names.items()])
    return bayesquiz.make(write_quiz(folder, exercises), roster=roster, out=folder / "set", formats="pdf")


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.suffix in (".pdf", ".xlsx")
    }


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(Fonts, "installed", typst.Fonts(include_system_fonts=False))


@pytest.mark.parametrize("template", bank.bundled())
def test_every_template_has_its_keys_in_private_and_none_on_the_sheet(tmp_path, template):
    folder = make_set(tmp_path, [template], students=2, settings="hints: true", formats="pdf,html")
    key, solutions = (squashed(words(folder / "private" / name)) for name in ("key.pdf", "solutions.pdf"))
    assert sorted(path.name for path in (folder / "handout").glob("*.pdf")) == ["s0000.pdf", "s0001.pdf"]
    for student, answers in keys(folder).items():
        sheet = words(folder / "handout" / f"{student}.pdf")
        assert set(answers) <= set(re.findall(r"\b1[a-z]+\b", sheet))
        layout = load_record(SetFolder(folder)).layout_of(student)
        assert {area.label for areas in layout.pages for area in areas} == set(answers)
        # The page for the screen is held to the same rule, so paper may show no number that it does not.
        page = (
            (folder / "handout" / f"{student}.html").read_text("utf-8").partition("<main>")[2].partition("</main>")[0]
        )
        shown = set(re.findall(r"\d+(?:\.\d+)?", re.sub("<.*?>", " ", page)))
        assert set(re.findall(r"\d+\.\d+|\d+/\d+", sheet)) <= shown | set(
            re.findall(r"\d+/\d+", re.sub("<.*?>", "", page.replace("<td", " <td")))
        )
    for row in read_csv(folder / "private" / "key.csv"):
        if re.fullmatch(r"\d{1,5}(/\d{1,5})?", row["exact"]):
            assert row["exact"] in key
            assert f"({row['blank']}){row['exact']}" in solutions


def test_the_key_and_the_solutions_give_known_answers_and_the_sheet_does_not(tmp_path):
    folder = make_set(tmp_path, [PINNED], students=1, formats="pdf")
    key, solutions = (squashed(words(folder / "private" / name)) for name in ("key.pdf", "solutions.pdf"))
    sheet = squashed(words(folder / "handout" / "s0000.pdf"))
    assert "Beta(3,3)" in sheet
    assert "a=3+6=9andb=3+2=5" in solutions
    for answer in ("9/14≈0.643", "2/3≈0.667", "3/4=0.75"):
        assert answer in key
        assert answer in solutions
    assert not re.search(r"0\.643|0\.667|0\.75|9/?14|3\+6", sheet)


def test_four_copies_have_one_page_of_keys_in_the_order_of_their_codes(tmp_path):
    made = bayesquiz.make(write_quiz(tmp_path, FIRST_FIVE), copies=4, out=tmp_path / "set", formats="pdf")
    (key,) = pages(made.folder / "private" / "key.pdf")
    answers = keys(made.folder)
    assert re.findall(r"Sheet (\w+)", key) == list(answers)
    row = re.search(r"2c mean 1 (.*?) 2d", key)[1]
    assert [Fraction(each) for each in re.findall(r"\d+/\d+", row)] == [Fraction(own["2c"]) for own in answers.values()]
    for code in answers:
        sheet = pages(made.folder / "handout" / f"{code}.pdf")
        assert "Student id" in sheet[0]
        assert all(f"Sheet {code}" in page and "Name" in page for page in sheet)


@pytest.mark.parametrize(("exercises", "length"), [(FIRST_FIVE[:1], 1), (FIRST_FIVE[:3], 2)])
def test_each_sheet_starts_a_leaf_and_each_page_says_whose_it_is(tmp_path, exercises, length):
    names = {"0042": "Zoë Müller", "0057": "Tomás O'Neill", "0113": "Mei Ling"}
    folder = make_named(tmp_path, names, exercises).folder
    expected = []
    for student, name in names.items():
        sheet = pages(folder / "handout" / f"{student}.pdf")
        assert len(sheet) == length
        assert all(f"{name} {student}" in page and f"Page {at} of {length}" in page for at, page in enumerate(sheet, 1))
        expected += sheet + [""] * (length % 2)
    assert pages(folder / "private" / "print.pdf") == expected
    owners, current = [], None
    for page in pages(folder / "private" / "solutions.pdf"):
        (owner,) = [each for each in names if f"{names[each]} {each}" in page]
        if "(1a)" in page:
            owners.append(current := owner)
        assert owner == current
    assert owners == list(names)


@pytest.mark.parametrize(("name", "size"), [("a4", "(A4)"), ("letter", "(letter)")])
def test_every_page_is_on_the_chosen_paper(tmp_path, name, size):
    folder = make_set(tmp_path, ["beta-posterior"], students=1, settings=f"paper: {name}", formats="pdf")
    for path in folder.rglob("*.pdf"):
        sizes = re.findall(r"Page +\d+ size: .*", poppler("pdfinfo", "-l", 99, path))
        assert sizes
        assert all(line.endswith(size) for line in sizes)


def test_hints_and_a_deadline_are_printed_only_when_the_quiz_has_them(tmp_path):
    plain = words(make_set(tmp_path, [PINNED], 1, formats="pdf") / "handout" / "s0000.pdf")
    assert not re.search("Hint|Due", plain)
    folder = make_set(tmp_path, [PINNED], 1, "hints: true\ndue: 2027-01-08 17:00", keep_numbers=True)
    sheet = words(folder / "handout" / "s0000.pdf")
    assert "Hint. Maximum likelihood uses the data and nothing else." in sheet
    assert "Due Friday 8 January 2027, 17:00" in sheet


def test_a_long_name_in_the_key_pushes_the_next_row_down(tmp_path):
    table = (
        "parts:\n  t: {ask: Fill in, kind: table, rows: [a rather long heading for one row, Q], columns: {c: 1/n}}\n"
    )
    key = make_set(tmp_path, own_template(tmp_path, "Go.", table), 1, formats="pdf") / "private" / "key.pdf"
    at = boxes(key)
    assert at["1a"][1] < at["row"][1] < at["1b"][1] - 10


@pytest.mark.parametrize(
    ("kind", "answer"), [("probability", "83193/100000"), ("exact", "7^40/3^30"), ("exact", "7^60")]
)
def test_a_long_key_stays_in_its_own_column(tmp_path, kind, answer):
    part = f"parts:\n  {'w' * 30}: {{ask: What, kind: {kind}, answer: {answer} + 0 * n}}\n"
    key = make_set(tmp_path, own_template(tmp_path, "Go.", part), 4, formats="pdf") / "private" / "key.pdf"
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)"', poppler("pdftotext", "-bbox", key, "-"))
    widest = max(float(right) - float(left) for left, top, right in found)
    assert widest * 25.4 / 72 < 28
    assert len({round(float(top)) for left, top, _ in found if float(left) > 450}) > 3


def test_text_stays_text(tmp_path):
    odd = (
        '";" \\";"; '
        """P(p<1/2) & 5% } ~ # $ @ref <a> // b /* c */ *d* _e_ = - 1. "f" 'g' \\ ] [ --- #read("/paper.typ") \\u{41}"""
    )
    escaped = re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", odd)
    draw = "  who: ['{}']".format(odd.replace("'", "''"))
    exercises = own_template(tmp_path, f"A {escaped}\n\nB << who >>\n\nC $\\text{{<< who >>}}$", draw=draw)
    folder = make_named(tmp_path, {"1": odd}, exercises).folder
    sheet = squashed(words(folder / "handout" / "1.pdf"))
    for before in ("Test", "A", "B", "C"):
        assert before + squashed(odd) in sheet
    assert squashed(odd) in squashed(words(folder / "private" / "solutions.pdf"))


def test_a_table_is_never_split_wherever_it_falls(tmp_path):
    table = "| Type | Count |\n|---|---|\n" + "".join(f"| row{at} | {at} |\n" for at in range(8))
    to_fill = "parts:\n  t: {ask: Fill in, kind: table, rows: [P, Q, R, S], columns: {c: 1/n}}\n"
    found = set()
    for lines in range(20, 36, 3):
        (folder := tmp_path / str(lines)).mkdir()
        exercises = own_template(folder, "Words.\n\n" * lines + table, to_fill)
        sheet = pages(make_set(folder, exercises, 1, formats="pdf") / "handout" / "s0000.pdf")
        (first,) = [at for at, page in enumerate(sheet) if re.search(r"row\d", page)]
        (second,) = [at for at, page in enumerate(sheet) if re.search(r"Fill in|\b1[a-d]\b", page)]
        found.add((first, second))
    assert len(found) > 1


def test_a_table_longer_than_a_page_loses_no_row(tmp_path):
    table = "| Type | Count |\n|---|---|\n" + "".join(f"| row{at} | {at} |\n" for at in range(90))
    folder = make_set(tmp_path, own_template(tmp_path, table), 1, formats="pdf")
    assert re.findall(r"row(\d+)", words(folder / "handout" / "s0000.pdf")) == [str(at) for at in range(90)]


def test_a_formula_wider_than_the_page_loses_no_term(tmp_path):
    terms = [str(number) for number in range(1000, 1060)]
    folder = make_set(tmp_path, own_template(tmp_path, f"$${' + '.join(terms)}$$"), 1, formats="pdf")
    assert "+".join(terms) in squashed(words(folder / "handout" / "s0000.pdf"))


def test_a_name_that_no_font_can_set_gets_a_message(tmp_path, no_system_fonts):
    made = make_named(tmp_path, {"1": "王小明", "2": "प्रिया", "3": "Nguyễn Ελένη Иван", "李华": "李华"})
    assert [notice.partition(":")[0] for notice in made.notices] == [
        "There is no PDF for 李华",
        "The PDFs show only the id of 1, 2",
    ]
    assert sorted(path.stem for path in (made.folder / "handout").iterdir()) == ["1", "2", "3"]
    assert "Test 1 " in words(made.folder / "handout" / "1.pdf")
    assert "Nguyễn Ελένη Иван" in words(made.folder / "handout" / "3.pdf")


@pytest.mark.parametrize("text", ["A 王 wins.", "$王 + 1$", "$\\text{王}$", "`王`"])
def test_a_question_that_no_font_can_set_is_refused(tmp_path, no_system_fonts, text):
    with pytest.raises(InputError, match=r"王.*install a font"):
        make_set(tmp_path, own_template(tmp_path, text), 1, formats="pdf")
    assert not list(tmp_path.rglob("*.pdf"))


@pytest.mark.skipif("Noto Serif Devanagari" not in typst.Fonts().families(), reason="needs the Noto fonts")
def test_other_scripts_are_set_in_the_systems_fonts(tmp_path):
    made = make_named(tmp_path, {"1": "प्रिया शर्मा"})
    assert not made.notices
    for path in made.folder.rglob("*.pdf"):
        assert "NotoSerifDevanagari" in poppler("pdffonts", path)


@pytest.mark.skipif("Noto Serif Hebrew" not in typst.Fonts().families(), reason="needs the Noto fonts")
def test_a_formula_runs_from_left_to_right_among_words_that_do_not(tmp_path):
    folder = make_set(tmp_path, own_template(tmp_path, "שלום $131 - 222 < 444$ עולם"), 1, formats="pdf")
    at = boxes(folder / "handout" / "s0000.pdf")
    left = {re.sub(r"\D", "", word): box[0] for word, box in at.items()}
    assert left["131"] < left["222"] < left["444"]


def test_a_wide_cell_does_not_print_over_the_next(tmp_path):
    table = f"| A | B | C | D |\n|---|---|---|---|\n| {'8' * 40} | next | 1 | 2 |"
    at = boxes(make_set(tmp_path, own_template(tmp_path, table), 1, formats="pdf") / "handout" / "s0000.pdf")
    # A digit is half as wide as the type is high.
    assert at["next"][0] > at["8" * 40][0] + 40 * 10.5 / 2


def test_the_same_quiz_gives_the_same_bytes(tmp_path):
    (tmp_path / "again").mkdir()
    first, second = (make_set(each, ["three-coins"], 3, formats="pdf") for each in (tmp_path, tmp_path / "again"))
    # Only the entry workbook differs, by each set's own secret stamp.
    differing = contents(first).items() ^ contents(second).items()
    assert {path.name for path, _ in differing} == {"entry.xlsx"}


def test_a_rerun_typesets_only_what_is_new_or_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "VOLUME", 2)
    names = {"1": "Ana", "2": "Ben", "3": "Cho"}
    folder = make_named(tmp_path, names).folder
    before = contents(folder)
    with monkeypatch.context() as patch:
        patch.setattr(Typesetter, "_compile", None)
        made = make_named(tmp_path, names)
    assert made.new_files == made.changed_files == []

    damaged = folder / "handout" / "1.pdf"
    damaged.write_bytes(damaged.read_bytes()[:-50])
    made = make_named(tmp_path, {**names, "0": "Late"})
    assert [path.name for path in made.new_files] == ["0.pdf"]
    assert {path.name for path in made.changed_files} == {
        "1.pdf",
        "entry.xlsx",
        "print-2.pdf",
        "key-2.pdf",
        "solutions-2.pdf",
    }
    assert damaged.read_bytes() == before[damaged.relative_to(folder)]
    printed = [
        re.findall("Ana|Ben|Cho|Late", words(folder / "private" / name)) for name in ("print.pdf", "print-2.pdf")
    ]
    assert printed == [["Ana", "Ben"], ["Cho", "Late"]]


def test_only_a_large_sets_solutions_go_without_their_plots(tmp_path, monkeypatch):
    monkeypatch.setattr(paper, "MOST_WITH_PLOTS", 2)
    solutions = make_set(tmp_path, ["three-coins"], 2, formats="pdf") / "private" / "solutions.pdf"
    assert (words(solutions).count("Type of coin"), words(solutions).count("not drawn")) == (2, 0)
    make_set(tmp_path, ["three-coins"], 3)
    assert (words(solutions).count("Type of coin"), words(solutions).count("not drawn")) == (0, 3)


def test_opening_words_longer_than_a_page_lose_nothing(tmp_path):
    lines = [f"line{at}" for at in range(100)]
    folder = make_set(tmp_path, own_template(tmp_path, "\n\n".join(lines)), 1, formats="pdf")
    sheet = pages(folder / "handout" / "s0000.pdf")
    assert "line0" in sheet[0]
    assert re.findall(r"line\d+", " ".join(sheet)) == lines


def test_a_student_who_left_is_not_printed(tmp_path):
    make_named(tmp_path, {"1": "Zed", "2": "Yan"})
    private = make_named(tmp_path, {"2": "Yan"}).folder / "private"
    assert re.findall("Zed|Yan", words(private / "print.pdf")) == ["Yan"]
    assert re.findall("Zed|Yan", words(private / "key.pdf")) == ["Zed", "Yan"]
