from collections import Counter

from bayesquiz.exercises.sets.problem_set import ProblemSet
from bayesquiz.grader.files.set_folder import SetFolder
from bayesquiz.grader.formulas.chance import Chance
from bayesquiz.grader.record import load_record
from bayesquiz.simulation import simulated_answers
from support.classes import FIRST_FIVE, grade_answers, make_set


def answered(folder, skill):
    problem_set = ProblemSet.restored(load_record(SetFolder(folder)))
    return {
        sheet.owner: {
            label: typed
            for exercise, variant in problem_set.variants(sheet)
            for label, typed in simulated_answers(exercise, variant, Chance(sheet.owner, exercise.title), skill).items()
        }
        for sheet in problem_set.record.sheets
    }


def test_a_perfect_student_is_right_and_a_weak_one_errs_in_every_way(tmp_path):
    folder = make_set(tmp_path, FIRST_FIVE, 30)
    assert {row["verdict"] for row in grade_answers(folder, answered(folder, 1)).values()} == {"right"}
    weak = answered(folder, 0.7)
    assert weak == answered(folder, 0.7)
    verdicts = Counter(row["verdict"] for row in grade_answers(folder, weak).values())
    assert all(verdicts[verdict] > 5 for verdict in ("right", "carried", "mistake", "coarse", "wrong", "blank"))
    everything = "".join(typed for answers in weak.values() for typed in answers.values())
    assert set("/.%") <= set(everything)
