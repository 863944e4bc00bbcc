"""Going through what waits, from Python. Whatever is decided must be what `grade` then finds in the files."""

import json
from fractions import Fraction

import pytest

import bayesquiz
from bayesquiz import InputError
from bayesquiz.commands.reviewing.readings import likely_readings
from bayesquiz.grader.kinds import KINDS
from bayesquiz.grader.submissions.readers.mangled_cells import entry_of
from bayesquiz.grader.tables import write_workbook
from support.classes import keys, make_set, read_csv, write_quiz, write_rows
from support.inbox import put, saved
from support.marked import COIN, Course
from support.reviewing import ANSWERS, copy_of, graded_points, handed_in, send


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return handed_in(tmp_path_factory.mktemp("review"))


@pytest.fixture
def course(original, tmp_path):
    return copy_of(original, tmp_path)


def marker(course, name):
    return bayesquiz.open_set(course.set).review(name)


@pytest.fixture
def ana(course):
    return marker(course, "ana")


def waiting(review, blank):
    return next(item for item in review.items if item.blank.startswith(blank))


def answer_of(review, student):
    return next(item for item in review.written("1d") if student in item.students)


def test_identical_entries_are_one_item_and_are_settled_by_one_change(course, ana):
    assert [(item.kind, item.blank, item.students) for item in ana.items] == [
        ("file", "file: answers.csv row 6", ()),
        ("entry", "1b", ("0042", "0057")),
        ("entry", "1c", ("0113",)),
    ]
    choices = ana.choices(item := waiting(ana, "1b"))
    assert [(each.read_as, each.points) for each in choices] == [("5", ""), ("6", ""), ("", "0")]
    assert [each.effect for each in choices[:2]] == ["right for 2", "wrong for 2"]
    change = ana.settle(item, read_as="5")
    assert [row["change"] for row in read_csv(course.decisions / "ana.csv")] == [change, change]
    assert graded_points(course, "1b") == {"0042": "1", "0057": "1", "0113": "1", "0200": "1"}
    assert ana.settle(item, read_as="5") == change
    assert len(read_csv(course.decisions / "ana.csv")) == 2


@pytest.mark.parametrize(
    ("kind", "typed", "readings"),
    [
        ("probability", "0.4 or 0.6", ["0.4", "0.6"]),
        ("probability", "64.3", ["64.3%"]),
        ("probability", "O.64", ["0.64"]),
        ("probability", "0..64", ["0.64"]),
        ("probability", "9\\14", ["9/14"]),
        ("probability", "(3+6)/(6+8", ["(3+6)/(6+8)"]),
        ("probability", "9/14 = 0.5", ["9/14", "0.5"]),
        ("probability", "I think it is 9/14, roughly", ["9/14"]),
        ("number", "2027-09-04", ["9/4", "4/9"]),
        ("exact", "11 or so?", ["11"]),
        ("odds", "3:7)", ["3:7"]),
        ("exact", "no idea", []),
        ("text", "9/14", []),
    ],
)
def test_likely_readings(kind, typed, readings):
    assert likely_readings(entry_of(typed), KINDS[kind], ()) == readings


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ({"read_as": "65"}, "would leave it waiting"),
        ({"points": 3}, "from 0 to 2"),
        ({"note": "Hm."}, "Give `points`"),
        ({"comments": ["#nobodys"]}, "no decisions file defines"),
        ({"points": 1, "note": "x" * 30_001}, "longer than the limit"),
    ],
)
def test_a_decision_that_would_not_settle_is_refused(course, ana, decision, cause):
    with pytest.raises(InputError, match=cause):
        ana.settle(waiting(ana, "1c"), **decision)
    assert not list(course.decisions.iterdir())


def test_nothing_is_saved_over_what_the_marker_has_not_seen(course, ana):
    entry, group = waiting(ana, "1c"), waiting(ana, "1b")
    ben = marker(course, "ben")
    ben.settle(waiting(ben, "1c"), points=0)
    course.table(ANSWERS | {"0057": ("9", "7 or 8")}, "set/submissions/answers.csv")
    for item in (entry, group):
        with pytest.raises(InputError, match="changed while you were looking"):
            ana.settle(item, points=1)
    assert not (course.decisions / "ana.csv").exists()


def test_undo_goes_back_one_change_at_a_time_even_in_a_later_session(course, ana):
    first = ana.settle(waiting(ana, "1c"), points=1)
    second = ana.settle(ana.entry("Cho Min", "1c"), points=2)
    with pytest.raises(InputError, match="decided again"):
        ana.undo(first)
    later = marker(course, "Ana")
    assert later.last_change == second
    assert later.item(later.undo()).points == 1
    later.undo(second)
    assert graded_points(course, "1c")["0113"] == "1"
    later.undo()
    assert (graded_points(course, "1c")["0113"], later.last_change) == (None, "")
    assert [(each.points, each.state) for each in later.history("0113")] == [("2", "withdrawn"), ("1", "withdrawn")]


