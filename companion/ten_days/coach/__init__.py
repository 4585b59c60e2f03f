"""The coach: how far a hand is from winning, and what to do on a turn. Pure functions.

>>> Coach(Board()).review(parse_journey("Acadia, Grand Teton, motorhome, ...")).count.replacements
"""

from companion.ten_days.coach.coach import PILES, Coach
from companion.ten_days.coach.results import Advice, Change, HandReview, Replacements

__all__ = ["PILES", "Advice", "Change", "Coach", "HandReview", "Replacements"]
