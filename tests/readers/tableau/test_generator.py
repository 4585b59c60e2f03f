from collections import Counter
from dataclasses import replace
from random import Random

from companion.dataset.valley import ValleyCard, sample_cards
from companion.training.tableaux.abilities import invent, total
from companion.training.tableaux.deal import Labelled
from companion.training.tableaux.measure import tally

from companion.death_valley import Hazard, parse_ability
from companion.readers.tableau.seen import SeenFace, SeenRows, SeenTableau


def test_the_sample_deck_has_the_games_counts_and_abilities_that_are_understood():
    cards = sample_cards().values()
    assert Counter(card.hazard for card in cards) == {hazard: hazard.copies for hazard in Hazard}
    assert all(parse_ability(card.ability) for card in cards)


def labelled(seed):
    """A tableau, and a perfect reading of it."""
    random = Random(seed)
    hazards = random.sample([*Hazard] * 2, 6)
    abilities = {f"Card {letter * 4}": invent(random) for letter in "uvwxyz"}
    cards = [
        ValleyCard(name, hazard, random.randint(0, 5), 0, ability.text)
        for (name, ability), hazard in zip(abilities.items(), hazards, strict=True)
    ]
    faces = tuple(SeenFace(c.name, c.hazard, c.stars, 0, c.ability, True, True, True, True) for c in cards)
    grid = (cards[:4], cards[4:])
    return Labelled(b"", (grid,), (total(grid, abilities),)), SeenRows(faces[:4], faces[4:])


def test_the_generators_arithmetic_and_the_games_scorer_agree():
    for truth, rows in map(labelled, range(60)):
        assert tally(truth, SeenTableau((rows,)))["total right"] == 1


def test_a_sure_misreading_is_counted():
    truth, rows = labelled(0)
    misread = replace(rows, journey=(replace(rows.journey[0], stars=9), *rows.journey[1:]))
    counts = tally(truth, SeenTableau((misread,)))
    assert (counts["stars wrong but sure"], counts["every name, hazard and star count right"]) == (1, 0)
