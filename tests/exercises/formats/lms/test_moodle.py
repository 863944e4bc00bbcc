import re
from fractions import Fraction
from pathlib import Path

import pytest
from lxml import etree, html

from support.classes import write_roster
from support.lms_quizzes import (
    AWKWARD,
    AWKWARD_TEMPLATE,
    every_exercise,
    honest,
    in_moodle,
    made,
    maths_in,
    notice,
    one_part,
    slips,
    text_of,
)
from support.marking import to_figures
from support.moodle import imported


def first_question(folder, exercise, settings=""):
    result, _ = made(folder, [exercise], "moodle", 1, settings)
    ((question,),) = imported(result.folder).values()
    return result, question


def credits(box, *typed):
    return [box.mark(text)[0] for text in typed]


def marked(boxes, entries):
    """A blank's share of its marks, and all that its boxes say."""
    credits, feedback = zip(*(box.mark(entry) for box, entry in zip(boxes, entries, strict=True)), strict=True)
    return sum(credits) / len(credits), "".join(feedback)


def check_marking(boxes, variant, blank):
    key = variant.values[blank.name]
    assert [marked(boxes, in_moodle(variant, blank, key, way))[0] for way in range(3)] == [1, 1, 1], blank.label
    if blank.kind.name == "sketch":
        assert sorted(boxes[0].mark(at)[0] for at in range(4)) == [0, 0.5, 0.5, 1]
        return
    for mistake, value in slips(variant, blank):
        credit, feedback = marked(boxes, in_moodle(variant, blank, value))
        if blank.kind.is_scalar:
            assert credit == pytest.approx(float(mistake.credit)) and feedback, (blank.label, mistake.name)
        else:
            # The items that a mistake leaves alone keep their shares.
            assert credit < 1 and (feedback or blank.kind.has_options), (blank.label, mistake.name)


@pytest.mark.parametrize("template", every_exercise(), ids=lambda name: Path(name).stem)
def test_the_key_earns_full_marks_and_a_named_mistake_only_its_own_credit(tmp_path, template):
    result, handout = made(tmp_path, [template], "moodle", 6)
    (questions,) = imported(result.folder).values()
    assert len({question.idnumber for question in questions}) == 6
    for sheet, question in zip(handout.record.sheets, questions, strict=True):
        assert question.name.endswith(f"(sheet {sheet.owner})")
        ((exercise, variant),) = handout.variants(sheet)
        boxes, worth = question.boxes_of, set()
        assert set(boxes) == {blank.label for blank in exercise.scheme.blanks}
        for blank in exercise.scheme.blanks:
            weight = sum(box.weight for box in boxes[blank.label])
            if blank.kind.name in ("text", "expression") or blank.name in variant.graph.open_blanks:
                assert weight == 0
            else:
                worth.add(weight / blank.points)
                check_marking(boxes[blank.label], variant, blank)
        assert len(worth) == 1
        assert not re.search(r"<(svg|math|style|details|input)|=.data:", question.html + question.solution)
        assert not re.search(r"as a (fraction|ratio)|2:7", text_of(question.html))
        for drawing in (*question.files["questiontext"].values(), *question.files["generalfeedback"].values()):
            assert etree.fromstring(drawing).tag == "{http://www.w3.org/2000/svg}svg"


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("3/5", ["0.6", "0.5991", "0.6009", ".6", "6e-1"], ["0.599", "0.601"]),
        ("9/14", ["0.642", "0.643", "0.642857"], ["0.641", "0.644", "9/14", "0.6"]),
        ("1/10", ["0.1", "0.09995", "0.1009"], ["0.0999", "0.101"]),
        ("0.6429999", ["0.642", "0.643"], ["0.644", "0.641"]),
        ("0.9996", ["1", "0.999"], ["1.0002", "0.998"]),
        ("1/70000000", ["1.43e-8", "0.0000000142"], ["0", "1.44e-8"]),
        ("0", ["0", "0.000"], ["0.0001"]),
    ],
)
def test_a_band_keeps_its_open_ends(tmp_path, key, right, wrong):
    (box,) = first_question(tmp_path, one_part(key))[1].boxes
    assert credits(box, *right, *wrong) == [1] * len(right) + [0] * len(wrong)


