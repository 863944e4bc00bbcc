"""How keys of the newer kinds are printed, corrected and explained."""

import pytest

import bayesquiz
from bayesquiz.grader.formulas import FormulaError, compile_formula
from support.classes import read_csv
from support.kinds import PINNED
from support.lms_quizzes import made, notice, one_part
from support.marking import deal, exercise_from, verdicts


def solution_of(folder, template):
    exercise_from(folder, template)
    return bayesquiz.show(folder / "template.yaml").text


def test_a_fraction_of_hundreds_of_digits_is_given_as_a_decimal(tmp_path):
    template = one_part("0.997 ** 200") + "solution: It is << only >>, or << only | fraction >>.\n"
    result, _ = made(tmp_path, [template], "html", 1)
    (row,) = read_csv(result.folder / "private" / "key.csv")
    assert (row["exact"], row["decimal"]) == ("", f"{0.997**200:.6f}")
    (variant,) = deal(exercise_from(tmp_path, template))
    assert verdicts(variant, only=row["decimal"]) == verdicts(variant, only="0.997^200") == ["right"]
    assert "It is 0.548, or 0.548." in solution_of(tmp_path, template)


def test_an_interval_is_printed_in_one_pair_of_brackets(tmp_path):
    template = """
        title: Ends
        let: {wide: 'Uniform(0, 8).interval(0.5)', pair: '[2, 6]', ends: 'sorted(Uniform(0, 8).interval(0.5))'}
        parts: {ci: {ask: x, kind: interval, answer: '[1, 3]'}}
        solution: Thus << ci >> and << wide >> and [<< ci >>], not << pair >> or << ci[0] >> or << ends >>.
    """
    assert "Thus (1, 3) and (2, 6) and [1, 3], not 2, 6 or 1 or 2, 6." in solution_of(tmp_path, template)


@pytest.mark.parametrize(
    ("kind", "extra", "old", "new"),
    [
        ("expression", ", variables: {x: [0, 1]}", "x^2", "x^3"),
        ("sketch", ", prior: 'Beta(2, 2)'", "'Beta(9, 5)'", "'Beta(5, 9)'"),
    ],
)
def test_a_correction_counts_the_sheets_whose_formula_or_sketch_changed(tmp_path, kind, extra, old, new):
    made(tmp_path, [one_part(old, kind, extra=extra)], "html", 1)
    reworded, _ = made(tmp_path, [one_part(old, kind, extra=f"{extra}, hint: Think")], "html", 1, keep_numbers=True)
    corrected, _ = made(tmp_path, [one_part(new, kind, extra=extra)], "html", 1, keep_numbers=True)
    assert "on 0 sheets" in notice(reworded, "Keys changed") and "on 1 sheet." in notice(corrected, "Keys changed")


@pytest.mark.parametrize(
    ("formula", "remedy"),
    [
        ("r * e^-r", r"write exp\(-r\)"),
        ("2r", r"write \* between a number and a name"),
        ("n r", r"write \* between two factors"),
        ("(1 - r) n", r"write \* after a closing bracket"),
        ("(1 - r)2", r"write \* after a closing bracket"),
        ("r^n(1 - r)^2", r"is a \* missing"),
        ("(1 - r)(1 + r)", r"is a \* missing"),
        ("nr / 2", r"write n \* r"),
        ("(n) if r else", "write it like"),
    ],
)
def test_a_formula_written_as_on_paper_is_told_its_remedy(formula, remedy):
    with pytest.raises(FormulaError, match=remedy):
        compile_formula(formula, ("r", "n"))


def test_pi_is_a_number_unless_the_template_has_its_own_or_the_answer_is_algebra(tmp_path):
    template = (
        one_part("2 * pi", "number") + "  f: {ask: x, kind: expression, variables: {x: [0, 1]}, answer: pi * e^x}\n"
    )
    (variant,) = deal(exercise_from(tmp_path, template))
    assert verdicts(variant, only="6.28", f="π exp(x)") == ["right", "right"]
    assert "pi" in variant.printed(variant.graph.nodes["f"].blank, variant.values["f"]).exact
    (own,) = deal(exercise_from(tmp_path, "let: {pi: 0.25}\n" + template))
    assert verdicts(own, only="0.5", f="exp(x)/4") == ["right", "right"]


def test_a_practice_page_says_that_it_cannot_check_a_free_choice(tmp_path):
    (tmp_path / "quiz.yaml").write_text(f"title: Open\nexercises: [{PINNED}]\n")
    bayesquiz.selfcheck(tmp_path / "quiz.yaml", out=tmp_path / "page.html", variants=2)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert page.count("this page cannot check yours") == page.count("Work from the example above") == 1
    assert page.index("cannot check yours") < page.index('id="ask-1i"') < page.index("Work from the example above")
