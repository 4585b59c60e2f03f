"""Invented abilities, each with its own arithmetic, so that true totals owe nothing to the game's scorer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from companion.dataset.valley import ValleyCard
from companion.dataset.valley.faces import COUNTS

Grid = Sequence[Sequence[ValleyCard]]
"""The Journey, then the Scrapbook."""


@dataclass(frozen=True)
class Ability:
    text: str
    points: Callable[[Grid, int, int], int]
    """Given the grid, and the card's own row and column."""


_ONGOING = (
    "After you Rest, you may look at the top card of the deck.",
    "Before you Travel, you may shuffle the deck.",
    "After you Rest, you may swap the face-up card with a card in your Journey.",
    "Instead of Traveling, you may swap two cards in your Journey.",
)
_ROWS = {"in your Journey": (0,), "in your Scrapbook": (1,), "in your Journey and Scrapbook": (0, 1)}


def invent(random: Random) -> Ability:
    kind, hazard = random.random(), random.choice(list(COUNTS))
    if kind < 0.14:
        return Ability(f"[ongoing] {random.choice(_ONGOING)}", lambda *_: 0)
    amount = random.choice((1, 1, 2, 2, 3, 4, -1, -2))
    unit = random.choice(("", "", " point" + "s" * (abs(amount) > 1)))
    worth, each = f"{amount:+}{unit}", random.choice(("for each", "for each", "for every", "per"))
    icon = f"[{hazard}]" + random.choice(("", "", " card"))
    place = random.choice(list(_ROWS))

    def cards(grid: Grid) -> list[ValleyCard]:
        return [card for row in _ROWS[place] for card in grid[row]]

    def beside(grid: Grid, row: int, column: int) -> int:
        return sum(
            card.hazard == hazard and abs(down - row) + abs(across - column) == 1
            for down, line in enumerate(grid)
            for across, card in enumerate(line)
        )

    if kind < 0.5:
        return Ability(
            f"{worth} {each} {icon} {place}.",
            lambda grid, *_: amount * sum(card.hazard == hazard for card in cards(grid)),
        )
    if kind < 0.7:
        phrase = random.choice((f"adjacent {icon}", f"{icon} adjacent to this card"))
        return Ability(f"{worth} {each} {phrase}.", lambda *where: amount * beside(*where))
    if kind < 0.8:
        return Ability(f"{worth} {each} card {place}.", lambda grid, *_: amount * len(cards(grid)))
    if kind < 0.9:
        return Ability(
            f"{worth} for every {random.choice(('two', '2'))} {random.choice(('[star]', 'stars'))} "
            "in your Journey.",
            lambda grid, *_: amount * (sum(card.stars for card in grid[0]) // 2),
        )
    return Ability(
        f"{worth} if this is the rightmost card in your Journey.",
        lambda grid, row, column: amount * (row == 0 and column == len(grid[0]) - 1),
    )


def total(grid: Grid, abilities: dict[str, Ability]) -> int:
    """Stars in the Journey, less every skull, plus each card's ability, which is looked up by its name."""
    return sum(
        card.stars * (row == 0) - card.skulls + abilities[card.name].points(grid, row, column)
        for row, cards in enumerate(grid)
        for column, card in enumerate(cards)
    )
