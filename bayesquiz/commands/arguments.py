"""What several commands accept."""

from collections.abc import Iterable


def names_in(given: str | Iterable[str]) -> list[str]:
    """From a list, or from text with commas or spaces between the names."""
    return (given if isinstance(given, str) else ",".join(given)).replace(",", " ").split()