@pytest.mark.parametrize("digits", [2, 5, 10])
@pytest.mark.parametrize("key", ["-22/7", "123456789/7", "1/3000"])
def test_any_size_sign_and_precision(tmp_path, key, digits):
    (box,) = first_question(tmp_path, one_part(key, "number"), f"digits: {digits}")[1].boxes
    assert credits(box, *honest(Fraction(key), "number", digits)) == [1, 1, 1]
    assert credits(box, to_figures(Fraction(key) * (1 + Fraction(20, 10**digits)), 15)) == [0]


def test_the_answer_on_show_is_the_key_and_the_width_of_a_box_says_nothing(tmp_path):
    result, _ = made(tmp_path, [one_part("9/14"), one_part("7", "exact")], "moodle", 1)
    long, short = (question.boxes[0] for (question,) in imported(result.folder).values())
    assert (long.alternatives[0][:2], short.alternatives[0][:2]) == ((1, "0.643:0"), (1, "7:0"))
    assert long.width == short.width


def test_coarse_answers_and_mistakes_earn_their_part_credit(tmp_path):
    template = one_part("9/14", extra=", mistakes: {map: {answer: 2/3, feedback: The MAP., credit: 1/3}}")
    (box,) = first_question(tmp_path, template, "coarse: 1/4")[1].boxes
    assert box.mark("0.64") == (0.25, "This is rounded too far: give 3 significant figures.")
    assert box.mark("0.667") == (pytest.approx(1 / 3), "The MAP.")


def test_half_points_become_whole_weights_and_the_teacher_is_told_the_marks(tmp_path):
    result, _ = made(tmp_path, ["three-coins", "{template: ghost-data, points: 2.5}"], "moodle", 1)
    bank = imported(result.folder)
    coins, ghosts = ([box.weight for box in question.boxes] for (question,) in bank.values())
    assert (coins, ghosts) == ([1, 1, 1, 2] * 3 + [1], [1] * 5)
    assert [path.split("/")[3] for path in bank] == [
        "1. Three types of coin (8 marks)",
        "2. The prior as ghost data (2.5 marks)",
    ]
    assert "marks to 8, 2.5;" in notice(result, "random question")


def test_weights_stay_within_what_moodle_stores(tmp_path):
    parts = "".join(f"  p{n}: {{ask: x, kind: exact, answer: 1, points: 1/{n}}}\n" for n in (1, 997, 991))
    weights = [box.weight for box in first_question(tmp_path, f"title: T\nparts:\n{parts}")[1].boxes]
    assert weights == [9980, 10, 10]


def test_an_exact_key_with_no_decimal_is_asked_as_a_fraction(tmp_path):
    result, question = first_question(tmp_path, one_part("7/3", "exact", "5/2"))
    assert credits(question.boxes[0], "7/3", "7 / 3", "7", "2.33") == [1, 1, 0, 0]
    assert question.boxes[0].mark("5/2") == (0, "Slipped.")
    assert "fraction in lowest terms" in question.html and "significant" not in question.html
    assert "1a" in notice(result, "no decimal")


def test_odds_are_asked_as_one_decimal(tmp_path):
    _, question = first_question(tmp_path, one_part("3/8", "odds"))
    assert "the odds as one decimal number" in question.html
    assert credits(question.boxes[0], "0.375", "3:8") == [1, 0]


def test_a_written_answer_is_collected_for_no_marks(tmp_path):
    template = one_part("1/3") + "  why: {ask: Why, kind: text, answer: Because so., points: 2}\n"
    result, question = first_question(tmp_path, template)
    assert [box.weight for box in question.boxes] == [1, 0]
    assert "Because so." in question.solution and "Because so." not in question.html
    assert "1b" in notice(result, "written answer") and "marks to 1;" in notice(result, "random question")


def test_a_question_of_only_written_answers_has_a_weight_to_divide_by(tmp_path):
    result, question = first_question(tmp_path, one_part("Because.", "text"))
    assert question.boxes[0].weight == 1 and "marks to 0;" in notice(result, "random question")


def test_a_mistake_too_close_to_tell_never_takes_marks_from_the_key(tmp_path):
    result, question = first_question(tmp_path, one_part("201/402.1", mistake="1/2"))
    assert question.boxes[0].mark("0.500") == (1, "")
    assert "1a" in notice(result, "Moodle: in")


