import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.app.death_valley.typed import card_name
from companion.app.journal.edits import rename
from companion.box.journal import results, standings
from companion.box.journal.results import Played, Seat
from companion.box.table import devices, games
from companion.box.table.games import Title
from companion.errors import BadInput
from companion.names import cleaned, look

LIKE_ZOE = [
    "Zoe\u0308",
    "ZOË",
    "Zoë\u200b",
    "Z\u200doë",
    "\u202eZoë",
    "Ｚoë",
    "Z\u043eë",
    "Zoë\u3164",
    "Zoë\x9b",
]


def played(box, *names):
    seats = tuple(Seat(name, 1) for name in names)
    return results.put(box, games.begin(box, Title.DEATH_VALLEY), None, Played(Title.DEATH_VALLEY, seats, {}))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann\n\tLee ", "Ann Lee"),
        ("A\x1bnn\x7f\x9b\u202e", "Ann"),
        ("Ann \u200b Lee", "Ann Lee"),
        ("\u3164\u2800\u200d\ufe0f", ""),
        ("👩\u200d🚀 Zoe\u0308", "👩\u200d🚀 Zoë"),
    ],
)
def test_a_name_keeps_only_what_can_be_seen(box, typed, name):
    rename(box, number := played(box, "Ben"), [typed])
    assert cleaned(typed) == results.get(box, number).played.seats[0].name == name


def test_a_cards_name_is_cleaned_alike():
    assert card_name("Salt\u200b\n Pan\x7f") == "Salt Pan"


@given(st.text())
def test_cleaning_twice_changes_nothing(typed):
    assert cleaned(cleaned(typed)) == cleaned(typed)


@pytest.mark.parametrize("twin", LIKE_ZOE)
def test_a_look_alike_is_never_a_second_player(box, twin):
    devices.join(box, "a" * 32, "Zoë")
    with pytest.raises(BadInput, match="at the table already"):
        devices.join(box, "b" * 32, twin)
    with pytest.raises(BadInput, match="different names"):
        rename(box, played(box, "Zoë", ""), ["Zoë", twin])
    rename(box, played(box, ""), [twin])
    assert [(each.name, each.titles[Title.DEATH_VALLEY].games) for each in standings.players(box, 9)] == [
        ("Zoë", 2)
    ]


def test_names_that_read_differently_are_different():
    names = ["Zoe", "Zoë", "Lia", "Ila", "Ann", "Anne", "Вера", "Vera", "👩", "👨"]
    assert len(set(map(look, names))) == len(names)


def test_nobody_in_the_journal_is_called_like_the_table(box):
    with pytest.raises(BadInput, match="table screen’s name"):
        rename(box, played(box, "Ann"), ["the  T\u0430ble"])
