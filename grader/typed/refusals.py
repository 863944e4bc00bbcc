"""The limits on an entry, and what a student is told when it cannot be read."""

LIMITS = {"length": 1000, "nesting": 30, "exponent": 1000, "bits": 4096, "quoted": 40}

_TRY = "Try a fraction (2/7), a decimal (0.286) or a percentage (28.6%)."

# Each follows 'I could not read "...": '.
CAUSES = {
    "blank": f"it is empty. {_TRY}",
    "form": f"it is not a complete number. {_TRY}",
    "symbols": f"it has words or symbols that are not part of a number. {_TRY}",
    "several": "it looks like more than one number. Give just one, such as 2/7 or 0.286.",
    "hidden": "there is an invisible character among its digits. Type it again instead of pasting it.",
    "brackets": "its brackets do not match. Close each one, as in (3+6)/(6+8).",
    "order": "the order of its operations is unclear. Add brackets, as in (1/6)/(1/2).",
    "mixed": "it is not clearly a mixed number. Try one fraction (3/2) or a sum (1 + 1/2).",
    "date": "it looks like a date or a time. Try a decimal (0.286), or add brackets, as in (2/7)/10.",
    "zero": f"it divides by zero. {_TRY}",
    "power": f"0^0 has no value. {_TRY}",
    "domain": f"it takes a root of a negative number, or a logarithm of one that is not positive. {_TRY}",
    "log": "log may be to base 10 or base e. Write ln(2), or ln(2)/ln(10).",
    "reach": "it is unclear how far a root, power or logarithm reaches. Add brackets, as in sqrt(1/45) or 2^(1/5).",
    "disagree": "its parts are not equal. Give just your final answer, such as 2/7 or 0.286.",
    "ratio": f"it looks like odds or a range, and one number is wanted here. {_TRY}",
    "odds": "it is not clearly odds. Write the chances for, then against, as in 3:5.",
    "length": f"it is longer than {LIMITS['length']} characters. {_TRY}",
    "nesting": f"its brackets or powers are more than {LIMITS['nesting']} deep. {_TRY}",
    "exponent": f"it has an exponent beyond {LIMITS['exponent']}. {_TRY}",
    "bits": "it has too many digits to work out exactly. Try a rounded decimal, such as 0.286.",
}


class Unreadable(ValueError):
    """An entry that is not one clear number. The message is for the student."""


class Refusal(Exception):
    """A key of `CAUSES`, on its way to the reader, which knows what was typed."""
