import re
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from lxml import html

from bayesquiz.exercises.formats.lms import canvas
from support.canvas import Package
from support.classes import write_roster
from support.lms_quizzes import (
    AWKWARD,
    AWKWARD_TEMPLATE,
    every_exercise,
    honest,
    letters_of,
    made,
    maths_in,
    nearest_plot,
    notice,
    numbers_in,
    one_part,
    slips,
    text_of,
)
from support.marking import to_figures

TABLE = """
    title: Table
    let: {priors: '[1/2, 1/4, 1/4]', chances: '[0, 0.2, 0.7]'}
    parts:
      table:
        ask: Fill it in.
        kind: table
        rows: [A, B, C]
        columns:
          prior: {answer: priors, given: true}
          product: {answer: prior * chances, total: evidence}
          posterior: product / evidence
          doubled: {answer: 2 * posterior, kind: number}
"""


def first_items(folder, exercise, settings=""):
    result, _ = made(folder, [exercise], "canvas", 1, settings)
    return result, *(item for (item,) in Package(result.folder).groups)


def entries(item, value, kind, digits=3):
    """What a student who has this value and follows the item's wording may type."""
    if times := re.search(r"Multiply your answer by ([\d,]+),", item.text):
        value *= int(times[1].replace(",", ""))
    if "4 decimal places" in item.text:
        long = Decimal(to_figures(value, 15))
        return [long.quantize(Decimal("0.0001")), long.quantize(Decimal("0.0001"), ROUND_DOWN), long]
    return honest(value, kind if "exact value" in item.text else "number", digits)


def asked_in(item, part):
    """A table's blank is found by where its question mark stands."""
    if len(part.blanks) == 1:
        return part.blanks[0]
    (cell,) = html.fromstring(item.html).xpath("//td[. = '?']")
    row = cell.getparent()
    return part.answer.rows[row.getparent().index(row)][row.index(cell)][0].blank


def check_options(item, variant, blank):
    key, kind = variant.values[blank.name], blank.kind.name
    if kind == "order":
        assert [item.options[each] for each in item.element.xpath(".//varequal/text()")] == letters_of(
            variant, blank, key
        )
        return
    (right,) = [at for at in range(len(item.options)) if item.picked(at)[0]]
    if kind == "select":
        assert re.findall("[A-Z]", text_of(list(item.options.values())[right])) == sorted(
            letters_of(variant, blank, key)
        )
    elif kind == "sketch":
        assert right == nearest_plot(variant, blank)
    else:
        options = [option.value for option in variant.options[blank.name]]
        assert len(options) == len(item.options) and options[right] == key
        assert all(item.picked(options.index(value))[1] for _, value in slips(variant, blank))


def check_number(item, variant, blank):
    key, wrong = variant.values[blank.name], [value for _, value in slips(variant, blank)]
    if not blank.kind.is_scalar:
        at = list(blank.kind.item_names(key)).index(re.search(r"enter only its (.+?)\. ", item.text)[1])
        key, wrong = numbers_in(key)[at], [numbers_in(value)[at] for value in wrong]
        wrong = [value for value in wrong if abs(value - key) > abs(key) * Fraction(3, 100)]
    assert all(map(item.accepts, entries(item, key, blank.kind.name)))
    assert not any(item.accepts(entries(item, value, blank.kind.name)[0]) for value in wrong)
    assert len(item.element.findall(".//vargte")) == 1 and set(item.feedback) <= {"general_fb"}


@pytest.mark.parametrize("template", every_exercise(), ids=lambda name: Path(name).stem)
def test_the_key_earns_full_marks_and_a_named_mistake_none(tmp_path, template):
    result, handout = made(tmp_path, [template], "canvas", 4)
    package = Package(result.folder)
    for sheet, items in zip(handout.record.sheets, zip(*package.groups, strict=True), strict=True):
        ((exercise, variant),) = handout.variants(sheet)
        parts = [node for node in exercise.wording.question(variant).document.children if hasattr(node, "blanks")]
        for part, item in zip(parts, items, strict=True):
            assert Fraction(item.points) == sum(blank.points for blank in part.blanks)
            assert not re.search(r"<(svg|math|style|input)|=.data:|as a (fraction|ratio)|2:7", item.html)
            blank = asked_in(item, part)
            if blank.kind.name in ("text", "expression") or blank.name in variant.graph.open_blanks:
                assert item.kind == "essay_question"
            elif blank.name in variant.options:
                check_options(item, variant, blank)
            else:
                check_number(item, variant, blank)
    texts = " ".join(package.quiz.xpath("//mattext/text()"))
    images = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', texts))
    assert images == {name for name, data in package.files.items() if data.startswith(b"\x89PNG")}
    assert len(images) + 3 == len(package.files)


