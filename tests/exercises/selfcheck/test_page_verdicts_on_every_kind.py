"""The page's verdict against the grader's, for each answer in the bank that is more than one number or one option."""

from collections import Counter

from bayesquiz.exercises.selfcheck.checks import checks
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.keys.bands import mistake_spans
from bayesquiz.grader.keys.scheme import Credits
from bayesquiz.grader.marking.entries import judge
from bayesquiz.grader.submissions.model import Entry
from support.lms_quizzes import every_exercise
from support.pages import build, fence, visit

ENTER_EACH = """(cases) => cases.map(([label, entry]) => {
    const boxes = [...document.querySelectorAll(`[name="${label}"]`)];
    for (const box of boxes) {
        if (box.type === "checkbox") box.checked = entry.includes(box.value);
        else box.value = entry;
    }
    boxes[0].dispatchEvent(new Event("input", {bubbles: true}));
    boxes[0].dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
    return document.querySelector(`#note-${label} b`).dataset.verdict;
})"""


def entries_for(node, variant):
    """The key, each named mistake and some slips, in full and rounded."""
    kind, key, chance = node.blank.kind, variant.values[node.blank.name], Chance(node.blank.name)
    values = [key, *(span.value for _, span in mistake_spans(node, variant.key))]
    options = variant.options.get(node.blank.name, ())
    for value in [*values, *(kind.slip(key, chance) for _ in range(4))]:
        for habit, digits in (("fraction", 6), ("decimal", 3), ("decimal", 2)):
            yield kind.simulate(value, habit, digits, options, chance)


def test_the_page_and_the_grader_agree_on_every_kind(page, tmp_path, monkeypatch):
    shown = []

    def noting_the_variant(wording, variant, *arguments, **options):
        shown.append(variant)
        return checks(wording, variant, *arguments, **options)

    monkeypatch.setattr("bayesquiz.exercises.selfcheck.panels.checks", noting_the_variant)
    blocks = "".join(fence("exercise", f"template: {name}\ndigits: 3") for name in every_exercise())
    visit(page, build(tmp_path, blocks, variants=1))
    cases = [
        (variant, node, entry)
        for variant in shown
        for node in variant.graph.nodes.values()
        if not (node.blank.kind.is_scalar or node.condition)
        for entry in dict.fromkeys(entries_for(node, variant))
    ]
    expected = [judge(node, variant, Entry(entry), Credits())[0].verdict for variant, node, entry in cases]
    sent = [(node.blank.label, entry) for _, node, entry in cases]
    assert [
        each for each in zip(sent, page.evaluate(ENTER_EACH, sent), expected, strict=True) if each[1] != each[2]
    ] == []
    assert len({node.blank.kind.name for _, node, _ in cases}) == 7
    assert min(Counter(expected)[each] for each in ("right", "mistake", "wrong", "coarse")) >= 3
