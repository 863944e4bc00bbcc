"""Bank templates whose last part follows from a student's own working, though no formula on the sheet says so."""

from scipy import stats

from bayesquiz.exercises.loading.bank import BANK, load_template
from bayesquiz.exercises.model.exercise import Exercise
from support.marking import deal, mark, work_through


def first_variant(name):
    return deal(Exercise.alone(load_template(BANK / f"{name}.yaml")))[0]


def test_the_later_map_follows_from_the_students_slope():
    variant = first_variant("derive-the-map")
    alpha, beta, heads, tails = (variant.values[name] for name in ("alpha", "beta", "heads", "tails"))
    a, b = alpha + heads, beta + tails
    typed = {
        "log_prior": f"{alpha} log θ + {beta} log(1-θ)",
        "log_likelihood": f"{heads} log θ + {tails} log(1-θ)",
        "slope": f"{a}/θ - {b}/(1-θ)",
        "map": f"{a}/{a + b}",
        "later": f"({a} + n)/({a + b} + n)",
    }
    marks = mark(variant, typed)
    assert [marks[name].verdict for name in typed] == ["mistake", "right", "carried", "carried", "carried"]


def test_the_normal_approximation_follows_from_the_students_sd():
    variant = first_variant("two-rates")
    first, second = (stats.beta(*map(float, variant.values[name].arguments)) for name in ("first", "second"))
    added = first.std() + second.std()
    chance = stats.norm.cdf((first.mean() - second.mean()) / added)
    marks = mark(variant, work_through(variant) | {"sd": f"{added:.3g}", "higher": f"{chance:.3f}"})
    assert (marks["sd"].mistakes, marks["higher"].verdict) == (("sds_added",), "carried")