@pytest.mark.parametrize(
    ("key", "kind", "right", "wrong"),
    [
        ("3/5", "probability", ["0.6", "0.5991", "0.6009"], ["0.599", "0.601"]),
        ("9/14", "probability", ["0.642", "0.643", "0.642857"], ["0.641", "0.644", "0.64"]),
        ("0.9996", "probability", ["1", "0.999"], ["1.0002"]),
        ("-22/7", "number", ["-3.14", "-3.15"], ["3.14", "-3.13"]),
        ("9", "exact", ["9", "9.0"], ["9.0001", "8.9999"]),
        ("0", "probability", ["0"], ["0.0001"]),
    ],
)
def test_a_band_keeps_its_open_ends(tmp_path, key, kind, right, wrong):
    _, item = first_items(tmp_path, one_part(key, kind))
    assert [item.accepts(typed) for typed in right + wrong] == [True] * len(right) + [False] * len(wrong)


@pytest.mark.parametrize("digits", [2, 3, 6])
@pytest.mark.parametrize("key", ["9/14", "1/81", "1/219", "1/1000", "1/7001", "3/70000000"])
def test_keys_of_any_size_survive_rounding_to_four_decimals(tmp_path, key, digits):
    _, item = first_items(tmp_path, one_part(key), f"digits: {digits}")
    assert all(map(item.accepts, entries(item, Fraction(key), "probability", digits)))
    assert not item.accepts("0") and not item.accepts(entries(item, Fraction(key) * 5 / 4, "probability", digits)[0])


def test_a_small_key_is_asked_to_four_places_and_a_tiny_one_is_scaled(tmp_path):
    result, small, tiny = first_items(tmp_path, one_part("1/219") + "  tiny: {ask: x, kind: number, answer: 1/70000}\n")
    assert "4 decimal places" in small.text and small.accepts("0.00457") and not small.accepts("0.0047")
    assert "Multiply your answer by 1,000," in tiny.text and tiny.accepts("0.0143") and not tiny.accepts("0.0144")
    assert "1a" in notice(result, "fewer figures") and "1b" in notice(result, "power of ten")


def test_a_key_is_scaled_when_four_decimals_would_let_a_mistake_in(tmp_path):
    _, item = first_items(tmp_path, one_part("0.00456", mistake="0.00449"))
    assert "Multiply your answer by 10," in item.text and item.accepts("0.0456") and not item.accepts("0.0449")


def test_a_mistake_with_credit_is_still_not_listed(tmp_path):
    _, item = first_items(tmp_path, one_part("9/14", extra=", mistakes: {m: {answer: 2/3, feedback: x, credit: 1/2}}"))
    assert not item.accepts("0.667")


def test_a_mistake_too_close_to_tell_is_reported(tmp_path):
    result, item = first_items(tmp_path, one_part("201/402.1", mistake="1/2"))
    assert item.accepts("0.5") and "1a" in notice(result, "Canvas: in")


def test_an_exact_key_with_no_decimal_is_asked_rounded(tmp_path):
    result, item = first_items(tmp_path, one_part("7/3", "exact"))
    assert "3 significant figures" in item.text and item.accepts("2.33") and not item.accepts("2.3")
    assert "1a" in notice(result, "exact key")


def test_a_table_asks_for_a_posterior_that_needs_working_out(tmp_path):
    result, item = first_items(tmp_path, TABLE)
    rows = [[cell.text_content().strip() for cell in row] for row in html.fromstring(item.html).iter("tr")]
    assert rows[1:4] == [["A", "0.5", "", "", ""], ["B", "0.25", "", "?", ""], ["C", "0.25", "", "", ""]]
    assert item.accepts("0.222") and item.points == "10" and "1a–1j" in notice(result, "one cell")


