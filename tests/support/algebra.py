"""Typed algebra for the tests: worked entries, and random formulas in several notations beside sympy's own."""

import random
from itertools import product

from bayesquiz.grader.algebra import Scope, Target, Variable, read_algebra
from bayesquiz.grader.algebra.terms import Numeral, Operation
from bayesquiz.grader.core.rational import Q
from bayesquiz.grader.typed import Unreadable

THETA, X = Variable("theta", Q(0), Q(1)), Variable("x", Q(0), Q(5))
N, K = Variable("n", Q(6), Q(20), is_whole=True), Variable("k", Q(0), Q(6), is_whole=True)
KERNEL = Scope((THETA,), "factor")
SEVERAL = Scope((THETA, X, N, K))
RATE = Scope((Variable("lambda", Q(0), Q(10)), K))
NORMAL = Scope((Variable("mu", Q(50), Q(150)),), "factor")
INDEXED = Scope(tuple(Variable(name, Q(1), Q(3)) for name in ("mu_0", "x1", "xbar", "beta", "p")))
GAUSSIAN = Scope((N, *(Variable(name, Q(1, 2), Q(3)) for name in ("sigma", "sigma_0"))))
SAMPLE = Scope((N, *(Variable(f"x_{name}", Q(1), Q(9)) for name in ("sum", "squares", "logs", "min", "max"))))

