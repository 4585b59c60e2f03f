"""One player's score, with a reason for every point."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.death_valley.abilities import Part, Points
from companion.death_valley.busts import Bust, find_bust
from companion.death_valley.cancelling import cancelled
from companion.death_valley.counting import Viewpoint
from companion.death_valley.questions import Question, about_busts, about_card, about_lack, about_rows
from companion.death_valley.tableau import Row, Spot, Tableau
from companion.death_valley.wording import describe_effect
from companion.names import counted


@dataclass(frozen=True)
class Line:
    spot: Spot | None
    """The card that scores, if it is a card."""
    points: int
    reason: str
    open: bool = False
    """It stands in for points that are not known yet."""
    idle: bool = False
    """An ability that simply found nothing to score."""


@dataclass(frozen=True)
class Score:
    tableau: Tableau
    lines: tuple[Line, ...]
    bust: Bust | None
    questions: tuple[Question, ...]
    """All that could change the points."""

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def final(self) -> bool:
        return not self.questions


def score_player(tableaux: tuple[Tableau, ...], side: int) -> Score:
    """`tableaux` is one player's, or both."""
    own = tableaux[side]
    bust, cancels = find_bust(own), cancelled(own)
    lines: list[Line] = []
    questions = list(about_rows(own, side, bust))
    for spot in own:
        questions += about_card(own, side, spot, needs_ability=own[spot].points is None)
        for part, line, asked in _card_lines(tableaux, side, spot):
            if (by := cancels.get((spot, part))) is None:
                lines.append(line)
                questions += asked
            elif not line.idle:
                what = "Its ability is" if part is Part.ABILITY else f"Its {part} are"
                lines.append(Line(spot, 0, f"{what} cancelled by {own[by].card.title}."))
    return Score(own, tuple(lines), bust, tuple(dict.fromkeys(questions)))


def score_explorer(tableaux: tuple[Tableau, Tableau], discards_score: bool) -> Score:
    """The solo explorer, who is the second player, and whose abilities give only their positive numbers."""
    own = tableaux[1]
    bust = find_bust(own, abilities=False)
    lines: list[Line] = []
    questions = list(about_rows(own, 1, bust))
    for spot in own:
        card, bonus = own[spot].card, own[spot].points
        if bonus is None and card.ability is None:
            bonus = card.bonus
        questions += about_card(own, 1, spot, needs_ability=bonus is None)
        if bonus is None and card.ability:
            bonus = sum(max(0, each.points) for each in card.ability.effects if isinstance(each, Points))
        if card.stars != 0:
            lines.append(_stars(spot, card.stars))
        if card.skulls:
            lines.append(
                Line(spot, card.skulls, f"{counted(card.skulls, 'skull')}: 1 each for the explorer.")
            )
        if bonus is None:
            lines.append(_unknown(spot))
        elif bonus:
            lines.append(Line(spot, bonus, "The positive numbers in its ability, once."))
    if discards_score:
        questions += [about_busts(side) for side, each in enumerate(tableaux) if each.busts is None]
        discards = sum(each.busts or 0 for each in tableaux)
        unknown = any(each.busts is None for each in tableaux)
        lines.append(Line(None, discards, f"{counted(discards, 'card')} in the discard piles.", open=unknown))
    return Score(own, tuple(lines), bust, tuple(questions))


def looks_across(tableau: Tableau) -> bool:
    """Whether an ability here counts the opponent's cards."""
    return any(
        count is not None and count.place.theirs
        for spot in tableau
        if (ability := tableau[spot].card.ability) and tableau[spot].points is None
        for effect in ability.effects
        if isinstance(effect, Points)
        for count in (effect.per, *(side for test in effect.when for side in test.counts))
    )


def _card_lines(
    tableaux: tuple[Tableau, ...], side: int, spot: Spot
) -> Iterator[tuple[Part, Line, list[Question]]]:
    placed = tableaux[side][spot]
    card = placed.card
    if spot.row is Row.JOURNEY and card.stars != 0:
        yield Part.STARS, _stars(spot, card.stars), []
    if card.skulls:
        yield Part.SKULLS, Line(spot, -card.skulls, f"{counted(card.skulls, 'skull')}: −1 each."), []
    if placed.points is not None:
        yield Part.ABILITY, Line(spot, placed.points, "Its ability, as entered for this game."), []
    elif card.ability is None:
        yield Part.ABILITY, _unknown(spot), []
    else:
        view = Viewpoint(tableaux[side], spot, tableaux[1 - side] if len(tableaux) == 2 else None)
        for effect in card.ability.effects:
            if isinstance(effect, Points):
                worth, found = view.worth(effect)
                asked = [about_lack(lack, tableaux, side, spot) for lack in worth.lacks]
                how = "" if effect.per is None else _how_many(found)
                how = " Not known yet." if asked else " That is not so." if found is None else how
                idle = not (asked or worth.value)
                yield (
                    Part.ABILITY,
                    Line(spot, worth.value, describe_effect(effect) + how, bool(asked), idle),
                    asked,
                )


def _how_many(found: int | None) -> str:
    return " There is 1." if found == 1 else f" There are {found or 'none'}."


def _stars(spot: Spot, stars: int | None) -> Line:
    if stars is None:
        return Line(spot, 0, "Its stars are not known yet, and are not counted.", open=True)
    return Line(spot, stars, f"{counted(stars, 'star')} in the Journey.")


def _unknown(spot: Spot) -> Line:
    return Line(spot, 0, "Its ability is not known yet, and is not counted.", open=True)
