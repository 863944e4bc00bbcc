import itertools
import re
from fractions import Fraction

import pytest
import yaml
from click.testing import CliRunner

import bayesquiz
from bayesquiz.cli import main
from bayesquiz.exercises.loading.bank import DATA
from support.classes import write_quiz

SOUND = """\
title: Planted
draw:
  n: integer(5, 14)
  k: integer(0, n)
let:
  rest: n - k
text: You see << k >> heads and << rest >> tails.
parts:
  a:
    ask: What is $a$?
    kind: exact
    answer: k + 2
  mean:
    ask: What is the mean?
    kind: probability
    answer: a / (n + 4)
    mistakes:
      ml:
        answer: k / n
        feedback: The prior counts too.
"""


def part(kind, answer, more=""):
    return SOUND + f"  extra:\n    ask: And this?\n    kind: {kind}\n    answer: {answer}\n{more}"


def mistake(answer, feedback="Not so."):
    return SOUND + f"      other:\n        answer: {answer}\n        feedback: {feedback}\n"


def choice(answer, more=""):
    return part("choice", answer, "    options: [up, down]\n" + more)


def saved(folder, text):
    (folder / "planted.yaml").write_text(text, "utf-8")
    return folder / "planted.yaml"


def command(*args):
    return CliRunner().invoke(main, ["check", *map(str, args)])


RARE = "<% if k == 3 and n == 7 %>$\\thetaa$<% endif %>"
VAST = SOUND.replace("integer(5, 14)", "integer(5, 104)")

# The kind, the template, what is on the faulty line, and what must be true of the values that come with it.
PLANTED = {
    "division by zero": ("undefined", part("number", "n / k"), "n / k", lambda n, k: k == 0),
    "at the edge of a vast space": (
        "undefined",
        SOUND.replace("(5, 14)", "(5000, 9000)") + "  extra: {ask: And this, kind: number, answer: n / k}\n",
        "extra:",
        lambda n, k: k == 0,
    ),
    "out of range": ("undefined", part("probability", "k / 12"), "k / 12", lambda n, k: k > 12),
    "no such attribute": ("undefined", part("number", "Beta(a, n).maen"), "maen", None),
    "impossible condition": ("undrawable", SOUND + "require: k > n\n", "k > n", None),
    "empty range": ("undrawable", SOUND.replace("(0, n)", "(n, 0)"), "(n, 0)", None),
    "alike options": ("undrawable", choice("up").replace("[up, down]", "{up: Up, down: up.}"), "answer: up", None),
    "mistake is the key": ("mistake", mistake("(k + 2) / (n + 4)"), "(k + 2) /", None),
    "mistake is nearly the key": ("mistake", mistake("a / (n + 4.001)"), "4.001", None),
    "twin mistakes": ("mistake", mistake("1 - rest / n"), "1 - rest", None),
    "valueless mistake": ("mistake", mistake("Beta(a, n).mod"), ".mod", None),
    "mistaken option is the key": (
        "mistake",
        choice("up", "    mistakes:\n      same: {answer: up, feedback: No.}\n"),
        "same:",
        None,
    ),
    "mostly one key": ("guessable", part("exact", "min(k, 2)"), "min(k", lambda n, k: k >= 2),
    "keys in one band": ("guessable", part("number", "5000 + k / 10"), "5000", None),
    "mostly one option": ("guessable", choice("up if k > 0 else down"), "up if", lambda n, k: k > 0),
    "fixed letter": ("guessable", choice("down", "    shuffle: false\n"), "answer: down", None),
    "ugly key": (
        "ugly",
        part("number", "k / 997 + n / 1009"),
        "997",
        lambda n, k: (Fraction(k, 997) + Fraction(n, 1009)).denominator > 10**6,
    ),
    "ugly given": (
        "ugly",
        SOUND.replace("let:", "let:\n  p: n / 1013").replace("tails.", "tails, << p >>."),
        "1013",
        None,
    ),
    "endless decimal": ("exact", part("exact", "k / 3"), "k / 3", lambda n, k: k % 3),
    "wide band": ("band", part("number", "mean - (k + 2) / (n + 4) + (k + 1) / 4000"), "4000", None),
    "rare hint": ("maths", part("number", "n", f"    hint: {RARE}\n"), "thetaa", lambda n, k: (n, k) == (7, 3)),
    "rare option": (
        "maths",
        choice("up").replace("[up, down]", f"\n      up: Up {RARE}\n      down: Down"),
        "thetaa",
        lambda n, k: (n, k) == (7, 3),
    ),
    "every option": ("maths", choice("up").replace("[up, down]", "[up, $<< k >>^$]"), "options", None),
    "rare feedback": ("maths", mistake("2", RARE), "thetaa", lambda n, k: (n, k) == (7, 3)),
    "branch too rare to sample": (
        "maths",
        VAST + "solution: |\n  <% if k > 3 %>\n  One.\n  <% elif k == 3 %><% if n != 97 %>Two.<% else %>\n"
        "  Three.\n  $\\frac{<< k >>}$\n  <% endif %><% endif %>\n",
        "frac",
        lambda n, k: (n, k) == (97, 3),
    ),
    "missing item": (
        "wording",
        SOUND.replace("let:", "let:\n  xs: steps(0, 12)") + "solution: Take << xs[k] >>.\n",
        "xs[k]",
        lambda n, k: k > 12,
    ),
    "unused let": ("unused", SOUND.replace("let:", "let:\n  spare: n * 2"), "spare", None),
    "unused draw": ("unused", SOUND.replace("draw:", "draw:\n  spare: [1, 2]"), "spare", None),
    "unused figure": (
        "unused",
        SOUND + "figures:\n  spare: {description: A., curves: {A: 'Beta(a, n)'}}\n",
        "spare",
        None,
    ),
    "value never shown": (
        "hidden",
        part("exact", "k + bonus").replace("draw:", "draw:\n  bonus: [1, 2, 3]"),
        "bonus: [",
        None,
    ),
}


