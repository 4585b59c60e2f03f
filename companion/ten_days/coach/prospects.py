"""How promising a hand is. This ranks moves that leave the same number of replacements.

A hand's promise is a sum over all winning journeys. Each counts as the product of its days: 1 where the hand
has that card already, and otherwise the chance of coming by it. Many near journeys thus outweigh one.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import mul

from companion.ten_days.cards import AIRPLANE, CARDS, MOTORHOME, OCEANS, STOCK, TRANSPORTS
from companion.ten_days.coach.links import FOOT, NAMES, Links, members
from companion.ten_days.coach.search import Cards

# The weight of one card that is not in the hand. Over 150 simulated games that the benchmark does not play,
# 0.005, 0.015 and 0.04 took 11.1, 11.3 and 12.0 turns on average.
CHANCE = 0.005
# A card whose copies are all on other days must first be discarded, and then be drawn again.
COMING_BACK = 0.1

Weights = list[float]
"""One for each of CARDS, or for each park."""
_PLACE = {card: index for index, card in enumerate(CARDS)}


class Prospects:
    def __init__(self, links: Links, copies: Mapping[str, int]) -> None:
        self._copies = copies
        self._near = {way: [list(members(row)) for row in links[way].rows] for way in (FOOT, MOTORHOME)}
        # Flights and boats join whole groups, and one sum serves each.
        self._groups = {
            way: [list(members(group)) for group in {r | 1 << p for p, r in enumerate(links[way].rows) if r}]
            for way in (AIRPLANE, *OCEANS)
        }

    def outside(self, cards: Sequence[str | None]) -> dict[str, int]:
        """For each card, how many copies are not among these."""
        held = Counter(face for card in cards if card for face in STOCK[card].faces)
        return {card: max(0, self._copies.get(card, 0) - held[card]) for card in CARDS}

    def promise(self, hand: Cards) -> float:
        days = self._weights(hand)
        return float(sum(map(mul, self._arrivals(days)[0][-1], days[-1])))

    def gains(self, hand: Cards) -> list[dict[str, float]]:
        """For each day and card, about how many times more promising the hand is with that card there."""
        days = self._weights(hand)
        before, carried = self._arrivals(days)
        after = self._arrivals(days[::-1])[0][::-1]
        now = sum(map(mul, before[-1], days[-1]))
        drawn = self._weights((None, *hand))[0]
        gains = []
        for day in range(len(hand)):
            through = list(map(mul, before[day], after[day]))
            landing = list(map(mul, after[day + 1], days[day + 1])) if day + 1 < len(hand) else []
            through += [sum(map(mul, carried[day].get(way, ()), landing)) for way in TRANSPORTS]
            emptied = sum(map(mul, through, drawn))
            gains.append(
                {
                    card: (emptied + each * (1 - chance)) / now
                    for card, each, chance in zip(CARDS, through, drawn, strict=True)
                }
            )
        return gains

    def _weights(self, hand: Cards) -> list[Weights]:
        drawn = [
            CHANCE * (left or (COMING_BACK if card in self._copies else 0))
            for card, left in self.outside(hand).items()
        ]
        days = [drawn.copy() for _ in hand]
        for weights, card in zip(days, hand, strict=True):
            if card:
                weights[_PLACE[card]] = 1.0
        return days

    def _arrivals(self, days: list[Weights]) -> tuple[list[Weights], list[dict[str, Weights]]]:
        """For each day, the weight of the beginnings that lead to each park on it, and to each after it
        if that day is a given transport."""
        arrivals: list[Weights] = [[1.0] * len(NAMES)]
        carried: list[dict[str, Weights]] = [{}]
        for day in range(1, len(days)):
            yesterday = list(map(mul, arrivals[-1], days[day - 1]))
            today = self._spread(yesterday, FOOT)
            if carried[-1]:
                road, air, west, east = days[day - 1][len(NAMES) :]
                today = [
                    walked + road * driven + air * flown + west * pacific + east * atlantic
                    for walked, driven, flown, pacific, atlantic in zip(
                        today, *carried[-1].values(), strict=True
                    )
                ]
            arrivals.append(today)
            inner = day + 1 < len(days)
            carried.append({way: self._spread(yesterday, way) for way in TRANSPORTS} if inner else {})
        return arrivals, carried

    def _spread(self, weights: Weights, way: str) -> Weights:
        weight = weights.__getitem__
        if way in self._near:
            return [sum(map(weight, near)) for near in self._near[way]]
        spread = [0.0] * len(NAMES)
        for group in self._groups[way]:
            total = sum(map(weight, group))
            for park in group:
                spread[park] = total - weights[park]
        return spread
