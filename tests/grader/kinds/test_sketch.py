"""The kind `sketch`, from a template to its marks, in each format."""

import re

import pytest
from scipy import stats

import bayesquiz
from bayesquiz.exercises.model.sketches import choice_of_plots, empty_axes
from bayesquiz.exercises.writers.layouts import scripts
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.errors import InputError
from bayesquiz.grader.keys.variant import Variant
from bayesquiz.grader.kinds.sketch.kind import entry_for
from bayesquiz.reports.own_sketches import with_own_sketches
from support import moodle, pdfs
from support.accessibility import violations
from support.canvas import Package
from support.classes import grade_answers, grades, keys, make_set
from support.lms_quizzes import made
from support.manual import DOCS, whole_files
from support.marking import deal, exercise_from, mark, verdicts
from support.pages import build, fence, visit
from support.sheets import open_sheet, saved

TEMPLATE = dict(whole_files((DOCS / "sketches.md").read_text("utf-8")))["sketch.yaml"]
PINS = {"alpha": "3", "beta": "3", "heads": "6", "tails": "2"}
PINNED = f"with: {PINS}"

# Beta(9, 5) peaks at 2/3 with a standard deviation of 0.124. Beta(3, 3) has one of 0.189.
ENTRIES = [
    ("peak 0.66, spread 0.12", "right", 1),
    ("Peak at 0,72; SD = 0,05", "right", 1),
    ("0.61 narrower", "right", 1),
    ("2/3, narrower than the prior.", "right", 1),
    ("peak 0.6, spread 0.12", "wrong", Q(1, 2)),
    ("peak 0.73, narrower", "wrong", Q(1, 2)),
    ("peak 0.66, spread 0.185", "wrong", Q(1, 2)),
    ("66% wider", "wrong", Q(1, 2)),
    ("peak 0.2, spread 0.25", "wrong", 0),
    ("peak 0.5, spread 0.189", "mistake", 0),
    ("0.5 same", "mistake", 0),
    ("0.66", "review", 0),
    ("1,234 narrower", "review", 0),
    ("9, 5", "review", 0),
    ("peak 0.66, spread 0", "review", 0),
    ("peak 1/0, narrower", "review", 0),
]


def one_part(folder, fields, draws="{n: [4]}"):
    parts = f"  a: {{ask: A?, kind: exact, answer: n + 5}}\n  shape: {{ask: Sketch., kind: sketch, {fields}}}\n"
    return exercise_from(
        folder, f"title: T\ndraw: {draws}\nparts:\n{parts}  top: {{ask: Top?, kind: number, answer: shape.peak}}"
    )


@pytest.mark.parametrize(("entry", "verdict", "points"), ENTRIES)
def test_half_is_for_the_peak_and_half_for_the_spread(tmp_path, entry, verdict, points):
    given = mark(deal(exercise_from(tmp_path, TEMPLATE, pinned=PINS))[0], {"shape": entry})["shape"]
    assert (given.verdict, given.points) == (verdict, points)


def test_it_follows_through_both_ways(tmp_path):
    variant = deal(one_part(tmp_path, "prior: 'Beta(3, 3)', answer: 'Beta(a, 5)'"))[0]
    assert verdicts(variant, a="4", shape="0.43 narrower", top="3/7") == ["wrong", "carried", "carried"]
    assert verdicts(variant, a="9", shape="0.3 narrower", top="0.3") == ["right", "wrong", "carried"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("answer: 'Beta(a, 5)'", "needs the `prior`"),
        ("prior: n, answer: 'Beta(a, 5)'", "`prior` must be a distribution"),
        ("prior: 'Beta(m, 1)', answer: 'Beta(a, 5)'", "in its `prior`: unknown name 'm'"),
        ("prior: 'Beta(a, 1)', answer: 'Beta(a, 5)'", "would show students the key of 'a'"),
        ("prior: 'Beta(1, 1)', axis: '[0, a]', answer: 'Beta(a, 5)'", "would show students the key of 'a'"),
        ("prior: 'Beta(2, 2)', answer: a", "density with one peak"),
        ("prior: 'Beta(2, 2)', answer: 'Beta(1, 1)'", "no mode"),
        ("prior: 'Normal(0, 1)', answer: 'Normal(a, 1)'", "longer `axis`"),
        ("prior: 'Normal(0, 1)', axis: [5, 1], answer: 'Normal(a, 1)'", "smaller first"),
    ],
)
def test_an_author_is_told_what_is_wrong(tmp_path, fields, cause):
    with pytest.raises(InputError, match=cause):
        deal(one_part(tmp_path, fields))


def test_a_mistake_that_would_earn_full_marks_is_redrawn(tmp_path):
    mistake = "mistakes: {swapped: {answer: 'Beta(9, a)', feedback: Swapped.}}"
    exercise = one_part(tmp_path, f"prior: 'Beta(2, 2)', answer: 'Beta(a, 9)', {mistake}", "{n: [4, 12]}")
    assert {variant.values["n"] for variant in deal(exercise, 8)} == {12}


