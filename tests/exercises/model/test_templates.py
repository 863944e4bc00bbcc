"""Loading and drawing templates, and what an author is told when one is wrong."""

from collections import Counter
from fractions import Fraction as F

import pytest
from hypothesis import given, strategies as st

from bayesquiz import InputError
from bayesquiz.exercises.draws.dealer import Dealer
from bayesquiz.exercises.loading.bank import BANK, load_template
from bayesquiz.exercises.model.exercise import Exercise
from bayesquiz.exercises.writers.text import TextWriter
from support.marking import deal, exercise_from, verdicts

SOUND = """\
title: Sound
draw:
  heads: integer(1, 9)
  tails: integer(1, 9)
require:
  - heads != tails
let:
  tosses: heads + tails
text: |
  You toss a coin.
  It lands heads << heads >> times in << tosses >>.
parts:
  share:
    ask: What share are heads?
    kind: probability
    answer: heads / tosses
    mistakes:
      other:
        answer: tails / tosses
        feedback: Those are the tails.
solution: It is << share >>.
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("heads / tosses", "hedas / tosses", 16, "parts.share.answer: unknown name 'hedas'; did you mean 'heads'?"),
        ("tails / tosses", "tails /", 19, "cannot read the formula"),
        ("kind: probability", "kind: probabilty", 15, "did you mean 'probability'?"),
        ("    ask:", "    aks:", 14, "unknown field 'aks'; did you mean 'ask'?"),
        ("    kind: probability\n", "", 13, "`kind` is missing"),
        ("<< tosses >>", "<< toses >>", 11, "did you mean 'tosses'?"),
        ("<< tosses >>", "<< share >>", 11, "would show students the key"),
        ("<< tosses >>", r"$\frak{x$", 11, "cannot typeset"),
        ("heads + tails", "heads + share", 8, "needs its own value"),
        ("heads + tails", "Beta(heads, tails).maen", 8, "did you mean 'mean'?"),
        ("heads + tails", "heads - heads", 16, "divides by zero"),
        ("heads + tails", "heads / 2", 16, "out of range"),
        ("heads + tails", "9^9^9", 8, "too costly"),
        ("  tosses:", "  heads:", 8, "already used"),
        ("  tails: integer", "  heads: integer", 4, "given twice"),
        ("heads != tails", "heads > 100", 6, "`heads > 100` does not hold"),
        ("tails / tosses", "heads / tosses + 0.00001", 19, "too close to the key"),
        ("        feedback: Those are the tails.\n", "", 18, "needs feedback"),
        ("What share are heads?", "Tell me: what share?", 14, "not valid YAML"),
        ("What share are heads?", r'"What is $\theta \beta$?"', 14, "single quotes"),
        ("What share are heads?", "After toss #2, what?", 14, "starts a comment"),
        ("  heads: integer(1, 9)", "\theads: integer(1, 9)", 3, "not tabs"),
        ("heads: integer(1, 9)", "heads: [0,1, 0,2]", 3, "with a point"),
        ("heads: integer(1, 9)", "heads: [5-20]", 3, "not one number"),
        ("What share are heads?", "What is the # of heads?", 14, "starts a comment"),
        ("What share are heads?", r'"What is $\nu$?"', 14, "single quotes"),
        ("<< tosses >>", "{{ tosses }}", 11, "written << name >>"),
        ("<< tosses >>", "<< tosses.mean >>", 11, "has no 'mean'"),
        ("<< tosses >>.", "<% if false %>\n  No.\n  <% endif %>\n  So $\\foo << tosses >>$.", 14, "unknown command"),
        ("heads != tails", "heads = tails", 6, "compare with =="),
        ("heads + tails", "heads (tails + 1)", 8, "is a * missing"),
        ("heads + tails", "Beta(1, 1).update(heads, tails).alpha", 8, "update(heads=..., tails=...)"),
        ("It is << share >>.", "It is << share.mean >>.", 21, "has no 'mean'"),
    ],
)
def test_an_error_names_file_line_and_cause(tmp_path, old, new, line, message):
    with pytest.raises(InputError) as raised:
        deal(exercise_from(tmp_path, SOUND.replace(old, new)))
    assert str(raised.value).startswith(f"{tmp_path / 'template.yaml'}:{line}: ")
    assert message in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_template_saved_on_windows_is_the_same(tmp_path, encoding):
    path = tmp_path / "t.yaml"
    path.write_bytes(SOUND.replace("Sound", "Café – “fair”").replace("\n", "\r\n").encode(encoding))
    spec = load_template(path).spec
    assert (spec.title, spec.text.splitlines(keepends=True)[0]) == ("Café – “fair”", "You toss a coin.\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: " + "[" * 100_000, "deep|depth"),
        (
            "a: &a [x, x, x, x]\n"
            + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)),
            "aliases",
        ),
        ("title: &loop [*loop]", "no anchor"),
        ("title: " + "x" * 600_000, "larger than"),
        (
            SOUND.replace(
                "heads + tails",
                "sum(sum([1 / steps(1, 50)] * 1) * 0 + 1 / steps(1, 50)) + sum(1 / steps(heads, 1999) ** 9)",
            ),
            "costly",
        ),
        ("", "is empty"),
        (SOUND.replace("heads != tails", "Beta(heads, 3).predict(heads=3000, tails=3000) > 2"), "costly|not hold"),
        (
            SOUND.replace("heads + tails", "heads + tails\n  big: steps(1, 2000)").replace(
                "You", "<% for i in big %><< big >><% endfor %>"
            ),
            "too much",
        ),
        (SOUND.replace("You", "*a **a " * 600 + "b" + " a** a*" * 600), "nest"),
        (SOUND.replace("You", "> " * 500), "nest"),
        (SOUND.replace("You", "$" + r"\sqrt{" * 100 + "x" + "}" * 100 + "$"), "nests"),
        (SOUND.replace("You", "word " * 5000), "longer than"),
        (SOUND.replace("You", "<% if heads %>" * 150 + "<% endif %>" * 150), "nest more than 30"),
        (SOUND.replace("You", "<% if heads" + " and heads" * 300 + " %><% endif %>"), "nest more than 30"),
    ],
    ids=range(14),
)
def test_files_past_the_limits_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        deal(exercise_from(tmp_path, text))


def test_yaml_tags_are_only_text(tmp_path):
    assert exercise_from(tmp_path, SOUND.replace("Sound", "!!python/name:os.system no")).title == "no"


def test_three_coins_pins_to_the_textbook_problem():
    pins = {"counts": ["2", "1", "1"], "chances": ["0.5", "0.6", "0.9"], "side": "tails", "result": "tails"}
    [variant] = deal(Exercise.alone(load_template(BANK / "three-coins.yaml"), pinned=pins))
    expected = ["1/2", "1/4", "1/4", "0.5", "0.6", "0.9", "0.25", "0.15", "0.225", "0.625", "0.4", "0.24", "0.36"]
    assert [variant.values[blank.name] for blank in variant.graph.scheme.blanks] == list(map(F, expected))


TABLE = """
title: Table
let:
  weights: [1, 3]
