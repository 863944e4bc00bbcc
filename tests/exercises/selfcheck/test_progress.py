"""What counts as solved, and what a page keeps of it."""

from support.pages import PINNED, build, fence, visit

RECORD = "practiceProgress().of(document.querySelector('.practice').dataset.key)"


def solve(page):
    alpha, beta, heads, tails = page.evaluate(
        "document.querySelector('.asked p').textContent.match(/\\d+/g).map(Number)"
    )
    page.fill('[name="1a"]', str(alpha + heads))
    page.fill('[name="1b"]', f"{alpha + heads}/{alpha + beta + heads + tails}")
    page.click(".check")
    return page.inner_text("#Progress strong")


def open_solution(page):
    page.click(".solution summary")
    page.wait_for_function(f"{RECORD}.opened.length")


def test_an_exercise_whose_solution_was_opened_counts_only_on_new_numbers(page, tmp_path):
    visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED), variants=3))
    open_solution(page)
    page.click(".clear")
    page.reload()
    page.wait_for_selector("#Progress")
    assert solve(page) == "Exercises solved: 0 of 1."
    assert "on new numbers" in page.inner_text(".tally")
    page.click(".next")
    assert solve(page) == "Exercises solved: 1 of 1."


def test_an_exercise_with_no_other_numbers_can_be_solved_again_from_memory(page, tmp_path):
    visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED), variants=1))
    open_solution(page)
    assert solve(page) == "Exercises solved: 0 of 1."
    page.click(".clear")
    assert solve(page) == "Exercises solved: 1 of 1."


def test_a_named_mistake_is_kept_once_for_each_set_of_numbers(page, tmp_path):
    visit(page, build(tmp_path, fence("exercise coin.yaml", PINNED), variants=3))
    page.fill('[name="1b"]', "2/3")
    page.click(".check")
    page.click(".check")
    assert page.evaluate(RECORD)["mistakes"] == {"map": [0]}