# A scope, a key, and by outcome the entries, two spaces apart. An outcome in quotes is part of the refusal.
WORKED = [
    (
        SAMPLE,
        "n / x_sum",
        {
            "same": r"""n/Σx  n/Σxᵢ  n / ∑ x_i  \frac{n}{\sum_{i=1}^{n} x_i}  n/np.sum(x)  n/(x_1 + ... + x_n)  n/Σ(X_i)
                \frac{n}{x_1+x_2+\cdots+x_n}  (Σxi/n)^-1  n/(x₁+…+xₙ)  \frac{n}{\sum_i x_i}""",
            "different": "Σx_i/n  n/Σx_i^2  n/Σxᵢ²  n/max(x)  n/Σ log(x_i)  n/(Σx_i)^2",
            "a sum or a product that is not asked for. Write it with n, Σxᵢ, Σxᵢ², Σ log(xᵢ), min(x)": """1/mean(x)
                n/Σ(x_i)^2  n/Σx_i^3  Σ(x_i - n)  n/Σx_i!  ∏x_i^n  Σ log x_i/n  n/Σy  n/Σx^2""",
            '"sum"': "n sum_{k=0}^2 C(10,k)",
        },
    ),
    (
        SAMPLE,
        "x_max - x_min + x_squares - x_logs",
        {
            "same": r"""max(x_1, ..., x_n) - min(x_1,x_2,…,x_n) + sum(x**2) - sum(log(x))
                x_(n) - x_{(1)} + Σx_i^2 - Σ ln x_i
                \max_i x_i - \min\{x_1, \ldots, x_n\} + \sum x_i^{2} - \log(\prod_{i=1}^n x_i)""",
            "different": "min(x) - max(x) + Σx_i^2 - Σ ln x_i",
        },
    ),
    (
        KERNEL,
        "theta^8 (1-theta)^4",
        {
            "same": r"""θ^8(1-θ)^4  theta**8 * (1-theta)**4  θ⁸(1−θ)⁴  $\theta^{8}\left(1-\theta\right)^{4}$
                Theta^8(1-theta)^4
                𝜃^8(1−𝜃)^4  ∝ θ^8 (1-θ)^4  p(θ|x) ∝ θ^8(1-θ)^4  p(\theta \mid y) \propto \theta^8(1-\theta)^4
                c θ^8(1-θ)^4  C(1-θ)^4θ^8  K·θ^8(1-θ)^4  const*θ^8(1-θ)^4  (1/Z)θ^8(1-θ)^4  6435θ^8(1-θ)^4
                C(8,6)θ^6(1-θ)^2 θ^2(1-θ)^2  \binom{8}{6}\vartheta^8(\theta-1)^4  1/B(9,5) θ^8(1-θ)^4  8C6 θ^8(1-θ)^4
                \frac{\Gamma(14)}{\Gamma(9)\Gamma(5)}\theta^8(1-\theta)^4  13!/(8!4!) θ^8(1-θ)^4  0,5θ^8(1-θ)^4
                θ^8-4θ^9+6θ^10-4θ^11+θ^12  exp(8 ln θ + 4 log(1-θ))  (θ^2(1-θ))^4  θ^8(1-θ)^4, 0<θ<1  θ^(9-1)[1-θ]^{5-1}
                θ^8(1-θ)^4 for θ ∈ [0,1]  f(θ) = p(x|θ)p(θ) ∝ θ^6(1-θ)^2θ^2(1-θ)^2 = θ^8(1-θ)^4  '=θ^8(1-θ)^4.
                posterior: θ^8 × (1–θ)^4  proportional to θ^8(1-θ)^4  \text{const}\cdot\theta^8\,(1-\theta)^4""",
            "different": """θ^9(1-θ)^5  θ^4(1-θ)^8  -θ^8(1-θ)^4  θ^8+(1-θ)^4  θ^8(1-θ^4)  0  1  θ^8(1-θ)^4+1e-20
                θ^8.1(1-θ)^4""",
            "unclear": "log(θ-2)  9^9^9 θ  1/(θ-θ)  (10^9)! θ",
            '"p", and the answer is to be written with θ': "p^8(1-p)^4",
            '"φ"': "φ^8(1-φ)^4  \\phi^8",
            '"thta"': "thta^8",
            "under the fraction line": "1/2θ  1/2 θ  1/θ(1-θ)  1/(2)θ  1/(θ) (1-θ)",
            "no sign before it": "θ8(1-θ)4  (1-θ)4  1 1/2  2½θ",
            "how far a power": """θ^2θ  θ^1/2  e^-2θ  e^-θ^2/2  e^-3*θ  e^-2(θ-1)  e-3θ  θ^-1/2
                2²θ  θ¹/2  θ⁻¹/2  e⁻²θ  e⁻² θ  e⁻³·θ  e⁻²(θ-1)""",
            "root or logarithm": "log 2θ  ln θ/2  log(1-θ)^4  log10(θ)  √2θ",
            "name of a distribution": "Beta(9,5)  θ ~ Beta(9, 5)  Gamma(10, 6)",
            "not a constant that applies": "θ^k(1-θ)^4  θ^8 + c  c k θ",
            "more than one answer": "θ^8 or θ^9  f = θ; g = θ^2",
            "an equation": "8/θ - 4/(1-θ) = 0  θ^8(1-θ)^4 = 0.3",
            "brackets do not match": "θ^8(1-θ  θ)  (θ]",
            "left side is more than a name": "log p(θ) = θ^8(1-θ)^4  ln L = 8 ln θ + 4 ln(1-θ)  1/p(θ) ∝ θ^8",
            "not a complete": "θ^  θ*  θ^8 =  ()  log",
            "comma": "1,234θ  (9,5)",
        },
    ),
    (
        SEVERAL,
        "C(n,k) theta^k (1-theta)^(n-k)",
        {
            "same": r"""n!/(k!(n-k)!)*θ^k(1-θ)^(n-k)  nCk θᵏ(1-θ)ⁿ⁻ᵏ  {n \choose k}\theta^k(1-\theta)^{n-k}
                math.comb(n, k) * theta**k * (1 - theta)**(n - k)  (n choose k)(θ/(1-θ))^k (1-θ)^n""",
            "different": "θ^k(1-θ)^(n-k)  C(n,k)θ^k(1-θ)^n-k  2C(n,k)θ^k(1-θ)^(n-k)",
            '"N"': "C(N,k)θ^k(1-θ)^(N-k)",
        },
    ),
    (
        Scope((THETA, N, K), "factor", ("n", "k")),
        "theta^k (1-theta)^(n-k)",
        {"same": "C(n,k)θ^k(1-θ)^(n-k)  c (θ/(1-θ))^k (1-θ)^n", "different": "θ^k(1-θ)^n"},
    ),
    (
        Scope((THETA,), "term"),
        "8 ln(theta) + 4 ln(1-theta)",
        {
            "same": r"""8 log θ + 4 log(1-θ) + const  log p(θ|x) = ln(θ^8(1-θ)^4)
                ln C(12,8) + 8\ln\theta + 4\ln(1-\theta)""",
            "different": "2 log θ + log(1-θ)  θ^8(1-θ)^4",
        },
    ),
    (
        RATE,
        "lambda^k exp(-lambda)/k!",
        {
            "same": r"""λ^k e^-λ/k!  \frac{\lambda^k e^{-\lambda}}{k!}  np.exp(-lambda)*lambda**k/factorial(k)
                e^-λ λ^k/Γ(k+1)"""
        },
    ),
    (
        Scope((RATE.variables[0],), "factor"),
        "lambda^22 exp(-9 lambda)",
        {
            "same": "λ²²·exp(−9λ)  λ²²e^(-9λ)  λ²⁰λ²/exp(9λ)  e⁽⁻⁹⁾λ²²e^(-9λ)",
            "how far a power": "λ²²·e⁻⁹λ  λ²²e⁻⁹λ  λ^22 e^-9λ  e⁻⁹λ·λ²²",
        },
    ),
    (
        NORMAL,
        "exp(-(mu - 1120/13)^2 / (1800/13))",
        {
            "same": """exp(-(μ-86.2)^2/138.5)  e^(-(μ-86.15)²/(2*69.2))  exp(-13μ²/1800 + 56μ/45)
                exp(-0.00722(μ-86.1)^2)""",
            "coarse": "exp(-0.0072(μ-86.15)^2)",
            "unclear": "exp(-(μ-86.15)^2/138)",
            "different": "exp(-(μ-86.5)^2/138.5)  exp(-(μ-86.15)^2/69.2)  exp(-(μ-86.15)^2/139.9)",
        },
    ),
    (
        KERNEL,
        "theta^2100 (1-theta)^209.5",
        {"same": "(θ^1050)^2 (1-θ)^(419/2)", "different": "θ^2101(1-θ)^209.5  θ^2100(1-θ)^210.5  θ^2100(1-θ)^211"},
    ),
    (
        Scope((Variable("x", Q(-2), Q(2)),)),
        "ln(x^2)",
        {"same": "2 ln|x|  log(abs(x))*2", "unclear": "2 ln x", "different": "ln|x|"},
    ),
    (Scope((Variable("n", Q(1), Q(12), is_whole=True),)), "n + 1", {"same": "(n^2-1)/(n-1)  (n+1)!/n!"}),
    (
        Scope((Variable("N", Q(203), Q(1000), is_whole=True),), "factor"),
        "(99/100)^N/N",
        {
            "same": "0.99^N/N  0.990^N/N^1.00  exp(-0.01005N)/N  0.01*0.99^(N-1)/N  0.99^N/N for N≥203",
            "coarse": "exp(-0.010N)/N",
            "different": "0.988^N  0.99^N  0.99^N/N^2  0.99^N/sqrt(N)  N*0.99^N  0.990^N/N^1.10  exp(-0.012N)",
        },
    ),
    (
        KERNEL,
        "theta/3 + 2 theta^2/7 + 5 theta^3/9 + 1/11",
        {"same": "0.333θ + 0.286θ^2 + 0.556θ^3 + 0.0909", "coarse": "0.33θ + 0.29θ^2 + 0.56θ^3 + 0.091"},
    ),
    (
        GAUSSIAN,
        "1/(1/sigma_0^2 + n/sigma^2)",
        {
            "same": """σ_N^2 = 1/(1/σ_0^2+n/σ^2)  σ²σ₀²/(σ₀²n+σ²)  Var(μ|x=3) = σ₀²σ²/(nσ₀²+σ²)
                1/(a+b) = σ₀²σ²/(nσ₀²+σ²)  dL/dσ = σ₀²σ²/(nσ₀²+σ²)""",
            "left side is more than a name": r"""1/σ_N^2 = 1/σ_0^2+n/σ^2  1/σ_N^2 = 1/(1/σ_0^2+n/σ^2)  1/σₙ² = n/σ²
                \frac{1}{\sigma_N^2} = n/σ^2  σ_N^{-2} = n/σ^2  1/(σ_N^2) = n/σ^2
                2v = n/σ^2  sqrt(v) = n/σ  log v = n/σ""",
        },
    ),
    (
        Scope((X,)),
        "1/max(x, 2)^3",
        {
            "same": r"max(2,x)^-3  min(1/8, x^-3)  8/(x+2+|x-2|)^3  \frac{1}{\max\{x, 2\}^3}  1/np.maximum(x, 2)**3",
            "different": "1/x^3  1/min(x, 2)^3",
        },
    ),
    (Scope((X,)), "max(x, 1/10)", {"same": "max(0.1, x)", "different": "x"}),
    (Scope((X,)), "max(0, x - 1)", {"same": "max(x, 1) - 1", "different": "x - 1  |x - 1|"}),
    (Scope((X,)), "0", {"same": "x - x  0  exp(ln x) - x", "different": "x  1"}),
    (
        INDEXED,
        "(mu_0 + x1 xbar)/(beta + p)",
        {
            "same": r"(μ₀ + x₁x̄)/(β+p)  \frac{\mu_{0}+x_1\bar{x}}{\beta+p}  p(x1) = (mu0 + x1*x_bar)/(beta+p)",
            '"x_2"': "x_2",
        },
    ),
]


