"""Dealing a finished game from a deck that nobody has seen, and photographing it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from companion.dataset.lettering import FONTS
from companion.dataset.valley import ValleyCard, sample_cards
from companion.dataset.valley.faces import COUNTS
from companion.dataset.valley.table import photograph
from companion.training.tableaux import looks
from companion.training.tableaux.abilities import Ability, Grid, invent, total

OWN_FONTS = (FONTS / "Jost-SemiBold.ttf", FONTS / "AlfaSlabOne-Regular.ttf")

_FIRST = (
    "Alkali Borax Cobalt Drifter's Ember Fiddler's Gypsum Hermit's Iron Jackrabbit Kiln Lost Mule Nickel "
    "Ochre Pupfish Quartz Raven Sulfur Twenty-Mile Umber Vulture Widow's Yucca Zephyr"
)
_LAST = (
    "Arch Bluff Canyon Crater Dunes Flats Gap Gulch Hills Junction Mesa Mine Narrows Pass Playa Sink Wells"
)
_SYLLABLES = "ba cor del fen gu hal is jo ka lum mar no pa quin ro sha tel u ver wick xi yo zan"


@dataclass(frozen=True)
class Labelled:
    jpeg: bytes
    players: tuple[Grid, ...]
    """The upright player first."""
    totals: tuple[int, ...]


def deal(seed: int, number: int, fonts: Sequence[Path] = OWN_FONTS) -> Labelled:
    """Tableau `number` of the series `seed`. Nobody is bust, and nothing is hidden."""
    random = Random(f"{seed}/{number}")
    deck, abilities = _deck(random)
    players = tuple(_rows(deck, random) for _ in range(2 if random.random() < 0.35 else 1))
    desert = random.random() < (0.8 if len(players) == 2 else 0.4)
    shot = photograph(
        *players,
        face_up=deck[0] if desert else None,
        deck=desert and random.random() < 0.75,
        discards=random.random() < 0.35,
        setting=looks.setting(random, fonts, len(players) == 2),
        seed=random.randrange(2**32),
    )
    totals = tuple(total(grid, abilities) for grid in players)
    return Labelled(shot.jpeg(random.randint(72, 92)), players, totals)


def _deck(random: Random) -> tuple[list[ValleyCard], dict[str, Ability]]:
    abilities: dict[str, Ability] = {}
    while len(abilities) < sum(COUNTS.values()):
        abilities[_name(random)] = invent(random)
    names, cards = list(abilities), []
    sceneries = [card.scenery for card in sample_cards().values()]
    for name, hazard in zip(names, Counter(COUNTS).elements(), strict=True):
        skulls = random.randint(1, 3) * (random.random() < 0.12)
        stars = 0 if skulls else random.choice((0, 1, 1, 2, 2, 3, 3, 4, 5))
        trivia = f"{random.choice(names)} lies {random.randint(2, 60)} miles from {random.choice(names)}."
        cards.append(
            ValleyCard(name, hazard, stars, skulls, abilities[name].text, trivia, random.choice(sceneries))
        )
    random.shuffle(cards)
    return cards, abilities


def _name(random: Random) -> str:
    coined = "".join(random.choices(_SYLLABLES.split(), k=random.randint(2, 3))).capitalize()
    first, last = random.choice(_FIRST.split()), random.choice(_LAST.split())
    return random.choice((f"{first} {last}", f"{first} {last}", f"{coined} {last}", f"{coined}s"))


def _rows(deck: list[ValleyCard], random: Random) -> Grid:
    """Takes the cards out of `deck`."""
    lengths = random.randint(1, 5), random.choice((0, 1, 1, 2, 2, 2, 3, 3))
    taken: list[ValleyCard] = []
    for card in list(deck):
        if len(taken) < sum(lengths) and sum(each.hazard == card.hazard for each in taken) < 2:
            taken.append(card)
            deck.remove(card)
    return tuple(taken[: lengths[0]]), tuple(taken[lengths[0] :])
