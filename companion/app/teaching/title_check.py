"""A picture that was named against the reader is checked by its own title, since the name may be a slip."""

from collections.abc import Sequence
from functools import lru_cache

from companion.app.teaching.decks import Deck
from companion.files import digest_of
from companion.readers.hand.park_lexicon import park_lexicon
from companion.vision.geometry import heading, rectangle
from companion.vision.photos.decoding import decode
from companion.vision.pipeline import Reader
from companion.vision.reading import FoundCard
from companion.vision.text.lexicon import Lexicon

_titles: dict[tuple[Deck, str], str | None] = {}  # by the picture's digest


@lru_cache(maxsize=2)
def lexicon_of(deck: Deck) -> Lexicon:
    return park_lexicon() if deck.is_ten_days else Lexicon(deck.names)


def clear_titles(deck: Deck, pictures: Sequence[bytes]) -> list[str | None]:
    """The name that each upright card plainly bears, if any. Each picture is read once."""
    keys = [(deck, digest_of(jpeg)) for jpeg in pictures]
    if unread := {key: jpeg for key, jpeg in zip(keys, pictures, strict=True) if key not in _titles}:
        reader = Reader()
        _titles.update({key: _title(reader, deck, jpeg) for key, jpeg in unread.items()})
    return [_titles[key] for key in keys]


def _title(reader: Reader, deck: Deck, jpeg: bytes) -> str | None:
    photo = decode(jpeg)
    whole = FoundCard(rectangle(0, 0, *photo.pixels.shape[1::-1]), 1.0, upright=True)
    (card,) = reader.identify(photo, [whole], lexicon_of(deck))
    if not (card.sure and card.name):
        return None
    upturned = heading(card.corners) @ heading(whole.corners) < 0
    return deck.other_end.get(card.name, card.name) if upturned else card.name