@pytest.mark.parametrize(("kind", "text", "on_line", "shows_it"), PLANTED.values(), ids=PLANTED)
def test_a_planted_fault_is_found_and_its_values_reproduce_it(tmp_path, kind, text, on_line, shows_it):
    path = saved(tmp_path, text)
    [fault] = bayesquiz.check(path).faults
    assert (fault.kind, fault.file) == (kind, str(path))
    assert on_line in text.splitlines()[fault.line - 1]
    assert shows_it is None or shows_it(**yaml.safe_load(fault.values))

    quiz = write_quiz(tmp_path, [f"{{template: planted.yaml, with: {fault.values}}}"])
    assert (kind, fault.line) in [(each.kind, each.line) for each in bayesquiz.check(quiz).faults]
    if kind in ("undefined", "undrawable", "maths", "wording"):
        with pytest.raises(bayesquiz.InputError):
            bayesquiz.show(path, pins=fault.values)


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        part("number", "n / k") + "require: k > 0\n",
        SOUND + "prefer: n / k > 1\n",
        choice("up"),
        choice("up if 2 * k > n else down", "    shuffle: false\n"),
        part("exact", "k % 2"),
        part("exact", "1", "    points: 0\n"),
        part("exact", "k / 4"),
        part("probability", "Beta(a, n).cdf(1/3)"),
        SOUND + "solution: $<% if k > 1 %>\\frac{1}{<% endif %> 2 <% if k > 1 %>}<% endif %>$\n",
        mistake("spare").replace("let:", "let:\n  spare: 2 + k"),
    ],
)
def test_what_only_looks_like_a_fault_passes(tmp_path, text):
    assert bayesquiz.check(saved(tmp_path, text)).faults == []


def test_the_bank_and_the_starter_files_have_no_faults():
    checked = bayesquiz.check()
    assert len(checked.audits) == len(list(DATA.glob("questions/*.yaml")))
    assert checked.faults + bayesquiz.check(DATA / "starter" / "quiz.yaml").faults == []


def test_exit_codes_and_that_one_fault_does_not_hide_the_next_file(tmp_path):
    never = saved(tmp_path, SOUND + "require: k > n\n").rename(tmp_path / "never.yaml")
    maths = saved(tmp_path, SOUND.replace("$a$", "$\\foo$")).rename(tmp_path / "maths.yaml")
    sound = saved(tmp_path, SOUND)
    assert command(sound).exit_code == 0
    result = command(never, maths, sound)
    assert result.exit_code == 1
    assert re.search(r"never\.yaml:21: .*`k > n` does not hold.*\n    with: \{n: \d+, k: \d+\}", result.output)
    assert "maths.yaml:10: parts.a.ask: cannot typeset" in result.output
    assert "planted.yaml: exactly" in result.output and "2 faults in 3 exercises." in result.output
    for text, message in [(SOUND + "soluton: x\n", ":21: "), ("title: T\nexercise: [dice]\n", "mean 'exercises'")]:
        result = command(never, saved(tmp_path, text))
        assert result.exit_code == 2 and message in result.output
    assert command("three-coin").exit_code == 2


