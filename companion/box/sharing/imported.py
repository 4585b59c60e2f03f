"""What a shared box brought besides its facts and cards. The store takes it out when the step is undone."""

from enum import StrEnum

from companion.box.store import Box


class Brought(StrEnum):
    EXAMPLE = "example"
    NAMER = "namer"
    DECK = "deck"
    BOARD = "board"


def note(box: Box, step: int, kind: Brought, key: int | str) -> None:
    """`key` is an example's or a model's id, a deck's key, or the digest of the board's picture."""
    box.write("INSERT INTO imported VALUES (?, ?, ?)", step, kind, key)
