"""The rules of 10 Days in the National Parks: pure functions, with no camera and no store.

>>> verdict = check([Day(card) for card in parse_journey("Wind Cave, Grand Teton, ...")], Board())
"""

from companion.ten_days.board import Board
from companion.ten_days.cards import CARDS, DAYS, OCEANS, PARKS, STOCK, TRANSPORTS, Park, title
from companion.ten_days.facts import Contradiction, Fact, Finding, Source, Topic
from companion.ten_days.journey import check
from companion.ten_days.names import find_card, find_park, parse_journey
from companion.ten_days.questions import challenge
from companion.ten_days.verdict import (
    Asks,
    Day,
    Leg,
    Option,
    Outcome,
    Problem,
    Question,
    Rule,
    Status,
    Travel,
    Verdict,
)

__all__ = [
    "CARDS",
    "DAYS",
    "OCEANS",
    "PARKS",
    "STOCK",
    "TRANSPORTS",
    "Asks",
    "Board",
    "Contradiction",
    "Day",
    "Fact",
    "Finding",
    "Leg",
    "Option",
    "Outcome",
    "Park",
    "Problem",
    "Question",
    "Rule",
    "Source",
    "Status",
    "Topic",
    "Travel",
    "Verdict",
    "challenge",
    "check",
    "find_card",
    "find_park",
    "parse_journey",
    "title",
]