def test_a_later_part_has_the_earlier_wording_but_no_earlier_key(tmp_path):
    pinned = "{coins: 8, of_a: 3, chances: [0.2, 0.7], tosses: [heads, heads, tails]}"
    _, *items = first_items(tmp_path, f"{{template: update-again, with: {pinned}, choices: [first]}}")
    last = items[-1].text
    assert re.search("A bag holds 8 coins.*probability that your coin is of type A.*first toss.*all three", last)
    assert not re.search(r"0\.375|3/8|0\.146|6/41", last) and "0.146" in str(items[1].options)
    assert "first toss" not in items[0].text


def test_a_written_answer_is_an_essay_with_its_model_answer_as_feedback(tmp_path):
    result, item = first_items(tmp_path, one_part("Because so.", "text"))
    assert item.kind == "essay_question" and "Because so." not in item.text
    assert "Because so." in item.feedback["general_fb"] and "1a" in notice(result, "SpeedGrader")


def test_text_that_canvas_would_replace_is_left_out_and_reported(tmp_path):
    template = one_part("1/3") + f"  long: {{ask: {'word ' * 3300}, kind: exact, answer: 1}}\n"
    result, item = first_items(tmp_path, template)
    assert item.accepts("0.333") and "1b" in notice(result, "left out")
    assert Package(result.folder).settings.findtext("points_possible") == "1"


def test_settings_and_rounded_points(tmp_path):
    settings = "instructions: Work **alone** & check.\ndue: 2027-01-08 17:00 +01:00"
    result, _ = first_items(tmp_path, one_part("1/3", extra=", points: 2/3"), settings)
    found = Package(result.folder).settings
    assert text_of(found.findtext("description")).startswith("Work alone & check.Type decimals with a point")
    assert (found.findtext("due_at"), found.findtext("points_possible")) == ("2027-01-08T16:00:00", "0.67")
    assert "0.67" in notice(result, "points are rounded")


def test_instructions_that_ask_for_a_fraction_are_reported(tmp_path):
    result, _ = first_items(tmp_path, one_part("1/3"), "instructions: Answer with decimals or fractions.")
    assert "the instructions" in notice(result, "only decimals")


def test_awkward_text_stays_text(tmp_path):
    _, number, pick, _ = first_items(tmp_path, AWKWARD_TEMPLATE)
    assert f"Text {AWKWARD}" in number.text and f"Ask {AWKWARD}" in number.text and "/ a/b <i> &" in number.text
    assert maths_in(number.html) == [r"\{p<1/2\} \# {\text{5}{\%}\text{ sure}} {1:NM:=7}"]
    assert text_of(number.feedback["general_fb"]) == f"Solved {AWKWARD}"
    assert list(map(text_of, pick.options.values())) == [f"= {AWKWARD}", r"%50% \(p<1/2\) or p<1/3 &"]
    assert [pick.picked(0), pick.picked(1)] == [(False, f"Not {AWKWARD}"), (True, "")]


def test_a_large_set_describes_the_figures_of_its_solutions(tmp_path, monkeypatch):
    monkeypatch.setattr(canvas, "MOST_ILLUSTRATED_SHEETS", 2)
    result, _ = made(tmp_path, ["beta-posterior"], "canvas", 3)
    package = Package(result.folder)
    assert len(package.files) == 3 and "[Figure: " in package.groups[0][0].feedback["general_fb"]
    assert notice(result, "describe their figures")


def test_a_named_set_shows_no_ids_and_a_rerun_changes_nothing(tmp_path, monkeypatch):
    roster = write_roster(tmp_path, ["ana4417", "ben9902"])
    result, _ = made(tmp_path, ["beta-posterior"], "canvas", 0, roster=roster)
    package = Package(result.folder)
    assert len(package.groups[0]) == 2 and not re.search(b"ana4417|ben9902", b"".join(package.files.values()))
    monkeypatch.setattr("time.time", lambda: 2e9)
    again, _ = made(tmp_path, ["beta-posterior"], "canvas", 0, roster=roster)
    assert again.new_files + again.changed_files == []