def test_bad_maths_in_a_branch_that_only_pins_can_reach_is_a_fault(tmp_path):
    [fault] = bayesquiz.check(saved(tmp_path, SOUND + "solution: <% if n > 99 %>$x^$<% endif %>\n")).faults
    assert (fault.kind, fault.line, fault.values) == ("maths", 21, "")


def bare(draws, require="1"):
    names = re.findall(r"(\w+):", draws)
    shows = " ".join(f"<< {name} >>" for name in names)
    return f"title: T\ndraw:\n{draws}\nrequire: {require}\nparts:\n  x: {{ask: {shows}, kind: text, answer: Any.}}\n"


def test_small_spaces_are_counted_exactly_with_their_rejections(tmp_path):
    text = bare("  n: [2, 2, 3, 4]\n  order: shuffle(chain(repeat('H', n), ['T', 'T']))", 'order[0] == "H"')
    [audit] = bayesquiz.check(saved(tmp_path, text)).audits
    orders = {order for n in (2, 3, 4) for order in itertools.permutations("H" * n + "TT") if order[0] == "H"}
    assert audit.variants == (len(orders), "exactly")
    rejected = (2 / 4 + 2 / 4 + 2 / 5 + 2 / 6) / 4
    assert audit.rejections == [('`order[0] == "H"` does not hold', pytest.approx(rejected))]
    assert audit.kept == pytest.approx(1 - rejected)


@pytest.mark.parametrize("size", [80, 120, 200, 400, 5000])
def test_large_spaces_are_estimated_honestly_and_the_same_each_time(tmp_path, size):
    path = saved(tmp_path, bare(f"  a: integer(1, {size})\n  b: integer(1, {size})", "a > b"))
    [audit] = bayesquiz.check(path).audits
    number, basis = audit.variants
    true = size * (size - 1) / 2
    assert 0.6 * true < number < 1.6 * true if basis == "about" else basis == "more than" and 5000 < number < true
    assert bayesquiz.check(path).audits == [audit]


def test_it_says_what_carries_from_what(tmp_path):
    text = part("number", "doubled + a").replace("let:", "let:\n  doubled: 2 * mean")
    assert bayesquiz.check(saved(tmp_path, text)).audits[0].carries == {"mean": ["a"], "extra": ["a", "mean"]}


def quiz_faults(folder, text, use, settings=""):
    saved(folder, text)
    return bayesquiz.check(write_quiz(folder, [f"{{template: planted.yaml, {use}}}"], settings)).faults


def test_pins_may_fix_a_key_but_not_make_a_mistake_pass_for_it(tmp_path):
    assert quiz_faults(tmp_path, SOUND, "with: {n: 8, k: 6}") == []
    assert quiz_faults(tmp_path, SOUND, "with: {k: 1}") == []
    [fault] = quiz_faults(tmp_path, SOUND, "with: {n: 8, k: 4}")
    assert (fault.kind, fault.values) == ("mistake", "{n: 8, k: 4}")


def test_a_quizs_digits_and_kept_parts_count(tmp_path):
    close = mistake("mean * 1.0003")
    assert [fault.kind for fault in quiz_faults(tmp_path, close, "digits: 3")] == ["mistake"]
    assert quiz_faults(tmp_path, close, "parts: [a, mean]", "digits: 7") == []
    assert quiz_faults(tmp_path, close, "parts: [a]") == []
    told_in_a_part = SOUND.replace(" and << rest >> tails", "").replace("$a$?", "$a$ after << rest >> tails?")
    told_in_a_part = told_in_a_part.replace("integer(0, n)", "integer(0, 5)")
    assert quiz_faults(tmp_path, told_in_a_part, "parts: [a, mean]") == []
    assert [fault.kind for fault in quiz_faults(tmp_path, told_in_a_part, "parts: [mean]")] == ["hidden"]


def test_a_key_that_is_always_the_largest_option_is_guessable(tmp_path):
    def offered(*wrong):
        lines = "".join(f"      m{at}: {{answer: {each}, feedback: No.}}\n" for at, each in enumerate(wrong))
        return quiz_faults(tmp_path, part("exact", "n + k", "    mistakes:\n" + lines), "choices: [extra]")

    [fault] = offered("k", "k - 1")
    assert fault.kind == "guessable" and "number 3 from the smallest on 100%" in fault.cause
    assert offered("k", "k - 1", "2 * n + 1", "3 * n") == []
