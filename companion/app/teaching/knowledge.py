"""What a box has been taught of a deck, in the form that the readers take."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.app.teaching.decks import Deck
from companion.box import Box, examples, namers
from companion.box.examples import Example
from companion.vision.arrays import Pixels
from companion.vision.examples import Examples
from companion.vision.likeness import SIDE
from companion.vision.namer import CardNamer, load_model
from companion.vision.photo import decode

PICTURES_PER_NAME = 3  # the newest; more would slow every reading and add little
# A holder's lip hides up to a quarter of a card, and the comparison forgives only about 6%.
ABOVE_THE_LIP = (1.0, 0.9, 0.8)


class Knowledge(NamedTuple):
    examples: Examples | None = None
    namer: CardNamer | None = None


def knowledge(box: Box, deck: Deck) -> Knowledge:
    """The examples and the model in use, as they stand now, whoever changed them last."""
    revision = examples.revision(box)
    return _cached(box, deck, revision) if revision else Knowledge()


def with_model(box: Box, deck: Deck, namer: namers.Namer | None) -> Knowledge:
    with box.reading():
        taught = examples.taught(box, deck.key)
        whole = {example.name for example in taught} >= set(deck.names)
        pictures = Examples(_pictures(box, deck, taught), whole_deck=whole) if taught else None
        if namer is None:
            return Knowledge(pictures)
        model = load_model(namers.onnx(box, namer), len(namer.names))
    unlearned = (each for each in taught if (each.digest, each.name) not in namer.learned)
    misread = {each.misread for each in unlearned if each.misread}
    # A correction may itself be a slip of the finger, which training would only learn by heart.
    misread |= {str(each.name) for each in taught if each.misread}
    misread |= {deck.other_end[name] for name in misread & deck.other_end.keys()}
    return Knowledge(pictures, CardNamer(model, namer.names, pictures, misread))


@lru_cache(maxsize=2)  # the owner's box and the sample's
def _cached(box: Box, deck: Deck, _revision: str) -> Knowledge:
    with box.reading():
        return with_model(box, deck, namers.in_use(box, deck.key))


def _pictures(box: Box, deck: Deck, taught: list[Example]) -> Iterator[tuple[str, Pixels]]:
    by_name = defaultdict(list)
    for example in taught:
        by_name[str(example.name)].append(example)
    for name, own in by_name.items():
        own.sort(key=lambda each: bool(each.lesson or each.owner))  # imported ones push out none of ours
        for example in own[-PICTURES_PER_NAME:]:
            pixels = decode(examples.picture(box, example), side=SIDE + SIDE // 2).pixels
            ends = [(name, pixels)]
            if name in deck.other_end:
                ends.append((deck.other_end[name], pixels[::-1, ::-1]))
            shares = ABOVE_THE_LIP if deck.is_ten_days else ABOVE_THE_LIP[:1]
            for face, end in ends:
                yield from ((face, end[: round(len(end) * share)].copy()) for share in shares)