def worked_cases():
    for scope, key, outcomes in WORKED:
        for outcome, entries in outcomes.items():
            for entry in filter(None, map(str.strip, entries.replace("\n", "  ").split("  "))):
                yield scope, key, entry, outcome


def target(key, scope):
    """As a template would give it: with fractions, where an entry has numerals."""

    def exact(term):
        if isinstance(term, Operation):
            return Operation(term.name, tuple(map(exact, term.operands)))
        return term.value if isinstance(term, Numeral) else term

    return Target(exact(read_algebra(key, scope)), scope)


def outcome_of(entry, wanted):
    try:
        return wanted.compare(read_algebra(entry, wanted.scope), 3)
    except Unreadable as refusal:
        return str(refusal)


def random_formula(chance: random.Random, depth: int):
    """A sympy expression in the variables of `SEVERAL`, which is real and finite over their ranges."""
    import sympy

    theta, x, n, k = sympy.symbols("theta x n k", positive=True)

    def positive(depth):
        if not depth:
            leaves = [theta, 1 - theta, x, n, k + 1, sympy.Rational(chance.randint(1, 9), chance.randint(1, 4))]
            return chance.choice([*leaves, *leaves, sympy.factorial(k), sympy.binomial(n, k), sympy.pi, sympy.gamma(x)])
        a, b = positive(depth - 1), positive(chance.randrange(depth))
        powers = [a ** chance.choice([2, 3, -1, k]), sympy.sqrt(a), a * sympy.exp(-x * theta), sympy.log(1 + a)]
        return chance.choice([a + b, a * b, a * b, a / b, *powers])

    return positive(depth) - chance.choice([0, positive(1)])


def notations(formula):
    import sympy

    python = str(formula)
    return [python, python.replace("**", "^").replace("theta", "θ").replace("*", "·"), sympy.latex(formula)]


def mangled_entries(count):
    """The worked entries with pieces cut, doubled and swapped, as hurried typing leaves them."""
    chance, cases = random.Random(14), list(worked_cases())
    pieces = [
        *"θxnke()[]{}^*/+-!|,.=_ 012²\\∝C$😀\u200b\n\x00",
        "log",
        "exp",
        "\\frac",
        "sqrt",
        "0.25",
        "1.50",
        "__proto__",
    ]
    for (scope, key, entry, _), _ in product(cases, range(count // len(cases) + 1)):
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(entry) + 1)
            entry = entry[:at] + chance.choice(["", chance.choice(pieces)]) + entry[at + chance.randrange(3) :]
        yield scope, key, entry
