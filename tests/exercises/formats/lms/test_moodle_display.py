"""What Moodle's own page does to a question: pop-ups are not typeset, and boxes are wide."""

import re

from support.lms_quizzes import made, one_part
from support.moodle import imported

# The rules of Moodle's theme that size a box, and the width of its question panel on a laptop.
PANEL = (
    "<style>input {max-width: 100%; box-sizing: border-box}</style><div style='width: 617px; font: 15px sans-serif'>"
)


def question(folder, exercise):
    result, _ = made(folder, [exercise], "moodle", copies=1)
    ((only,),) = imported(result.folder).values()
    return only


def test_the_feedback_on_a_typed_answer_has_its_formulas_in_plain_text(tmp_path):
    feedback = r"Not $\frac{a + 1}{3} < \theta^2$ here."
    template = one_part("9/14", extra=f", mistakes: {{map: {{answer: 1/5, feedback: '{feedback}'}}}}")
    (box,) = question(tmp_path, template).boxes
    assert box.mark("0.2") == (0, "Not (a + 1)/3 < θ² here.")


def test_a_bayes_table_fits_the_panel(tmp_path, page):
    html = re.sub(r"\{#\d+\}", '<input size="16">', question(tmp_path, "three-coins").html)
    page.set_content(PANEL + re.sub(r"\\\(.*?\\\)", "P(D|H)", html))
    assert page.locator("table input").count() >= 12
    assert page.locator("table:has(input)").bounding_box()["width"] <= 617
    assert all(box.bounding_box()["width"] > 80 for box in page.locator("table input").all())


def test_two_mistakes_with_one_value_are_both_told(tmp_path):
    twins = ", mistakes: {one: {answer: 1/5, feedback: First.}, two: {answer: 0.2, feedback: Second.}}"
    (box,) = question(tmp_path, one_part("9/14", extra=twins)).boxes
    assert box.mark("0.2") == (0, "More than one mistake gives this answer. Perhaps:First.Or perhaps:Second.")
