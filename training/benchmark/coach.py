"""`scripts/benchmark coach`: how long the coach thinks."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from time import process_time

import click
from companion.dataset.sample import OTHER_END
from companion.training.benchmark.costs import new_home
from companion.training.benchmark.referee import DECK

from companion.box import open_box
from companion.ten_days import CARDS, DAYS, Board
from companion.ten_days.coach.coach import HANDS_KEPT, PILES, Coach

TARGET_MS = 50
FEWEST_HANDS = 2 * HANDS_KEPT  # so that no answer is remembered from the question before
Deal = tuple[list[str], list[str]]
"""A hand, and three other cards."""


def deals(coach: Coach, count: int, random: Random) -> Iterator[Deal]:
    """Half as dealt, and half after some of the replacements that would win, as in a game under way."""
    for number in range(count):
        hand = [random.choice((card, OTHER_END.get(card, card))) for card in random.sample(DECK, DAYS)]
        plan = coach.review(hand).plan if number % 2 else ()
        for change in random.sample(plan, random.randrange(len(plan))) if plan else ():
            hand[change.day - 1] = change.card
        yield hand, _others(hand, random)


def impossible_deals(count: int, random: Random) -> Iterator[Deal]:
    """A few cards repeated, which can be typed but not dealt. The deck's counts bite hardest here."""
    for _ in range(count):
        hand = random.choices(random.sample(CARDS, random.randint(1, 4)), k=DAYS)
        yield hand, _others(hand, random)


def _others(hand: list[str], random: Random) -> list[str]:
    return random.sample([card for card in DECK if card not in hand], PILES)


def _milliseconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return 1000 * (process_time() - began)


@click.command()
@click.option("--hands", default=400, type=click.IntRange(FEWEST_HANDS), show_default=True)
def coach(hands: int) -> None:
    """The coach's CPU time on the sample board, which is wholly known, and on a new box."""
    with new_home():
        boards = {"sample board": open_box(sample=True).board(), "new box": Board()}
    click.echo("| board | question | median ms | 95th percentile | worst |\n|---|---|---|---|---|")
    slow = []
    for name, board in boards.items():
        times = {"preparing the board, once": [_milliseconds(partial(Coach, board)) for _ in range(5)]}
        trainer, random = Coach(board), Random(0)
        dealt = list(deals(trainer, hands, random))
        odd = list(impossible_deals(hands // 4 + 1, random))
        questions: dict[str, list[Callable[[], object]]] = {
            "fewest replacements": [partial(trainer.count, hand) for hand, _ in dealt],
            "that, a plan, and every card that helps": [partial(trainer.review, hand) for hand, _ in dealt],
            "the same, for hands that no box could deal": [partial(trainer.review, hand) for hand, _ in odd],
            "a drawn card": [partial(trainer.place, hand, others[0]) for hand, others in dealt],
            "three discards": [partial(trainer.choose, hand, others) for hand, others in dealt],
        }
        times |= {question: list(map(_milliseconds, works)) for question, works in questions.items()}
        for question, each in times.items():
            each.sort()
            figures = (median(each), each[len(each) * 95 // 100], each[-1])
            click.echo(f"| {name} | {question} | {' | '.join(f'{figure:.1f}' for figure in figures)} |")
            if median(each) >= TARGET_MS:
                slow.append(f"{question} ({name})")
    if slow:
        raise click.ClickException(f"The median is not under {TARGET_MS} ms for: {'; '.join(slow)}.")
