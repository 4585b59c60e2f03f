"""Small pieces of the sentences that players read."""

from collections.abc import Iterable

QUOTE_LENGTH = 60  # longer than any card's full name


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = (str(item) for item in items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def numbered(noun: str, numbers: Iterable[int]) -> str:
    """`day 3`, `rows 2 and 7`."""
    ordered = sorted(set(numbers))
    return f"{noun}{'s' if len(ordered) > 1 else ''} {listed(ordered)}"


def quoted(typed: str) -> str:
    """Someone's text, fit to repeat in a one-line message."""
    text = "".join(letter for letter in " ".join(typed.split()) if letter.isprintable())
    return f'"{text[:QUOTE_LENGTH]}..."' if len(text) > QUOTE_LENGTH else f'"{text}"'
