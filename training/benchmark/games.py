"""`scripts/benchmark games`: a player who follows the coach, beside a greedy one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import mean, median

import click
from companion.dataset.sample import OTHER_END
from companion.training.benchmark.costs import new_home
from companion.training.benchmark.referee import Foul, Game, Hand, Placing, joins

from companion.box import open_box
from companion.ten_days.coach.coach import Coach
from companion.ten_days.coach.results import Advice

GIVE_UP = 300  # turns
GREEDY, COACHED = "greedy", "coached"


class Coached:
    def __init__(self, coach: Coach, random: Random) -> None:
        self._coach, self._random = coach, random
        self._taking: Advice | None = None
        self.left: int | None = None
        """The replacements that the last advice said would be left."""

    def take(self, hand: Hand, tops: Sequence[str]) -> int | None:
        advice = self._coach.choose(hand, tops)
        self._taking = advice if advice.pile else None
        return advice.pile - 1 if advice.pile else None

    def place(self, hand: Hand, card: str) -> Placing | None:
        advice = self._taking or self._coach.place(hand, card)
        self.left = advice.after.replacements
        return (advice.change.day, advice.change.card) if advice.change else None

    def discard(self, taken_from: int | None) -> int:
        return self._random.randrange(3) if taken_from is None else taken_from


class Greedy:
    """Connects as many days as one move can. It takes a face-up card only if that connects more.

    It also places a drawn card that loses nothing, choosing by lot: without that it would soon be stuck.
    """

    def __init__(self, random: Random) -> None:
        self._random = random

    def take(self, hand: Hand, tops: Sequence[str]) -> int | None:
        best = [self._best(hand, card)[0] for card in tops]
        return best.index(max(best)) if max(best) > joins(hand) else None

    def place(self, hand: Hand, card: str) -> Placing | None:
        joined, placing = self._best(hand, card)
        return placing if joined >= joins(hand) else None

    def discard(self, taken_from: int | None) -> int:
        return self._random.randrange(3) if taken_from is None else taken_from

    def _best(self, hand: Hand, card: str) -> tuple[int, Placing]:
        days = [day for day, held in enumerate(hand, 1) if held is None] or range(1, 11)
        tries = []
        for face in (card, OTHER_END[card]) if card in OTHER_END else (card,):
            for day in days:
                around = hand[max(0, day - 3) : day - 1], hand[day : day + 2]
                more = joins((*around[0], face, *around[1])) - joins((*around[0], hand[day - 1], *around[1]))
                at_an_end = face in OTHER_END and day in (1, 10)
                tries.append((more, not at_an_end, self._random.random(), (day, face)))
        more, *_, placing = max(tries)
        return joins(hand) + more, placing


@dataclass
class Tally:
    turns: dict[str, list[int]] = field(default_factory=lambda: {COACHED: [], GREEDY: []})
    wins: dict[str, int] = field(default_factory=lambda: {COACHED: 0, GREEDY: 0})
    moves: int = 0
    reshuffles: int = 0


def play(coach: Coach, seed: int, tally: Tally) -> None:
    """One game. The players take turns to begin, and the loser plays on alone until it too has a journey."""
    random = Random(seed)
    coached = Coached(coach, random)
    names = [COACHED, GREEDY][:: 1 if seed % 2 else -1]
    game = Game([coached if name == COACHED else Greedy(random) for name in names], random)
    playing = [0, 1]
    for turn in range(1, GIVE_UP + 1):
        for seat in list(playing):
            won = game.turn(seat)
            if names[seat] == COACHED and won != (coached.left == 0):
                raise Foul(f"The coach counts {coached.left} replacements for {game.hands[seat]}.")
            if won:
                tally.wins[names[seat]] += len(playing) == 2
                tally.turns[names[seat]].append(turn)
                playing.remove(seat)
                game.leave(seat)
    tally.moves += game.moves
    tally.reshuffles += game.reshuffles


@click.command()
@click.option("--games", "count", default=1000, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=0, show_default=True, help="The first game's.")
def games(count: int, seed: int) -> None:
    """Simulated games on the sample board: a player who follows the coach, against a greedy one."""
    with new_home():
        coach = Coach(open_box(sample=True).board())
    tally = Tally()
    for number in range(seed, seed + count):
        try:
            play(coach, number, tally)
        except Foul as foul:
            raise click.ClickException(f"The game with seed {number} broke a rule. {foul}") from None
    click.echo(f"{count} games, {tally.moves} moves, {tally.reshuffles} reshuffles, and no illegal move.\n")
    click.echo(f"| player | wins | turns: median | mean | 9 in 10 within | unfinished after {GIVE_UP} |")
    click.echo("|---|---|---|---|---|---|")
    for name, finished in tally.turns.items():
        unfinished = count - len(finished)
        turns = sorted(finished) + [GIVE_UP] * unfinished
        figures = f"{median(turns):g} | {mean(turns):.1f} | {turns[(9 * count - 1) // 10]}"
        click.echo(f"| {name} | {tally.wins[name]} | {figures} | {unfinished} |")
