"""How the core's values look at the prompt and in Jupyter."""

from collections.abc import Iterable, Sequence
from fractions import Fraction


def literal(value: Fraction | tuple[Fraction, ...]) -> str:
    """What to type to get this value back."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    return str(value) if value.denominator == 1 else f"'{value}'"


def latex(value: Fraction | Sequence[Fraction | Sequence[Fraction]]) -> str:
    if isinstance(value, Sequence):
        return r",\ ".join(map(latex, value))
    top, bottom = value.numerator, value.denominator
    return str(top) if bottom == 1 else rf"{'-' * (top < 0)}\frac{{{abs(top)}}}{{{bottom}}}"


def text_table(rows: Sequence[Sequence[object]]) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = ("  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


def html_table(rows: Sequence[Sequence[object]]) -> str:
    """The first row and the first column are headings."""
    from html import escape

    def cells(tag: str, values: Iterable[object]) -> str:
        return "".join(f"<{tag}>{escape(str(value))}</{tag}>" for value in values)

    body = "".join(f"<tr>{cells('th', row[:1])}{cells('td', row[1:])}</tr>" for row in rows[1:])
    # The classes stop Jupyter from typesetting names such as "$5 or $10".
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<thead><tr>{cells('th', rows[0])}</tr></thead><tbody>{body}</tbody></table>"
    )
