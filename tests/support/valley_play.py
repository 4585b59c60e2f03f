"""The turns of a whole game, with every card known. Abilities that a player chooses to use are not played."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from random import Random

from companion.death_valley.busts import find_bust, hazards_in, travelled
from companion.death_valley.cards import Card
from companion.death_valley.explorer import ExplorerMove, explorer_move
from companion.death_valley.tableau import Placed, Tableau
from companion.errors import BadInput


@dataclass(frozen=True)
class Game:
    deck: tuple[Card, ...]
    """The top card first."""
    face_up: Card | None
    players: tuple[Tableau, ...] = (Tableau(busts=0), Tableau(busts=0))
    hidden: tuple[Card, ...] = ()
    discarded: tuple[Card, ...] = ()
    turn: int = 0
    backseat: bool = False
    solo: bool = False
    """The second player is the explorer."""

    @property
    def over(self) -> bool:
        return not self.deck


def deal(cards: Iterable[Card], luck: Random, backseat: bool = False, solo: bool = False) -> Game:
    face_up, *deck = _shuffled(cards, luck)
    return Game(tuple(deck), face_up, backseat=backseat or solo, solo=solo)


def travel(game: Game, luck: Random, from_deck: bool = False, to_opponent: bool = False) -> Game:
    _require(not game.over, "The game is over.")
    _require(not to_opponent or game.backseat, "Only a Backseat Driver may give a card away.")
    _require(not (to_opponent and from_deck), "Only the face-up card may be given away.")
    card = game.deck[0] if from_deck else game.face_up
    assert card is not None  # it is replaced after every turn
    game = replace(game, deck=game.deck[1:]) if from_deck else replace(game, face_up=None)
    side = 1 - game.turn if to_opponent else game.turn
    return _end_turn(_with(game, side, travelled(game.players[side], card)), luck)


def rest(game: Game, luck: Random, keep: int, hide: Collection[int] = (), back: Collection[int] = ()) -> Game:
    """Move the Journey card `keep` to the Scrapbook, hide some under it, and shuffle some back, by column."""
    own, chosen = game.players[game.turn], [keep, *hide, *back]
    _require(not game.over, "The game is over.")
    _require(not (game.solo and game.turn), "The explorer has no Scrapbook.")
    _require(
        len(set(chosen) & set(range(len(own.journey)))) == len(chosen), "Choose different Journey cards."
    )
    journey = tuple(placed for column, placed in enumerate(own.journey) if column not in chosen)
    scrapbook = (*own.scrapbook, Placed(own.journey[keep].card, hidden=len(hide)))
    game = replace(game, hidden=game.hidden + tuple(own.journey[column].card for column in hide))
    if back:
        game = replace(game, deck=_shuffled((*game.deck, *(own.journey[each].card for each in back)), luck))
    return _end_turn(_with(game, game.turn, replace(own, journey=journey, scrapbook=scrapbook)), luck)


def explore(game: Game, luck: Random) -> Game:
    """The explorer's turn."""
    _require(game.solo and game.turn == 1, "It is not the explorer’s turn.")
    you, explorer = game.players
    assert game.face_up is not None and game.face_up.hazard is not None
    busts_you = find_bust(travelled(you, game.face_up)) is not None
    move = explorer_move(list(hazards_in(explorer).elements()), game.face_up.hazard, busts_you)
    return travel(game, luck, from_deck=move is ExplorerMove.DRAW, to_opponent=move is ExplorerMove.GIVE)


def _end_turn(game: Game, luck: Random) -> Game:
    for side in (game.turn, 1 - game.turn) if game.backseat else (game.turn,):
        own = game.players[side]
        if bust := find_bust(own, abilities=not (game.solo and side)):
            cards = [placed.card for placed in own.journey]
            lost = (cards.pop(bust.discard.column),) if bust.discard else ()
            game = replace(game, deck=_shuffled((*game.deck, *cards), luck), discarded=game.discarded + lost)
            game = _with(game, side, replace(own, journey=(), busts=(own.busts or 0) + 1))
    if game.face_up is None:
        game = replace(game, face_up=game.deck[0], deck=game.deck[1:])
    return replace(game, turn=1 - game.turn)


def _with(game: Game, side: int, tableau: Tableau) -> Game:
    return replace(game, players=(*game.players[:side], tableau, *game.players[side + 1 :]))


def _shuffled(cards: Iterable[Card], luck: Random) -> tuple[Card, ...]:
    pile = list(cards)
    luck.shuffle(pile)
    return tuple(pile)


def _require(allowed: bool, otherwise: str) -> None:
    if not allowed:
        raise BadInput(otherwise)