parts:
  table:
    ask: Fill in.
    kind: table
    points: 6
    rows: {fair: A fair coin, bent: A bent coin}
    columns:
      prior: {answer: weights / sum(weights), given: [fair], total: {given: true}}
      likelihood: {answer: [0.5, 0.8], given: true}
      joint: {answer: prior * likelihood, total: evidence}
  bent: {ask: 'Bent?', kind: probability, answer: 'joint["bent"] / evidence'}
"""


def test_a_tables_cells_are_given_or_labelled_down_its_columns(tmp_path):
    exercise = exercise_from(tmp_path, TABLE)
    [variant] = deal(exercise)
    lines = TextWriter().finished(exercise.wording.question(variant)).splitlines()
    assert [" ".join(line.split()) for line in lines[3:6]] == [
        "A fair coin 0.25 0.5 1b ____",
        "A bent coin 1a ____ 0.8 1c ____",
        "Total 1 1d ____",
    ]
    assert [blank.points for blank in exercise.scheme.blanks] == [F(3, 2)] * 4 + [1]
    typed = {"prior[1]": "0.5", "joint[0]": "1/8", "joint[1]": "0.4", "evidence": "0.525", "bent": "0.762"}
    assert verdicts(variant, **typed) == ["wrong", "right", "carried", "carried", "carried"]


def test_a_given_cell_does_not_follow_the_students_answers(tmp_path):
    text = TABLE.replace("'joint[\"bent\"] / evidence'", "'joint[\"bent\"] / prior_total'")
    typed = {"prior[1]": "0.5", "joint[1]": "0.4", "bent": "0.4"}
    assert verdicts(deal(exercise_from(tmp_path, text))[0], **typed)[-1] == "carried"


def test_parts_that_are_left_out_still_carry(tmp_path):
    text = "title: T\nparts:\n" + "".join(
        f"  {name}: {{ask: x, kind: exact, answer: {formula}}}\n"
        for name, formula in (("a", 3), ("b", "2 * a"), ("c", "b + 1"))
    )
    exercise = exercise_from(tmp_path, text, parts=["a", "c"])
    assert [blank.label for blank in exercise.scheme.blanks] == ["1a", "1b"]
    assert verdicts(deal(exercise)[0], a="4", c="9") == ["wrong", "carried"]


def test_labels_run_on_after_z(tmp_path):
    text = "title: T\nparts:\n" + "".join(f"  p{at}: {{ask: x, kind: exact, answer: 1}}\n" for at in range(28))
    assert [blank.label for blank in exercise_from(tmp_path, text).scheme.blanks][24:] == ["1y", "1z", "1aa", "1ab"]


def test_a_mistake_never_holds_the_key_or_its_two_figure_rounding(tmp_path):
    text = """
    title: T
    draw: {gap: 'integer(-9, 9)'}
    parts:
      x: {ask: x, kind: probability, answer: 0.643, mistakes: {near: {answer: 0.643 + gap / 1000, feedback: Near.}}}
    """
    gaps = {variant.values["gap"] for variant in deal(exercise_from(tmp_path, text), 19)}
    assert gaps == set(range(-9, 10)) - {-1, 0, 1, -3}


def test_options_that_look_the_same_are_redrawn(tmp_path):
    text = """
    title: T
    draw: {p: [0.5, 0.5001, 0.7]}
    parts:
      x: {ask: x, kind: choice, answer: own, options: {own: '<< p | decimal >>', half: '0.500'}}
    """
    assert {variant.values["p"] for variant in deal(exercise_from(tmp_path, text), 5)} == {F(7, 10)}


def test_options_that_end_in_a_capital_are_shuffled_unless_they_are_lettered(tmp_path):
    def firsts(options):
        text = f"title: T\nparts:\n  x: {{ask: x, kind: choice, answer: a, options: {options}}}"
        return {variant.options["x"][0].value for variant in deal(exercise_from(tmp_path, text), 20)}

    assert firsts("{a: '$P(H|D)$', b: '$P(D|H)$'}") == {"a", "b"}
    assert firsts("{a: Urn A, b: Urn B}") == {"a"}


def test_pins_that_allow_no_fair_draw_are_reported(tmp_path):
    pins = {"alpha": "200", "beta": "200", "heads": "10", "tails": "0"}
    dealer = Dealer(Exercise.alone(load_template(BANK / "mean-and-map.yaml"), pinned=pins), "test")
    assert any("'map_for_mean' is too close" in notice for notice in dealer.notices)


@pytest.mark.parametrize(("students", "most_repeats"), [(5_900, 0), (12_000, 6_600)])
def test_thousands_of_variants_repeat_only_when_they_must(tmp_path, students, most_repeats):
    text = "title: T\ndraw: {n: 'integer(1, 6000)'}\nparts:\n  x: {ask: x, kind: exact, answer: n}"
    dealer = Dealer(exercise_from(tmp_path, text), "test")
    distinct = {dealer.deal(str(at)).values["n"] for at in range(students)}
    assert dealer.repeats == students - len(distinct) <= most_repeats


def test_pins_must_meet_require(tmp_path):
    with pytest.raises(InputError, match=r"`heads != tails` does not hold for \{heads: 2, tails: 2\}"):
        deal(exercise_from(tmp_path, SOUND, pinned={"heads": "2", "tails": "2"}))


def test_a_number_offered_as_a_choice_hides_its_keys_place_and_rank():
    exercise = Exercise.alone(load_template(BANK / "mean-and-map.yaml"), choices=["mean"])
    places, ranks = Counter(), Counter()
    for variant in deal(exercise, 300):
        values, key = [option.value for option in variant.options["mean"]], variant.values["mean"]
        places[values.index(key)] += 1
        ranks[sorted(values).index(key)] += 1
        marked = [verdicts(variant, mean=letter)[2] for letter in "ABCD"[: len(values)]]
        assert marked == ["right" if value == key else "mistake" for value in values]
    assert max(places.values()) < 130
    assert max(ranks.values()) < 130


_EDITS = [
    "",
    ":",
    "[",
    "]",
    "{",
    "- ",
    "'",
    '"',
    "<<",
    "$",
    "*a",
    "&a ",
    "\n",
    "  ",
    "0",
    "/0",
    "table",
    "choice",
    "[]",
    "{}",
    "~",
]


@given(
    st.lists(
        st.tuples(st.integers(0, len(SOUND)), st.integers(0, 12), st.sampled_from(_EDITS)), min_size=1, max_size=3
    ),
    st.booleans(),
)
def test_a_mangled_template_works_or_says_why_not(tmp_path_factory, edits, table):
    text = TABLE if table else SOUND
    for at, length, new in edits:
        text = text[:at] + new + text[at + length :]
    try:
        exercise = exercise_from(tmp_path_factory.getbasetemp(), text)
        [variant] = deal(exercise)
    except InputError as error:
        assert "template.yaml" in str(error)
    else:
        assert "1a" in TextWriter().write(exercise.wording.question(variant))