@pytest.mark.parametrize(
    "fields",
    [
        "prior: 'Beta(1, 1)', answer: 'Beta(a, 5)'",
        "prior: 'Beta(1/2, 1/2)', answer: 'Beta(a, 1)'",
        "prior: 'Beta(9, 4)', answer: 'Beta(a, 30)'",
        "prior: 'Gamma(3, 2)', answer: 'Gamma(a, 8)'",
        "prior: 'Normal(100, 225)', answer: 'Normal(80 + a, 69)'",
        "prior: 'Normal(0, 1)', axis: [-9, 9], answer: 'Normal(n / 5, 4)'",
    ],
)
def test_the_axes_hint_at_nothing_and_just_one_plot_is_right(tmp_path, fields):
    variants = deal(one_part(tmp_path, fields, "{n: 'integer(1, 20)'}"), 12)
    assert len({empty_axes("shape", variant) for variant in variants}) == 1
    places = set()
    for variant in variants:
        plot, sketches = choice_of_plots("shape", variant)
        given = [mark(variant, {"shape": entry_for(sketch)})["shape"].verdict for sketch in sketches]
        assert sorted(given) == ["right", "wrong", "wrong", "wrong"]
        places.add(given.index("right"))
        for (_, curve), sketch in zip(plot.curves[1:], sketches, strict=True):
            assert (curve.mode, curve.variance) == pytest.approx((sketch.peak, sketch.spread**2), rel=1e-3, abs=1e-9)
    assert len(places) > 1


@pytest.mark.parametrize(
    ("family", "peak", "density"),
    [("beta", 2 / 3, stats.beta(9, 5)), ("gamma", 1.5, stats.gamma(10, scale=1 / 6)), ("normal", 3, stats.norm(3, 2))],
)
def test_the_page_s_curves_are_scipy_s(page, family, peak, density):
    page.set_content(f"<script>{scripts('kinds/sketch-curves')}</script>")
    places, heights = zip(*page.evaluate("(all) => sketchCurve(...all)", [family, peak, density.std()]), strict=True)
    assert heights == pytest.approx(density.pdf(places), abs=1e-3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("sketch")
    (home / "sketch.yaml").write_text(TEMPLATE, "utf-8")
    assert bayesquiz.check(home / "sketch.yaml").faults == []
    return make_set(home, [f"{{template: sketch.yaml, {PINNED}}}", "sketch.yaml"], formats=["html", "pdf", "ipynb"])


def test_the_key_table_earns_full_marks_and_paper_has_the_range(folder):
    assert {row["verdict"] for row in grade_answers(folder, keys(folder)).values()} == {"right"}
    assert "peak 0.61 to 0.72; narrower" in pdfs.words(folder / "private" / "key.pdf")
    paper = pdfs.words(folder / "handout" / "s0000.pdf")
    assert "prior" in paper and "narrower" not in paper and "standard deviation" not in paper


@pytest.mark.parametrize(
    ("entry", "curves"),
    [("peak 0.5, spread 0.1", [(12, 12)]), ("0.5 narrower", []), ("peak 7, spread 0.1", []), ("0.5, sd 1e-90", [])],
)
def test_feedback_draws_the_student_s_own_curve(tmp_path, entry, curves):
    exercise = exercise_from(tmp_path, TEMPLATE, pinned=PINS)
    variant = deal(exercise)[0]
    marks = list(mark(variant, {"shape": entry}).values())
    plot = with_own_sketches(exercise.wording.question(variant), variant, marks).values[-1]
    # Beta(12, 12) has a variance of 1 / (4 · 25).
    assert [tuple(round(float(each), 3) for each in curve.arguments) for _, curve in plot.curves[1:]] == curves


def test_a_sheet_is_sketched_on_by_pointer_and_by_keyboard(folder, page, tmp_path):
    open_sheet(page, folder, "s0001")
    area, box = page.locator("[data-sketch]").first, page.locator("[name='1a']")
    area.scroll_into_view_if_needed()
    frame = area.bounding_box()
    page.mouse.move(frame["x"] + 20, frame["y"] + 100)
    page.mouse.down()
    page.mouse.move(frame["x"] + 0.7 * frame["width"], frame["y"] + frame["height"] / 2)
    page.mouse.up()
    # Half of the axes' height is 3.5 / 2 times the prior's 1.875, and Beta(9.6, 4.7) is that tall.
    peak, spread = map(float, re.findall(r"[\d.]+", box.input_value()))
    assert (peak, spread) == pytest.approx((0.7, 0.12), abs=0.005)
    page.get_by_label("1a: Peak").press("ArrowLeft")
    page.get_by_label("1a: Spread").press("ArrowLeft")
    assert re.fullmatch(r"peak 0.69, spread 0.11\d", box.input_value())
    page.reload()
    assert page.inner_text("#note-1a") == "Read as a peak at 0.69, and narrower than the prior"
    assert page.get_by_label("1a: Peak").input_value() == "0.69"
    assert violations(page) == []
    bayesquiz.grade(folder, saved(page, tmp_path), replace=True)
    assert grades(folder)["s0001"]["score"] == "1"
    assert ">Your sketch<" in (folder / "results" / "feedback" / "s0001.html").read_text("utf-8")


def test_a_class_page_has_a_pad_that_can_narrow_a_vague_prior(page, tmp_path):
    part = "{ask: Sketch., kind: sketch, prior: 'Normal(0, 10000)', axis: [0, 10], answer: 'Normal(7, 1)'}"
    (tmp_path / "vague.yaml").write_text(f"title: Vague\nparts:\n  shape: {part}\n", "utf-8")
    folder = make_set(tmp_path, ["vague.yaml"], formats=["class"])
    page.goto(next(folder.rglob("*.html")).as_uri())
    page.locator("input:visible").fill("s0001")
    page.keyboard.press("Enter")
    area = page.locator("[data-sketch]")
    area.scroll_into_view_if_needed()
    frame = area.bounding_box()
    page.mouse.click(frame["x"] + 0.7 * frame["width"], frame["y"] + frame["height"] / 2)
    # A Normal that is half of 3.5 / 10 tall.
    typed = [float(number) for number in re.findall(r"[\d.]+", page.input_value("[name='1a']"))]
    assert typed == pytest.approx([7, stats.norm.pdf(0) / 0.175], abs=0.05)


def test_a_self_check_page_agrees_with_the_grader(page, tmp_path):
    (tmp_path / "coin.yaml").write_text(TEMPLATE, "utf-8")
    visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED)))
    for entry, verdict, points in ENTRIES:
        page.fill("[name='1a']", entry)
        page.press("[name='1a']", "Enter")
        said = {"right": "Right", "mistake": "That is the prior", "review": "could not read", "wrong": "Read as"}
        note = page.inner_text("#note-1a")
        assert said[verdict] in note and ("Part of it" in note) == (0 < points < 1), entry