def test_a_disagreement_is_settled_without_touching_the_other_markers_files(course, ana):
    header = ("student", "blank", "typed", "read_as", "points", "note")
    write_workbook(course.decisions / "ben.xlsx", {"Review": (header, [("113", "1c", "64.3", "", "2", "Fine.")])})
    course.decide(("0113", "1c", "64.3", "", "0"), name="cho.csv")
    theirs = {path: path.read_bytes() for path in course.decisions.iterdir()}
    item = waiting(ana, "1c")
    keep = ana.choices(item)[0]
    assert (item.kind, keep.words) == ("disagreement", "Keep ben’s")
    ana.settle(item, points=keep.points, note=keep.note)
    assert graded_points(course, "1c")["0113"] == "2"
    assert {path: path.read_bytes() for path in theirs} == theirs
    assert sorted(each.state for each in ana.history("0113")) == ["overruled", "overruled", "stands"]
    ana.undo()
    assert waiting(ana, "1c").kind == "disagreement"


def test_a_withdrawn_decision_can_be_restored_by_anyone(course, ana):
    ben = marker(course, "ben")
    ben.settle(waiting(ben, "1c"), points=1)
    (decision,) = ben.history()
    ana.withdraw(decision.id)
    assert graded_points(course, "1c")["0113"] is None
    ben.restore(decision.id)
    assert graded_points(course, "1c")["0113"] == "1"


def test_a_file_is_offered_to_the_student_whose_id_is_nearest(course, ana):
    item = waiting(ana, "file")
    assert [each.read_as for each in ana.choices(item)] == ["0311", "ignore"]
    with pytest.raises(InputError, match="must be one student's"):
        ana.settle(item, read_as="Eva Longoria")
    ana.settle(item, read_as="Lund, Eva")
    assert graded_points(course, "1a")["0311"] == "1"
    assert [(each.source, each.outcome) for each in ana.received("0311")] == [("answers.csv row 6", "counted")]
    assert ana.item(ana.undo()).waits


@pytest.mark.parametrize(("choice", "points"), [("count", ["0", "0"]), ("combine", ["1", "0"]), ("ignore", ["1", "1"])])
def test_each_choice_between_two_submissions(course, choice, points):
    send(course, "later.csv", "0200", {"1a": "", "1b": "500"})
    ana = marker(course, "ana")
    item = waiting(ana, "file: later")
    assert [each.read_as for each in ana.choices(item)] == ["count", "combine", "ignore"]
    assert [each.answers["1b"] for each in ana.files_beside(item)] == ["500", "5"]
    ana.settle(item, read_as=choice)
    assert [graded_points(course, label)["0200"] for label in ("1a", "1b")] == points
    assert not any(each.students == ("0200",) for each in ana.items)


def test_changing_a_comment_changes_it_for_all_who_have_it(course, ana):
    vague, prior = ana.comments("1d").add("Too vague.", -1), ana.comments("1d").add("Name the prior.", "-25%")
    assert sorted(answer_of(ana, "0042").students) == ["0042", "0057"]
    ana.settle(answer_of(ana, "0042"), comments=[vague, prior])
    ana.settle(answer_of(ana, "0113"), comments=[vague], points=2, note="But neat.")
    assert graded_points(course, "1d") == {"0042": "0.5", "0057": "0.5", "0113": "2", "0200": None}
    marker(course, "ben").comments("1d").change(vague, "Say <more>.", -0.5)
    assert graded_points(course, "1d") == {"0042": "1", "0057": "1", "0113": "2", "0200": None}
    assert "Say &lt;more&gt;. (−0.5)\nName the prior. (−0.5)" in course.page("0057")
    assert "Say &lt;more&gt;.\nBut neat." in course.page("0113")
    with pytest.raises(InputError, match="given to 3 students"):
        ana.comments("1d").remove(vague)
    assert [(each.name, each.text, each.given) for each in ana.comments("1d").all()] == [
        (vague, "Say <more>.", 3),
        (prior, "Name the prior.", 2),
    ]


def test_markers_who_change_a_comment_before_their_drives_meet_hold_its_students(course, ana, tmp_path):
    name = ana.comments("1d").add("Good.", 2)
    ana.settle(answer_of(ana, "0200"), comments=[name])
    elsewhere = copy_of(course, tmp_path / "elsewhere")
    marker(elsewhere, "ben").comments("1d").change(name, "Fair.", 1)
    ana.comments("1d").change(name, "Nearly.", 1.5)
    (course.decisions / "ben.csv").write_bytes((elsewhere.decisions / "ben.csv").read_bytes())
    assert graded_points(course, "1d")["0200"] is None
    ana = marker(course, "ana")
    assert {each.note for each in ana.comments("1d").all()[0].rivals} == {"Fair.", "Nearly."}
    assert "1d" not in [item.blank for item in ana.items]
    ana.comments("1d").change(name, "Fair.", 1)
    assert graded_points(course, "1d")["0200"] == "1"


