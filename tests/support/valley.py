"""Short notations for Death Valley tests.

An ability is effects joined by `;`: `+2 per 3 COUNT if CHECK [COUNT (NUMBER | COUNT)] max 4`,
`cancel PART COUNT [if …]`, `exempt COUNT [if …]` or `play [on_bust]`.
A COUNT is `thing/place[/hazards][/others][/0-2]`.
"""

from pathlib import Path

from serving import jpeg

from companion.death_valley import Ability, Hazard, Placed, Source, Tableau, name_key, shipped_cards
from companion.death_valley.abilities import (
    Cancel,
    Check,
    Condition,
    Conditional,
    Count,
    Exempt,
    InPlay,
    Part,
    Place,
    Points,
    Thing,
)
from companion.death_valley.cards import known_card
from companion.readers.tableau.seen import SeenFace, SeenTableau


def count(text):
    thing, place, *extras = text.split("/")
    fields = {}
    for extra in extras:
        if extra == "others":
            fields["others"] = True
        elif extra[0].isdigit():
            fields["stars"] = tuple(map(int, extra.split("-")))
        else:
            fields["hazards"] = frozenset(map(Hazard, extra.split(",")))
    return Count(Thing(thing), Place(place), **fields)


def _condition(text):
    check, *rest = text.split()
    if not rest:
        return Condition(Check(check))
    return Condition(Check(check), count(rest[0]), int(rest[1]) if rest[1].isdigit() else count(rest[1]))


def _effect(text):
    text, _, cap = text.partition(" max ")
    head, *conditions = text.split(" if ")
    when = tuple(map(_condition, conditions))
    match head.split():
        case ["cancel" | "exempt", *_] if when:
            return Conditional(_effect(head), when)
        case ["play", *rest]:
            return InPlay(bool(rest))
        case ["cancel", part, cards]:
            return Cancel(count(cards), Part(part))
        case ["exempt", cards]:
            return Exempt(count(cards))
        case [points, *per]:
            every = int(per[1]) if len(per) == 3 else 1
            return Points(
                int(points), count(per[-1]) if per else None, every, when, int(cap) if cap else None
            )


def ability(text):
    return None if text == "?" else Ability(tuple(_effect(part) for part in text.split("; ") if part))


def wordings():
    """{batch: [(sentence, meaning)]}"""
    batches, batch = {}, []
    for line in (Path(__file__).parents[1] / "death_valley" / "wordings.txt").read_text("utf-8").splitlines():
        if " => " in line:
            sentence, meaning = line.split(" => ")
            batch.append((sentence, ability(meaning)))
        elif line.startswith("["):
            batch = batches.setdefault(line.strip("[]"), [])
    return batches


def placed(text):
    """`HAZARD [stars, or -skulls] [+hidden | +?] [: ABILITY]`, as the owner taught it; or a real name."""
    head, _, effects = text.strip().partition(":")
    head, _, hidden = head.partition("+")
    card = shipped_cards().get(name_key(head))
    if card is None:
        hazard, *marks = head.split()
        stars = int(marks[0]) if marks else 0
        meaning = ability(effects.strip())
        card = known_card(
            head.strip(), Hazard(hazard), max(stars, 0), max(-stars, 0), meaning, "", Source.OWNER
        )
    return Placed(card, None if hidden.strip() == "?" else int(hidden or 0))


def rows(journey="", scrapbook="", **options):
    """Cards are separated by `|`."""
    return Tableau(
        *(tuple(placed(card) for card in row.split("|") if card) for row in (journey, scrapbook)), **options
    )


def seen(name, hazard="heat", stars=0, text="+1 for each [flood] in your Journey.", unsure="", **options):
    """A face as the reader gives it. `unsure` names the parts that are not sure."""
    sure = {f"{part}_sure": part not in unsure for part in ("name", "hazard", "stars", "ability")}
    corners = ((0.1, 0.1), (0.4, 0.1), (0.4, 0.3), (0.1, 0.3))
    picture = jpeg((len(name or "") * 9, 90, 60))
    return SeenFace(
        name, hazard and Hazard(hazard), stars, 0, text, picture=picture, corners=corners, **sure, **options
    )


class ScriptedTable:
    """A tableau reader that sees whatever the test last told it to."""

    def __init__(self):
        self.players, self.close_up = (), None

    def read(self, photo, known_names, pictures, namer):
        self.known_names, self.pictures = list(known_names), pictures
        return SeenTableau(tuple(self.players), photo=jpeg(size=(300, 200)))

    def read_card(self, photo, known_names):
        return self.close_up
