"""Inside { } and [ ], YAML ends a value at every comma, even that of `integer(2, 9)`."""


def has_open_bracket(text: str) -> bool:
    return text.count("(") > text.count(")")


def rejoined(pieces: list[str]) -> list[str]:
    """The items of a list, each whole again. Where a bracket is never closed, they stay as YAML read them."""
    items: list[str] = []
    for piece in pieces:
        if items and has_open_bracket(items[-1]):
            items[-1] += f", {piece}"
        else:
            items.append(piece)
    return pieces if items and has_open_bracket(items[-1]) else items
