from itertools import product

import pytest

from companion.app.death_valley.typed import card_name, typed_side
from companion.death_valley import Card, name_key
from companion.errors import BadInput


def typed(row, *names):
    deck = {name_key(name): Card(name) for name in ("Snakes", *names)}
    return [(entry.name, entry.hidden) for entry in typed_side(None, row, None, deck).scrapbook]


@pytest.mark.parametrize(
    "name",
    ["Salt, Pan", "A+B pan", "Route+66", "C++", "1,000 Palms", "Hot; Dry, +1", "Snakes, Rats", ",Pan,"],
)
def test_a_taught_name_is_typed_as_it_stands(name):
    assert typed(f"{name}, Snakes+1, {name}+3", name) == [(name, 0), ("Snakes", 1), (name, 3)]


def test_any_name_that_can_be_taught_can_be_typed():
    spellings = ("".join(letters) for letters in product("a1,+ ", repeat=5))
    for name in {card_name(each) for each in spellings if "a" in each}:
        assert typed(f"{name}, Snakes, {name}+2", name) == [(name, 0), ("Snakes", 0), (name, 2)]


def test_two_cards_stay_two_beside_a_third_that_has_both_their_names():
    names = ("Salt", "Pan", "Salt, Pan")
    assert typed("Salt, Pan, Salt Pan", *names) == [("Salt", 0), ("Pan", 0), ("Salt, Pan", 0)]
    assert typed("Salt, Pan", "Salt Pan") == [("Salt", 0), ("Pan", 0)]


def test_a_count_of_hidden_cards_never_becomes_part_of_a_name():
    assert typed("Route+6", "Route 6") == [("Route", 6)]
    with pytest.raises(BadInput, match="number of hidden cards"):
        typed("Snakes+1+2")
