"""Typed journeys and facts, so that a test of a rule is a line or two."""

from companion.ten_days import Board, Day, Fact, Topic, check, find_card

WIN = (
    "Wind Cave, Grand Teton, motorhome, Yosemite, Pinnacles, pacific, Channel Islands, Joshua Tree, "
    "airplane, Congaree"
)
BROKEN = WIN.replace("Wind Cave", "Acadia")
OPEN = WIN.replace("Wind Cave", "Yellowstone")


def days(typed):
    """A card with a question mark is unsure, and a question mark alone is unnamed."""
    parts = [part.strip() for part in typed.split(",")]
    return [Day(None if part == "?" else find_card(part), not part.endswith("?")) for part in parts]


def judge(typed, *facts, **options):
    return check(days(typed), Board(facts), **options)


def padded(typed):
    """These cards first, then as many of the rulebook's win as make ten."""
    return ", ".join([typed, *WIN.split(", ")[len(typed.split(",")) :]])


def leg(typed, *facts):
    """The leg that these two or three cards make."""
    return judge(padded(typed), *facts).legs[0]


def border(a, b, value=True):
    return Fact(Topic.BORDER, (a, b), value)


def alike(a, b, value=True):
    return Fact(Topic.ALIKE, (a, b), value)


def colour(park, name):
    return Fact(Topic.COLOUR, (park,), name)


def coast(park, ocean, value=True):
    return Fact(Topic.COAST, (park, ocean), value)


def none_between(a, b):
    return Fact(Topic.BETWEEN, (a, b), False)


def drive(a, b, value):
    return Fact(Topic.DRIVE, (a, b), value)
