"""Every command reports all of a template's and a quiz's errors in one run, and none that follows from another."""

import pytest
from click.testing import CliRunner

import bayesquiz
from bayesquiz import InputError
from bayesquiz.cli import main

SOUND = """\
title: Sound
draw:
  heads: integer(1, 9)
  tails: integer(1, 9)
let:
  tosses: heads + tails
  double: 2 * tosses
text: |
  It lands heads << heads >> times in << tosses >>.
  So $h = << heads >>$.
  And $t = << tails >>$, of << double >>.
parts:
  share:
    ask: What share are heads?
    kind: probability
    answer: heads / tosses
  rest:
    ask: And the rest?
    kind: probability
    points: 2
    answer: 1 - share
    mistakes:
      same: {answer: share + 1, feedback: Not that.}
solution: It is << share >>.
"""
SLIPS = {
    1: ("title: Sound", "titel: Sound"),
    7: ("2 * tosses", "abs([[1], 'a'])"),
    9: ("<< tosses >>", "<< toses >>"),
    10: ("$h =", "$\\hh ="),
    11: ("$t =", "$\\tt{ ="),
    14: ("    ask: What share", "    aks: What share"),
    16: ("heads / tosses", "hedas / tosses"),
    20: ("points: 2", "points: two"),
    23: ("share + 1", "share +"),
    24: ("<< share >>.", "<< share | precent >>."),
}


def saved(path, *slips):
    text = SOUND
    for old, new in slips:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")
    return path


def errors_of(command, *args, **options):
    with pytest.raises(InputError) as raised:
        command(*args, **options)
    return raised.value.errors


@pytest.mark.parametrize("command", [bayesquiz.check, bayesquiz.show])
def test_all_of_a_templates_errors(tmp_path, command):
    path = saved(tmp_path / "t.yaml", *SLIPS.values())
    with pytest.raises(InputError) as raised:
        command(path)
    error = raised.value
    assert [each.line for each in error.errors] == list(SLIPS)
    assert (error.file, error.line, error.cause) == (path, 1, "titel: unknown field 'titel'; did you mean 'title'?")
    assert len(str(error).splitlines()) == len(SLIPS)


@pytest.mark.parametrize(
    "command", [["check"], ["make", "--copies", "2", "--out", "set"], ["selfcheck", "--out", "p.html"]]
)
def test_all_of_a_quizs_errors(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "a.yaml", SLIPS[9], SLIPS[16])
    saved(tmp_path / "b.yaml", SLIPS[20])
    (tmp_path / "q.yaml").write_text(
        "title: Q\ndigits: many\ncarried: most\nexercises:\n- a.yaml\n- a.yaml\n- nowhere\n"
        "- {template: b.yaml, with: {head: 2}}\n"
    )
    result = CliRunner().invoke(main, [command[0], "q.yaml", *command[1:]])
    assert result.exit_code == 2
    assert [line.split(": ")[1] for line in result.output.splitlines()] == [
        *("q.yaml:2", "q.yaml:3", "q.yaml:7", "q.yaml:8", "a.yaml:9", "a.yaml:16", "b.yaml:20")
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("draw:", "drwa:"),
        ("draw:", "variables:"),
        ("parts:", "prats:"),
        ("  tosses: heads + tails\n  double: 2 * tosses", "  - tosses: heads + tails\n  - double: 2 * tosses"),
        ("heads: integer(1, 9)", "heads: shared(nothing)"),
        ("heads: integer(1, 9)", "heads: [5-20]"),
        ("heads: integer(1, 9)", "heads: integr(1, 9)"),
        ("heads + tails", "heads + double"),
        ("heads + tails", "{a: b}"),
        ("answer: heads", "anwser: heads"),
        ("    answer: heads / tosses\n", ""),
        ("    kind: probability\n    answer", "    answer"),
        ("kind: probability\n    answer", "kind: tabel\n    answer"),
        ("feedback: Not", "feedbak: Not"),
        ("Not that.", "No, it is not."),
    ],
)
def test_one_slip_is_one_error(tmp_path, old, new):
    assert len(errors_of(bayesquiz.show, saved(tmp_path / "t.yaml", (old, new)))) == 1


def test_a_quizs_unreadable_entry_is_not_blamed_on_its_template(tmp_path):
    (tmp_path / "q.yaml").write_text("title: Q\nexercises:\n- template: three-coins\n  parts: [[table]]\n")
    assert [error.line for error in errors_of(bayesquiz.check, tmp_path / "q.yaml")] == [4]


def test_all_the_faults_of_one_passage(tmp_path):
    path = saved(tmp_path / "t.yaml", ("It lands", r"\alpha lands"), SLIPS[10], ("of <<", r"\beta <<"))
    assert [error.line for error in errors_of(bayesquiz.show, path)] == [9, 10, 11]


def test_values_of_the_wrong_sort_are_all_found(tmp_path):
    path = saved(tmp_path / "t.yaml", SLIPS[7], ("1 - share", "sum(share)"), ("<< share >>", "<< share | join >>"))
    assert [error.line for error in errors_of(bayesquiz.show, path)] == [7, 21, 24]
    assert [fault.line for fault in bayesquiz.check(path).faults] == [7, 21, 24]


def test_a_comma_inside_a_formula_does_not_end_it(tmp_path):
    draws = "draw:\n  heads: integer(1, 9)\n  tails: integer(1, 9)"
    flow = saved(tmp_path / "t.yaml", (draws, "draw: {heads: integer(1, 9), tails: integer(1, 9)}"))
    shown = bayesquiz.show(flow).text
    assert shown == bayesquiz.show(saved(tmp_path / "t.yaml")).text
    (error,) = errors_of(bayesquiz.show, saved(flow, (draws, "draw: {heads: pick([1, 9]), tails: 2}")))
    assert "single quotes around a formula" in error.cause