@pytest.mark.parametrize(
    ("cell", "points"),
    [
        ("#data #Prior", "0"),
        ("#data, #vague", "0.5"),
        ("#vague", "1.5"),
        ("#none#vague", "1.5"),
        ("#none", "2"),
        ("#typo", None),
        ("#words", None),
        ("50% #words", "1"),
    ],
)
def test_comments_work_from_a_spreadsheet(course, cell, points):
    worths = {"#data": "-1", "prior": "-1,5", "#vague": "−0.5", "#none": "-0", "#words": ""}
    course.decide(*[("", "Comment: 1D", name, "", worth, "Words.") for name, worth in worths.items()], name="list.csv")
    course.decide(("0200", "1d", "", "", cell))
    assert graded_points(course, "1d")["0200"] == points


@pytest.mark.parametrize(("first", "other", "rule"), [("-0.5", "1", "deduct"), ("-1", "0", "deduct"), (1, -1, "add")])
def test_a_question_s_comments_all_deduct_or_all_add(course, ana, first, other, rule):
    ana.comments("1d").add("First.", first)
    bens = marker(course, "ben").comments("1d")
    words = bens.add("Words alone.")
    with pytest.raises(InputError, match="minus sign"):
        bens.add("Other.", other)
    with pytest.raises(InputError, match="minus sign"):
        bens.change(words, "Other.", other)
    assert bens.rule == rule


def test_comments_of_both_signs_from_drives_that_had_not_met_give_no_mark_until_mended(course, ana):
    ana.settle(answer_of(ana, "0200"), comments=[good := ana.comments("1d").add("Good.", 1.5)])
    ana.settle(answer_of(ana, "0113"), comments=[good], points=1)
    course.decide(("", "comment: 1d", "#vague", "", "-0.5", "Vague."), ("0042", "1d", "", "", "#vague"))
    assert graded_points(course, "1d") == {"0042": None, "0057": None, "0113": "1", "0200": None}
    assert marker(course, "ana").total("1d", 2, [good]) == 2
    marker(course, "ana").comments("1d").change("#vague", "Vague.", 0.5)
    assert graded_points(course, "1d") == {"0042": "0.5", "0057": None, "0113": "1", "0200": "1.5"}
    assert "Good. (+1.5)" in course.page("0200") and "+1.5" not in course.page("0113")


def test_a_decision_holds_when_its_file_is_saved_with_accents_apart(course):
    send(course, "fay.csv", "0420", {"1d": "D\u00e9j\u00e0 vu."})
    course.decide(("0420", "1d", "De\u0301ja\u0300 vu.", "", "1"))
    assert graded_points(course, "1d")["0420"] == "1"


def test_an_earlier_file_s_own_columns_still_mean_nothing(course):
    header = "student,blank,typed,read_as,points,note,comment,withdrawn,change,original\n"
    (course.decisions / "old.csv").write_text(f"{header}0200,1d,,,1,,#vague,yes,x,y\n")
    assert graded_points(course, "1d")["0200"] == "1"


def test_the_same_words_are_not_marked_together_if_they_hold_numbers_and_the_model_answers_differ(tmp_path):
    course = Course(tmp_path, exercises=("coin.yaml",))
    for words, sizes in (("Because of 6 heads.", [1, 1, 1]), ("Because of the heads.", [3])):
        table = course.table(dict.fromkeys(("0042", "0057", "0113"), ("", "", "", words)))
        assert [len(each.students) for each in bayesquiz.open_set(course.set, table).review().written("1d")] == sizes


def test_shares_cover_the_pile_once_and_late_work_moves_nobody(course, ana):
    def shares(review):
        return [{who for item in review.written("1d", share=n, of=3) for who in item.students} for n in (1, 2, 3)]

    before = shares(ana)
    assert sorted(who for share in before for who in share) == ["0042", "0057", "0113", "0200"]
    send(course, "fay.csv", "0420", {"1d": "At last."})
    assert [share - {"0420"} for share in shares(marker(course, "ben"))] == before


def test_extending_excusing_and_marking_paper(course, ana):
    with pytest.raises(InputError, match="must be after their deadline"):
        ana.extend("0042", "2021-01-07 12:00")
    ana.extend("0042", "2021-01-20 12:00")
    ana.extend("Ana Peña", "2021-01-10 12:00", reason="Ill.")
    assert str(ana.due("0042")) == "2021-01-10 12:00:00+00:00"
    ana.excuse("0057", reason="Away.")
    ana.settle(ana.entry("0420", "points 1"), points=4.5)
    grades = {each.student: (each.score, each.status) for each in bayesquiz.grade(course.set).grades}
    assert (grades["0057"], grades["0420"]) == ((None, "excused"), (Fraction(9, 2), "graded"))
    assert [(each.note, each.state) for each in ana.history("0042")] == [("Ill.", "stands"), ("", "withdrawn")]


