"""What a box has been taught of a deck, in the form that the readers take."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import chain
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
from companion.vision.runtime import in_parallel

PICTURES_PER_NAME = 3  # the newest; more would slow every reading and add little
# A holder's lip hides up to a quarter of a card, and the comparison forgives only about 6%.
ABOVE_THE_LIP = (1.0, 0.9, 0.8)

# By digest, way up and share, while any `Knowledge` holds them: a correction prepares only its own picture.
_prepared: WeakValueDictionary[tuple[str, int, float], Reference] = WeakValueDictionary()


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
        newest = {each: examples.picture(box, each) for each in _newest(taught)}
        onnx = namers.onnx(box, namer) if namer else b""
    pictures = _examples(deck, newest) if taught else None
    if namer is None:
        return Knowledge(pictures)
    model = load_model(onnx, len(namer.names))
    unlearned = (each for each in taught if (each.digest, each.name) not in namer.learned)
    misread = {each.misread for each in unlearned if each.misread}
    # A correction may itself be a slip of the finger, which training would only learn by heart.
    misread |= {str(each.name) for each in taught if each.misread}
    misread |= {deck.other_end[name] for name in misread & deck.other_end.keys()}
    return Knowledge(pictures, CardNamer(model, namer.names, pictures, misread))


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
    files = [(titles.get(each) or str(each.name), jpeg) for each, jpeg in jpegs.items()]
    whole = {name for name, _ in files} >= set(deck.names)
    return Examples(_pictures(deck, files), whole_deck=whole, contested=contested)


def _newest(taught: list[Example]) -> Iterator[Example]:
    by_name = defaultdict(list)
    for example in taught:
        by_name[example.name].append(example)
    for own in by_name.values():
        own.sort(key=lambda each: bool(each.lesson or each.owner))  # imported ones push out none of ours
        yield from own[-PICTURES_PER_NAME:]


def _pictures(deck: Deck, files: list[tuple[str, bytes]]) -> list[tuple[str, Reference]]:
    shares, other_end = ABOVE_THE_LIP if deck.is_ten_days else ABOVE_THE_LIP[:1], deck.other_end

    def views(file: tuple[str, bytes]) -> list[tuple[str, Reference]]:
        name, jpeg = file
        decoded = cache(lambda: decode(jpeg, side=SIDE + SIDE // 2).pixels)
        found, digest = [], digest_of(jpeg)
        for face, way in [(name, 1), *([(other_end[name], -1)] if name in other_end else [])]:
            for share in shares:
                if (picture := _prepared.get((digest, way, share))) is None:
                    end = decoded()[::way, ::way]
                    picture = _prepared[digest, way, share] = Reference(end[: round(len(end) * share)].copy())
                found.append((face, picture))
        return found

    return list(chain.from_iterable(in_parallel(views, files)))