def test_new_numbers_get_a_pad_of_their_own(page, tmp_path):
    (tmp_path / "coin.yaml").write_text(TEMPLATE, "utf-8")
    visit(page, build(tmp_path, fence("exercise coin.yaml")))
    page.click("button.next")
    page.get_by_label("1a: Peak").press("ArrowRight")
    assert page.input_value("[name='1a']").startswith("peak 0.51, spread")


def test_plots_are_told_apart_by_words_about_the_prior(tmp_path):
    for variant in deal(exercise_from(tmp_path, TEMPLATE), 20):
        _, sketches = choice_of_plots("shape", variant)
        texts = [option.text for option in variant.options["shape"]]
        prior = stats.beta(float(variant.values["alpha"]), float(variant.values["beta"]))
        assert len({text[3:] for text in texts}) == len(texts) > 1
        for text, sketch in zip(texts, sketches, strict=True):
            assert not re.search(r"\d", text)
            assert ("narrower" in text) == (sketch.spread < 0.95 * prior.std())
            offset = float(sketch.peak) - prior.mean()
            assert abs(offset) < 0.06 if "near the" in text else ("right of" in text) == (offset > 0)
    # A sheet has no lettered plots.
    assert mark(variant, {"shape": "B)"})["shape"].verdict == "review"


def test_a_chosen_plot_is_the_same_curve_under_a_corrected_key(tmp_path):
    old = deal(exercise_from(tmp_path, TEMPLATE, pinned=PINS))[0]
    swapped = TEMPLATE.replace("alpha + heads, beta + tails", "alpha + tails, 20 * beta")
    new = Variant.drawn(exercise_from(tmp_path, swapped, pinned=PINS).graph, old.stored())
    (right,) = (
        each.text for each in old.options["shape"] if mark(old, {"shape": each.text})["shape"].verdict == "right"
    )
    # It peaks at 2/3 and the new key at 4/63. Both are narrower than the prior.
    assert mark(new, {"shape": right})["shape"].points == Q(1, 2)
    assert old.has_right_stand_ins() and not new.has_right_stand_ins()


def test_course_systems_offer_plots_and_moodle_s_export_is_marked(tmp_path):
    result, _ = made(tmp_path, [TEMPLATE], ["moodle", "canvas"])
    assert len([each for each in result.notices if "1a is a choice of plots" in each]) == 2
    for item in Package(result.folder).groups[0]:
        assert sorted(item.picked(at)[0] for at in range(4)) == [False, False, False, True]
    question = next(questions for questions in moodle.imported(result.folder).values() if questions)[0]
    shares = [share for share, _, _ in question.boxes[0].alternatives]
    assert not re.search(r"\d", "".join(text for _, text, _ in question.boxes[0].alternatives))
    assert sorted(shares) == [0, 0.5, 0.5, 1]
    rows = [moodle.attempt(f"s{at}@example.edu", [(question, {"1a": at})]) for at in range(4)]
    bayesquiz.grade(result.folder, moodle.export(tmp_path / "responses.csv", rows))
    assert [float(row["score"]) for _, row in sorted(grades(result.folder).items())] == shares
