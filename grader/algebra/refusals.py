"""The limits on typed algebra, and what a student is told when it cannot be read."""

LIMITS = {
    "length": 1000,
    "tokens": 200,
    "nesting": 30,
    "numeral": 200,  # characters in one number
    "bits": 8192,  # a longer fraction is rounded
    "growth": 100_000,  # no value is larger than e to this power, or smaller than its reciprocal
    "factorial": 1000,  # a larger one is rounded
}

# Each follows 'I could not read "...": '. {letters} are the question's variables, and {found} is what was typed.
CAUSES = {
    "form": "it is not a complete formula. Write it like 3x^2 (1 - x), using {letters}.",
    "letter": 'it has "{found}", and the answer is to be written with {letters} and numbers.',
    "unlisted": "it has a letter, a sum or a product that is not asked for. Write it with {letters} and numbers.",
    "subject": "its left side is more than a name. Give just the formula for what was asked, with no left side.",
    "symbols": "it has a sign that is not part of a formula. Use + - * / ^ and brackets.",
    "brackets": "its brackets do not match. Close each one.",
    "several": "it looks like more than one answer. Give just one formula.",
    "equation": "it looks like an equation. Give just the formula that was asked for.",
    "distribution": "it looks like the name of a distribution. Give a formula in {letters}.",
    "order": "it is unclear what is under the fraction line. Add brackets, as in 1/(2x) or (1/2)x.",
    "power": "it is unclear how far a power reaches. Add brackets, as in e^(-2x) or (x^2)y.",
    "reach": "it is unclear how far a root or logarithm reaches. Add brackets, as in log(2x) or log((1 - x)^4).",
    "raised": "a number follows with no sign before it. Write a power with ^ and a product with *.",
    "comma": "a comma in it is unclear. Write 1234 for thousands, or 1.234 for a decimal.",
    "constant": 'its "{found}" is not a constant that applies to the whole formula. Leave it out, or add brackets.',
    "length": f"it is longer than {LIMITS['length']} characters.",
    "tokens": f"it has more than {LIMITS['tokens']} numbers, letters and signs.",
    "nesting": f"its brackets or powers are more than {LIMITS['nesting']} deep.",
    "numeral": f"a number in it has more than {LIMITS['numeral']} digits.",
}


class Refusal(Exception):
    """A key of `CAUSES`, and the text at fault if the cause quotes it."""

    def __init__(self, cause: str, found: str = "") -> None:
        super().__init__(cause)
        self.cause, self.found = cause, found
