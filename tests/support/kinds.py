"""One exercise with a part of every kind, pinned so that its keys can be worked by hand, and entries for each."""

from pathlib import Path

TEMPLATE = Path(__file__).parents[1] / "fixtures" / "every-kind.yaml"
PINNED = f"{{template: {TEMPLATE}, with: {{alpha: 3, beta: 3, heads: 6, tails: 2}}}}"

# Beta(9, 5). By scipy, its 95% interval is 0.38574 to 0.86142, its 90% one 0.42738 to 0.83434, and P(> 1/2) 0.86658.
RIGHT = {
    "1a": "Beta(9, 5)",
    "1b": "(0.386, 0.861)",
    "1c": "9/14, 2/3, 0.0153",
    "1d": "A, B",
    "1e": "C, B, A, D",
    "1f": "0.85",
    "1g": "0.15",
    "1h": "Beta(10, 10)",
    "1i": "16/28",
}

ENTRIES = {
    "1a": {
        ("right", 1): [
            *("Beta(9, 5)", "θ ~ Be(9,5)", "beta(a=9, b=5)", "Beta(β = 5; α = 9)", "BETA (3+6, 3+2).", "Beta 9 5"),
            *(
                r"$\theta \mid y \sim \mathrm{Beta}(9,\,5)$",
                "p(θ|y) = Beta(θ | 9, 5)",
                "Beta（9，5）",
                "Beta(9.0, 5.0)",
            ),
            *("a Beta distribution with a=9 and b=5", "Beta(alpha, beta); 9; 5", "posterior: Beta[9,0; 5,0]"),
            "Beta with alpha 9 and beta 5",
        ],
        ("wrong", 0.5): ["Beta(9, 6)", "Beta(0, 5)"],
        ("wrong", 0): ["Beta(8, 4)", "Gamma(9, 5)", "N(0.643, 0.0153)"],
        ("mistake", 0): ["Beta(5, 9)", "Beta(6, 2)"],
        ("review", 0): [
            *("9, 5", "Beta", "Beta(9)", "B(9, 5)", "Beta(9, 5, 1)", "Beta(a=9, a=5)", "Beta(9, x)", "Beta(9, 5"),
            *("Beta(9, 5) or Beta(5, 9)", "Beta(z=9, b=5)", "constructor(9, 5)", "Beta(9, 5)" * 200),
        ],
    },
    "1b": {
        ("right", 1): [
            *("(0.386, 0.861)", "[0,386; 0,861]", "0.386 to 0.861", "0.624 ± 0.238", "0.624 +/- 0.238", "0.386-0.861"),
            *("38.6% – 86.1%", "38.6 to 86.1%", "0.386 < θ < 0.861", "between 0.385 and 0.862", "(0,386, 0,861)"),
            *("95% CI: [.386,.861]", "]0,386 ; 0,861[", "(np.float64(0.38574), np.float64(0.86142))", "0.861, 0.386"),
            *("[0.38574 0.86142]", "θ ∈ (0.386, 0.861]"),
        ],
        ("coarse", 0.5): ["(0.39, 0.86)", "0.62 ± 0.24"],
        ("wrong", 0.5): ["(0.386, 0.9)"],
        ("wrong", 0): ["(-0.2, -0.1)", "[-0.9 -0.861]", "(38.6, 86.1)"],
        ("mistake", 0): ["(0.427, 0.834)", "0.631 ± 0.203"],
        ("review", 0): ["0.386", "(0,386,0,861)", "0.1, 0.2, 0.3", "low to high", "()", "±"],
    },
    "1c": {
        ("right", 1): [
            *("9/14, 2/3, 3/196", "[0,643; 0,667; 0,0153]", "0.643 0.667 0.0153", "c(0.643,0.667,0.0153)"),
            *("[Fraction(9, 14), Fraction(2, 3), 0.0153]", "64.3%, 66.7% and 1.53%", "(9/14), (2/3), (3/196),"),
            *("mode=2/3, mean=9/14, var=0.0153", "variance 0.0153; posterior mean 0.643; Mode: 0.667"),
            *("v=3/196, mode is 2/3, mean ≈ 0.643", "a=9/14, b=2/3, c=3/196", "9/14 = 0.643, 2/3, variance = 3/196"),
            "MAP=2/3, E=9/14, var=3/196",
        ],
        ("wrong", 0.33): [
            "2/3, 9/14, 3/196",
            "9/14,1,-1",
            "mode=9/14, mean=2/3, var=3/196",
            "a=9/14, b=1, c=2",
            "MAP=9/14, E=2/3, var=3/196",
        ],
        ("review", 0): [
            "9/14, 2/3",
            "1, 2, 3, 4",
            "9/14,, 3/196",
            ",",
            "peak=2/3, E=9/14, var=3/196",
            "μ=2/3, μ=9/14, 3/196",
        ],
    },
    "1d": {
        ("right", 1): ["A, B", "ba", "a and b", "['A', 'B']", "(a), (b)", "A and B only"],
        ("wrong", 0.5): ["A", "A, B, D"],
        ("wrong", 0): ["D", "A, D", "none", "None of them."],
        ("mistake", 0.5): ["A, B, C"],
        ("mistake", 0): ["A, B, C, D"],
        ("review", 0): ["A, E", "all", "A, A", "A or B", "-"],
    },
    "1e": {
        ("right", 1): ["C, B, A, D", "cbad", "C > B > A > D", "C then B then A then D", "D < A < B < C"],
        ("wrong", 0.67): ["B, C, A, D"],
        ("wrong", 0): ["D, A, B, C", "D, C, B, A"],
        ("review", 0): ["C, B, A", "C, B, A, A", "3, 2, 1, 4", "C < B < A < D", "D > A > B > C"],
    },
    # Four standard errors are 0.043.
    "1f": {
        ("right", 1): ["0.824", "90.9%", "850/1000", "0.85 (SE 0.011)", "85%, s.e. = 1.1%"],
        ("wrong", 0): ["0.82", "0.912"],
        ("review", 0): ["-0.002", "85"],
    },
}
"""By label: for each verdict and its points, the entries that get it when the earlier answers are right."""
