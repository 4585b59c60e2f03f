"""The rules of Death Valley, as pure functions over frozen values."""

from companion.death_valley.abilities import Ability
from companion.death_valley.busts import Bust, Odds, bust_odds, find_bust
from companion.death_valley.cards import Card, Deck, Source, name_key, shipped_cards
from companion.death_valley.grammar import parse_ability
from companion.death_valley.hazards import DECK_SIZE, Hazard
from companion.death_valley.questions import Asks, Question
from companion.death_valley.result import Result, Solo, Winner, score
from companion.death_valley.scoring import Line, Score
from companion.death_valley.tableau import Placed, Row, Spot, Tableau
from companion.death_valley.wording import describe

__all__ = [
    "DECK_SIZE",
    "Ability",
    "Asks",
    "Bust",
    "Card",
    "Deck",
    "Hazard",
    "Line",
    "Odds",
    "Placed",
    "Question",
    "Result",
    "Row",
    "Score",
    "Solo",
    "Source",
    "Spot",
    "Tableau",
    "Winner",
    "bust_odds",
    "describe",
    "find_bust",
    "name_key",
    "parse_ability",
    "score",
    "shipped_cards",
]
