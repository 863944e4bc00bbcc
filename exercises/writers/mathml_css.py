"""The parts of a formula that are drawn with styles rather than taken from a font.

Browsers have no <menclose>, many phones have no font that can stretch a brace or an arrow, and Chromium loses pieces
of those that it does stretch sideways.
"""

_INK = "linear-gradient(currentColor,currentColor)"


def _painted(*layers: str) -> str:
    return f"background:{','.join(layers)};background-repeat:no-repeat;print-color-adjust:exact"


def _strike(corner: str) -> str:
    return _painted(f"linear-gradient(to top {corner},#0000 47%,currentColor 48% 52%,#0000 53%)")


def _brace(tip: str, ends: str) -> str:
    """Four quarter circles and two lines, along the side that its `tip` points to."""

    def arc(centre: str, across: str, inset: str) -> str:
        ring = "#0000 .17em,currentColor .2em .23em,#0000 .26em"
        return f"radial-gradient(circle at {centre},{ring}) left {across} {tip} {inset}/.25em .25em"

    layers = _painted(
        arc(f"right {ends}", "0", ".18em"),
        arc(f"left {ends}", "100%", ".18em"),
        arc(f"left {tip}", "calc(50% - .1em)", "0"),
        arc(f"right {tip}", "calc(50% + .1em)", "0"),
        *(f"{_INK} {side} .2em {tip} .18em/calc(50% - .38em) .07em" for side in ("left", "right")),
    )
    return f"padding-{tip}:.55em;{layers}"


def _arrow(tip: str, turn: int) -> str:
    """It lies on the maths axis of a box whose bottom is the baseline."""
    head = f"conic-gradient(from {turn}deg at {tip},#0000,currentColor 3deg 47deg,#0000 50deg)"
    return "margin:0 .28em;padding:0 .5em;" + _painted(
        f"{head} {tip} 0 bottom .06em/.42em .42em", f"{_INK} {tip} .2em bottom .24em/calc(100% - .2em) .06em"
    )


ENCLOSURES = {
    "box": "border:1px solid;padding:.35em .45em",
    "updiagonalstrike": _strike("left"),
    "downdiagonalstrike": _strike("right"),
}
MARKS = {
    ("mover", "―"): "border-top:.06em solid;padding-top:.12em",
    ("munder", "―"): "border-bottom:.06em solid;padding-bottom:.12em",
    ("mover", "⏞"): _brace("top", "bottom"),
    ("munder", "⏟"): _brace("bottom", "top"),
}
ARROWS = {"→": _arrow("right", 245), "←": _arrow("left", 65)}
