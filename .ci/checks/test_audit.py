from pathlib import Path

import bayesquiz

EXAMPLES = Path(__file__).parents[3] / "shared" / "examples"


def test_the_example_template_and_quiz_have_no_faults():
    checked = bayesquiz.check(EXAMPLES / "coin.yaml", EXAMPLES / "quiz.yaml")
    assert (len(checked.audits), checked.faults) == (5, [])
