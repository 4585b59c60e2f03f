"""Putting the journal right."""

from collections.abc import Sequence
from dataclasses import replace

from companion.app.evening import Evening
from companion.box import Box, results
from companion.box.devices import player_name
from companion.errors import BadInput
from companion.names import look


def rename(box: Box, number: int, names: Sequence[str]) -> None:
    """Say who played: a name for each seat, or an empty one for nobody."""
    names = [player_name(name) for name in names]
    with box.transaction():
        seats = results.get(box, number).played.seats
        if len(names) != len(seats):
            raise BadInput("The players of this game have changed. Reload the page and try again.")
        if len({look(name) for name in names if name}) < sum(map(bool, names)):
            raise BadInput("Give the players different names.")
        results.seat(box, number, [replace(seat, name=name) for seat, name in zip(seats, names, strict=True)])


def delete(evening: Evening, box: Box, number: int) -> None:
    """Its game ends too, or the result would be derived again."""
    with evening.box.transaction(), box.transaction():
        evening.close(box, results.get(box, number).game)
        results.delete(box, number)
