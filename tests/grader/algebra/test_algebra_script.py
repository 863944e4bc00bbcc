"""The pages' algebra against the grader's, in Chromium."""

import json
from functools import cache

from bayesquiz.exercises.writers.layouts import scripts
from bayesquiz.grader import typed
from bayesquiz.grader.algebra import read_algebra, readable_text, script_tables
from bayesquiz.grader.algebra.reader import has_other_range, script_scope
from support.algebra import WORKED, mangled_entries, target, worked_cases

JUDGE_ALL = """(json) => {
    const [numberTables, tables, questions, cases] = JSON.parse(json);
    const [numbers, algebra] = [numberReader(numberTables), algebraReader(tables)];
    const compare = algebraComparer(tables, algebra.parts);
    return JSON.stringify(cases.map(([at, entry]) => {
        const [scope, target] = questions[at];
        try {
            const term = algebra.read(entry, scope, numbers);
            return [algebra.text(term), compare(term, target), algebra.hasOtherRange(entry, target.ranges)];
        } catch (error) {
            return [error.message];
        }
    }));
}"""

cached_target = cache(target)


def in_python(scope, key, entry):
    try:
        term = read_algebra(entry, scope)
    except typed.Unreadable as refusal:
        return [str(refusal)]
    return [readable_text(term), cached_target(key, scope).compare(term, 3), has_other_range(entry, scope)]


def test_both_give_the_same_readings_messages_and_verdicts(page):
    keys = [(scope, key) for scope, key, _ in WORKED]
    questions = [(script_scope(scope), target(key, scope).for_script(3)) for scope, key in keys]
    cases = [case[:3] for case in worked_cases()] + list(mangled_entries(5000))
    cases += [(*keys[0], entry) for entry in ("😀" * 1000, "😀" * 1001, *script_tables()["characters"])]
    needed = scripts("numbers", "algebra/reader", "algebra/values", "algebra/fitting", "algebra/verdicts")
    page.set_content(f"<script>{needed}</script>")
    sent = [typed.script_tables(), script_tables(), questions, [(keys.index(case[:2]), case[2]) for case in cases]]
    in_browser = json.loads(page.evaluate(JUDGE_ALL, json.dumps(sent, default=str)))
    pairs = zip(cases, in_browser, strict=True)
    assert [(case[2], got, wanted) for case, got in pairs if got != (wanted := in_python(*case))] == []
    assert 0.2 < sum(len(got) == 3 for got in in_browser) / len(cases) < 0.7
