"""Teaching the sample box from rendered photos of the sample deck, whose cards are known."""

from collections.abc import Sequence
from random import Random

from companion.app.teaching import lessons
from companion.app.teaching.decks import TEN_DAYS
from companion.box import Box
from companion.box.teaching import examples
from companion.box.teaching.examples import Example
from companion.dataset.sample import JOURNEYS
from companion.dataset.spreads import DOZEN, spread
from companion.dataset.staging import Shot, photograph
from companion.ten_days import CARDS, DAYS
from companion.vision.photos.decoding import Photo


def teach_sample(box: Box) -> None:
    """Every face once, and the test holders. What is there already is kept."""
    if not box.sample:
        raise ValueError("Nothing of the sample edition may enter an owner's box.")
    for start in range(0, len(CARDS), DOZEN):
        if not examples.lesson_from(box, TEN_DAYS.key, source := f"sample spread {start}"):
            cards = CARDS[start : start + DOZEN]
            _keep(box, source, spread(cards, seed=start), cards, test=False)
    # The sample photos' own seeds are left out, so that naming their cards afterwards is a fresh test.
    for seed in range(len(JOURNEYS), len(JOURNEYS) + lessons.WANTED_TESTS):
        if not examples.lesson_from(box, TEN_DAYS.key, source := f"sample holders {seed}"):
            hand = Random(seed).sample(CARDS, DAYS)
            _keep(box, source, photograph(hand, rows=1 + seed % 2, seed=seed), hand, test=True)


def _keep(box: Box, source: str, shot: Shot, names: Sequence[str], *, test: bool) -> None:
    pairs = zip(names, shot.corners, strict=True)
    cards = [lessons.cut_out(Photo(shot.pixels), Example(name), corners) for name, corners in pairs]
    with box.transaction():
        examples.confirm(box, lessons.keep(box, TEN_DAYS, source, shot.pixels, cards, test=test))