def test_a_numeric_part_offered_as_a_choice(tmp_path):
    pinned = "with: {alpha: 3, beta: 3, heads: 6, tails: 2}"
    _, question = first_question(tmp_path, f"{{template: mean-and-map, {pinned}, choices: [mean]}}")
    options = question.by_label["1c"].alternatives
    assert [text_of(answer)[3:] for share, answer, _ in options if share] == ["0.643"]
    assert all(feedback for share, _, feedback in options if not share)


def test_wording_that_asks_for_a_fraction_is_reported(tmp_path):
    result, _ = first_question(tmp_path, one_part("1/3").replace("How much", "Answer as a fraction"))
    assert "exercise 1" in notice(result, "only decimals")


def test_awkward_text_stays_text(tmp_path):
    result, question = first_question(tmp_path, AWKWARD_TEMPLATE)
    number, pick, _ = question.boxes
    shown = text_of(question.html)
    assert f"Text {AWKWARD}" in shown and f"Ask {AWKWARD}" in shown and "{2:SA:=code}" in shown
    assert text_of(question.solution) == f"Solved {AWKWARD}"
    assert maths_in(question.html) == [r"\{p<1/2\} \# {\text{5}{\%}\text{ sure}} {1:NM:=7}"]
    assert number.mark("0.143") == (0, f"Slip {AWKWARD} 1/2{{}}#")
    assert [pick.mark(0), pick.mark(1)] == [(0, f"Not {AWKWARD}"), (1, "")]
    assert [text_of(answer).replace("< ", "<") for _, answer, _ in pick.alternatives] == [
        f"A) = {AWKWARD}",
        r"B) %50% \(p<1/2\) or p<1/3 &",
    ]
    (path,) = imported(result.folder)
    assert re.split(r"(?<!/)/(?!/)", path)[3:] == ["1. // a//b &lt;i&gt; &amp; P(n) {1:NM:=7} (3 marks)"]


def test_no_text_is_left_to_the_emoticon_filter(tmp_path):
    _, question = first_question(tmp_path, AWKWARD_TEMPLATE)
    inside = [text for box in question.boxes for _, *texts in box.alternatives for text in texts]
    root = html.fragment_fromstring("".join([question.html, question.solution, *inside]), create_parent=True)
    assert "(n)" in root.text_content()
    assert "(n)" not in "".join(root.xpath('.//text()[not(ancestor::span[@class="nolink"])]'))


def test_a_character_that_xml_forbids_cannot_spoil_the_file(tmp_path):
    _, question = first_question(
        tmp_path, one_part("1/3").replace("How much", r'"Form\ufffefeed"').replace("One", r'"\ufffe!"')
    )
    assert "feed" in question.html


def test_hints_are_shown_only_when_the_quiz_gives_them(tmp_path):
    template = one_part("1/3", extra=", hint: Think twice")
    assert "Think twice" not in first_question(tmp_path, template)[1].html
    assert "Think twice" in first_question(tmp_path, template, "hints: true")[1].html


def test_a_corrected_key_that_no_option_gives_cannot_stop_the_import(tmp_path):
    exercises = ["{template: mean.yaml, choices: [only]}", "beta-posterior"]
    for key, options in (("1/3", {}), ("1/4", {"keep_numbers": True})):
        (tmp_path / "mean.yaml").write_text(one_part(key, mistake="1/2"))
        result, _ = made(tmp_path, exercises, "moodle", 2, **options)
    assert [len(questions) for questions in imported(result.folder).values()] == [0, 2]
    assert "exercise 1" in notice(result, "left out")


def test_a_named_set_shows_no_ids_and_a_rerun_changes_nothing(tmp_path):
    roster = write_roster(tmp_path, ["ana4417", "ben9902"])
    result, _ = made(tmp_path, ["beta-posterior"], "moodle", 0, roster=roster)
    written = (result.folder / "private" / "moodle.xml").read_text("utf-8")
    assert written.count('type="cloze"') == 2 and not re.search("ana4417|ben9902", written)
    assert notice(result, "drawn at random")
    again, _ = made(tmp_path, ["beta-posterior"], "moodle", 0, roster=roster)
    assert again.new_files + again.changed_files == []
