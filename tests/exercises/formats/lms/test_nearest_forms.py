"""What Moodle and Canvas make of answers that are more than one number or one option."""

import pytest

import bayesquiz
from support import canvas, lms_quizzes, moodle
from support.classes import read_csv, write_quiz, write_roster
from support.kinds import PINNED
from support.lms_quizzes import one_part, text_of


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    quiz, roster = write_quiz(folder, [PINNED]), write_roster(folder, ["ana@uni.example"])
    return bayesquiz.make(quiz, roster=roster, out=folder / "set", formats=["moodle", "canvas"])


@pytest.fixture(scope="module")
def question(made):
    ((question,),) = moodle.imported(made.folder).values()
    return question


def right(box):
    return [answer for share, answer, _ in box.alternatives if share > 0]


def test_make_names_each_part_that_is_changed(made):
    for system, labels in (
        ("Moodle", ("1a, 1b, 1c", "1e", "1h, 1i")),
        ("Canvas", ("1a, 1b, 1c", "1d", "1e", "1h, 1i")),
    ):
        told = [notice for notice in map(str, made.notices) if notice.startswith(system)]
        assert [sum(f" {each}" in notice for notice in told) for each in labels] == [1] * len(labels)


def test_moodle_has_a_box_for_each_item_and_they_share_the_points(question):
    family, alpha, beta, low, high, *_, ticks = question.boxes[:9]
    assert [box.weight for box in question.boxes] == [4, 4, 4, 6, 6, 4, 4, 4, 12, 3, 3, 3, 3, 12, 12, 0, 0]
    assert right(family) == ["Beta(alpha, beta)"]
    assert [box.mark(typed)[0] for box, typed in ((alpha, "9"), (beta, "6"), (low, "0.386"), (high, "0.86"))] == [
        1,
        0,
        1,
        0.5,
    ]
    assert alpha.mark("6") == (0, "You left out the prior.")
    assert [share for share, _, _ in ticks.alternatives] == [0.5, 0.5, -0.5, -0.5]
    assert [right(menu) for menu in question.boxes[9:13]] == [["C"], ["B"], ["A"], ["D"]]
    assert [question.boxes[13].mark(typed)[0] for typed in ("0.825", "0.82")] == [1, 0]


@pytest.mark.parametrize(
    ("typed", "verdicts"),
    [
        (
            "Beta(alpha, beta)|9|5|0,386|0.861|9/14|2/3|0.0153|A; B|C|B|A|D|0.85|0.15|Beta(10; 10)|4/7",
            ["right"] * 9,
        ),
        (
            "Gamma(shape, rate)|9|5|0.386|||||A|C|C|A|D||||",
            ["wrong", "review", "blank", "wrong", "review", "blank", "blank", "blank", "blank"],
        ),
    ],
)
def test_grade_puts_the_boxes_of_an_export_together_again(made, question, tmp_path, typed, verdicts):
    row = moodle.attempt("ana@uni.example", [(question, None)])
    row["Response 1"] = "; ".join(f"part {at}: {given}" for at, given in enumerate(typed.split("|"), 1))
    bayesquiz.grade(made.folder, moodle.export(tmp_path / "responses.csv", [row]))
    assert [row["verdict"] for row in read_csv(made.folder / "results" / "answers.csv")] == verdicts


def test_canvas_asks_for_one_number_or_has_a_question_type_of_its_own(made):
    posterior, middle, _, claims, ranking, above, _, own, own_mean = (
        item for (item,) in canvas.Package(made.folder).groups
    )
    assert "enter only its alpha" in posterior.text and posterior.accepts("9") and not posterior.accepts("5")
    assert "enter only its lower end" in middle.text and middle.accepts("0.386") and not middle.accepts("0.427")
    combinations = list(map(text_of, claims.options.values()))
    assert claims.kind == "multiple_choice_question" and len(set(combinations)) == 14
    assert [text for at, text in enumerate(combinations) if claims.picked(at)[0]] == ["A and B only"]
    assert max(text.count(",") for text in combinations) == 1 and claims.picked(combinations.index("C only"))[1]
    assert ranking.kind == "matching_question" and "C) The share of heads" in ranking.text
    assert [ranking.options[each] for each in ranking.element.xpath(".//varequal/text()")] == list("CBAD")
    assert above.accepts("0.825") and not above.accepts("0.82")
    assert own.kind == own_mean.kind == "essay_question"


def test_canvas_offers_some_combinations_of_many_options_and_the_key_is_one(tmp_path):
    options = ", ".join(f"{name}: Claim {name}" for name in "pqrstu")
    template = one_part("'[p, q, r, s, u]'", "select", extra=f", shuffle: false, options: {{{options}}}")
    result, _ = lms_quizzes.made(tmp_path, [template], "canvas", 1)
    ((item,),) = canvas.Package(result.folder).groups
    assert len(item.options) == 14 and "F) Claim u" in item.text
    assert [text for at, text in enumerate(map(text_of, item.options.values())) if item.picked(at)[0]] == [
        "A, B, C, D and F only"
    ]
