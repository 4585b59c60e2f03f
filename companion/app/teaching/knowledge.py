"""What a box has been taught of a deck, in the form that the readers take."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from companion.app.teaching.decks import Deck
from companion.app.teaching.title_check import clear_titles
from companion.box import Box
from companion.box.teaching import examples, namers
from companion.box.teaching.examples import Example
from companion.files import digest_of
from companion.vision.photos.decoding import decode
from companion.vision.pictures.examples import Examples
from companion.vision.pictures.likeness import SIDE, Reference
from companion.vision.pictures.namer import CardNamer, load_model
from companion.vision.pictures.own_finder import OwnFinder
from companion.vision.runtime import in_parallel

# So many of a face's oldest pictures are compared, and as many of its newest. More would only use memory.
PICTURES_PER_NAME, PICTURES_PER_END = 3, 8

# By digest, while any `Knowledge` holds them: a correction prepares only its own picture.
_prepared: WeakValueDictionary[str, Reference] = WeakValueDictionary()


class Knowledge(NamedTuple):
    examples: Examples | None = None
    namer: CardNamer | None = None


def knowledge(box: Box, deck: Deck, phone: str | None = None) -> Knowledge:
    """The examples and the model in use, as they stand now, whoever changed them last.

    The hidden hands of others than `phone` are left out, since a guess could name one of their cards.
    """
    revision = examples.revision(box)
    return _cached(box, deck, revision, examples.hidden_from(box, phone)) if revision else Knowledge()


def with_model(box: Box, deck: Deck, namer: namers.Namer | None, without: Collection[int] = ()) -> Knowledge:
    with box.reading():  # which holds up every writer, so nothing is decoded in it
        taught = [each for each in examples.taught(box, deck.key) if each.id not in without]
        jpegs = {each: examples.picture(box, each) for each in _compared(deck, taught)}
        onnx, finder = (namers.onnx(box, namer), namers.finder(box, namer)) if namer else (b"", None)
    pictures = _examples(deck, jpegs) if taught else None
    if namer is None:
        return Knowledge(pictures)
    model = load_model(onnx, len(namer.names))
    unlearned = (each for each in taught if (each.digest, each.name) not in namer.learned)
    misread = {each.misread for each in unlearned if each.misread}
    # A correction may itself be a slip of the finger, which training would only learn by heart.
    misread |= {str(each.name) for each in taught if each.misread}
    misread |= {deck.other_end[name] for name in misread & deck.other_end.keys()}
    return Knowledge(
        pictures, CardNamer(model, namer.names, pictures, misread, OwnFinder(finder) if finder else None)
    )


@lru_cache(maxsize=4)  # the owner's box, the sample's, and two players with secrets
def _cached(box: Box, deck: Deck, _revision: str, hidden: frozenset[int]) -> Knowledge:
    return with_model(box, deck, namers.in_use(box, deck.key), hidden)


def _examples(deck: Deck, jpegs: dict[Example, bytes]) -> Examples:
    """A picture whose title plainly says otherwise goes by its title, and puts that name in question."""
    corrected = [each for each in jpegs if each.misread]
    titles = dict(zip(corrected, clear_titles(deck, [jpegs[each] for each in corrected]), strict=True))
    contested = {title: str(each.name) for each, title in titles.items() if title and title != each.name}
    ends = deck.other_end
    contested |= {ends[title]: ends.get(name, name) for title, name in contested.items() if title in ends}
    names = (titles.get(each) or str(each.name) for each in jpegs)
    pictures = zip(names, in_parallel(_reference, jpegs.values()), strict=True)
    return Examples(pictures, deck=deck.names, holders=deck.is_ten_days, other_end=ends, contested=contested)


def _compared(deck: Deck, taught: list[Example]) -> Iterator[Example]:
    """The oldest always stay, so that teaching more takes nothing away."""
    by_name = defaultdict(list)
    for example in taught:
        by_name[example.name].append(example)
    for name, own in by_name.items():
        count = PICTURES_PER_END if name in deck.other_end else PICTURES_PER_NAME
        # Imported ones push out none of ours.
        later = sorted(own[count:], key=lambda each: bool(each.lesson or each.owner))
        yield from own[:count] + later[-count:]


def _reference(jpeg: bytes) -> Reference:
    if (picture := _prepared.get(digest := digest_of(jpeg))) is None:
        picture = _prepared[digest] = Reference(decode(jpeg, side=SIDE + SIDE // 2).pixels)
    return picture