def saved_answers(course, student, answers, name):
    record = bayesquiz.open_set(course.set).problem_set.record
    sheet = next(each for each in record.sheets if each.owner == student)
    about = {"bayesquiz": 1, "set": record.set_id, "student": student, "sheet": sheet.fingerprint}
    (course.set / "submissions").mkdir(exist_ok=True)
    (course.set / "submissions" / name).write_text(json.dumps({**about, "answers": answers}))


@pytest.mark.parametrize("typed", ["half \ud83d of one", "nul\0 and\r\nlines", "=SUM(A1)", "'quoted", "word " * 7000])
def test_a_decision_holds_whatever_was_typed(course, typed):
    saved_answers(course, "0420", {"1d": typed}, "fay.json")
    ana = marker(course, "ana")
    ana.settle(answer_of(ana, "0420"), points=1)
    assert graded_points(course, "1d")["0420"] == "1"


def test_work_on_a_sheet_from_before_a_reissue_is_not_offered_for_marking(tmp_path):
    course = Course(tmp_path, exercises=("coin.yaml",))
    saved_answers(course, "0042", {"1a": "9"}, "old.json")
    course.make(COIN, reissue="0042")
    ana = marker(course, "ana")
    assert [each.read_as for each in ana.choices(waiting(ana, "file"))] == ["ignore"]


def test_held_follow_through_is_one_item_and_one_choice_settles_it(tmp_path):
    folder = make_set(
        tmp_path,
        ["{template: three-coins, with: {counts: [2, 1, 1], chances: [0.5, 0.6, 0.9], side: tails, result: tails}}"],
        ["s1"],
    )
    typed = dict(
        zip(("1g", "1h", "1i", "1j", "1k", "1l", "1m"), ["0.1", "0.1", "0.1", "0.3", "1/3", "1/3", "1/3"], strict=True)
    )
    review = bayesquiz.open_set(folder, write_rows(tmp_path / "a.csv", [{"student": "s1", **typed}])).review()
    (item,) = review.items
    allow, _ = review.choices(item)
    review.settle(item, points=allow.points)
    verdicts = [mark.verdict for mark in review.marker.opened.marks("s1")]
    assert (item.kind, review.items, verdicts[-4:]) == ("working", [], ["carried"] * 4)


def test_a_paper_with_no_code_is_offered_the_copy_that_it_fits(tmp_path):
    quiz = write_quiz(tmp_path, ["mean-and-map"])
    folder = bayesquiz.make(quiz, copies=3, out=tmp_path / "set").folder
    code, answers = list(keys(folder).items())[-1]
    opened = bayesquiz.open_set(folder, write_rows(tmp_path / "a.csv", [{"student": "s1", "sheet": "", **answers}]))
    (item,) = (review := opened.review()).items
    assert review.choices(item)[0].read_as == code
    review.settle(item, read_as=code)
    assert [(each.score, each.status) for each in opened.grades] == [(opened.out_of, "graded")]


def test_a_file_saved_from_a_classmate_s_sheet_is_offered_to_its_sender_first(tmp_path):
    roster = 'Student,ID,SIS User ID,Section\n"Peña, Ana",7001,0042,A\n"Ito, Ben",7002,0057,A\n'
    course = Course(tmp_path, roster, exercises=("coin.yaml",), settings="seed: fixed")
    opened = bayesquiz.open_set(course.set)
    record, keys = opened.problem_set.record, opened.sheet("0042").keys
    answers = {label: key for label, key in keys.items() if label != "1d"}
    line = saved("0042", set=record.set_id, sheet=record.sheets[0].fingerprint, answers=answers)
    put(course.set / "submissions", {"itoben_7002_550012_answers.txt": line})
    review = bayesquiz.open_set(course.set).review()
    first = review.choices(review.items[0])[0]
    assert (first.read_as, "which is 0042's, it earns 4" in first.effect) == ("0057", True)
    review.settle(review.items[0], read_as=first.read_as)
    assert bayesquiz.grade(course.set).scores == {"0042": None, "0057": 4}


def test_a_stranger_s_answers_are_offered_to_the_missing_student_whose_keys_they_fit(tmp_path):
    course = Course(tmp_path, exercises=("coin.yaml",), settings="seed: fixed")
    keys = bayesquiz.open_set(course.set).sheet("0113").keys
    review = bayesquiz.open_set(course.set, course.table({"Minnie": [keys[f"1{part}"] for part in "abc"]})).review()
    assert review.choices(review.items[0])[0].read_as == "0113"
