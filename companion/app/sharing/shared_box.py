"""What one owner shares with another: gathered from a box, and read back from an untrusted file."""

import io
from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from typing import IO

from PIL import Image

from companion.app.death_valley.teaching import require_as_printed
from companion.app.teaching import decks
from companion.app.teaching.decks import TEN_DAYS, Deck
from companion.box import Box
from companion.box.board import board_picture
from companion.box.board.board_picture import BoardPicture, Pin, PlacedBy
from companion.box.death_valley import valley_cards
from companion.box.teaching import examples, namers
from companion.death_valley import Card, name_key
from companion.errors import BadInput
from companion.files import digest_of
from companion.formats import archive
from companion.formats.archive import Archive, Damaged
from companion.formats.card_facts import CardFacts
from companion.formats.map_file import read_map, write_map
from companion.ten_days import PARKS, Board, Fact
from companion.ten_days.wording import quoted
from companion.vision.pictures.trial import require_usable

LARGEST_PICTURE = 2000  # pixels along a side; ours have 360
BOARD_SIDES, LONGEST_BOARD = range(100, 4097), 6  # pixels along a side; one side over the other
MOST = {
    "decks": 50,
    "models": 10,
    "Death Valley cards": 1000,
    "pictures": 10_000,
    "megapixels of pictures": 1500,
}


@dataclass(frozen=True)
class SharedModel:
    onnx: bytes
    names: tuple[str, ...]
    learned: tuple[tuple[str, str], ...]
    finder: bytes | None


@dataclass(frozen=True)
class SharedDeck:
    deck: Deck
    pictures: tuple[tuple[examples.Example, bytes], ...]
    model: SharedModel | None


@dataclass(frozen=True)
class SharedBox:
    sample: bool
    facts: tuple[Fact, ...]
    decks: tuple[SharedDeck, ...]
    valley: tuple[tuple[Card, bytes | None], ...]
    board: tuple[BoardPicture, bytes] | None = None
    notes: tuple[str, ...] = ()
    """What of its map was not read as it stands."""


def export(box: Box) -> tuple[bytes, int]:
    """The file, and how many pictures were left out as part of somebody's hidden hand.

    Whole photos stay at home, since they show more than cards. The board's straightened picture goes along.
    """
    with box.reading() if box.made else nullcontext():
        gathered, withheld = _gathered(box)
    return archive.pack(gathered), withheld


def _gathered(box: Box) -> tuple[Archive, int]:
    blobs: dict[str, bytes] = {}

    def held(content: bytes, model: bool = False) -> str:
        blobs[path := archive.blob_path(content, model=model)] = content
        return path

    listed, withheld = [], 0
    for deck in decks.every(box):
        taught = examples.taught(box, deck.key)
        withheld += sum(not example.visible_to(None) for example in taught)
        hidden = {example.digest for example in taught if not example.visible_to(None)}
        shown = {example.digest: example for example in taught if example.visible_to(None)}
        pictures = [
            archive.ListedPicture(str(each.name), each.misread, held(examples.picture(box, each)))
            for each in shown.values()
        ]
        model = None
        if namer := _without(hidden, namers.in_use(box, deck.key)):
            file = held(namers.onnx(box, namer), model=True)
            model = archive.ListedModel(file, namer.names, tuple(sorted(namer.learned)))
            if finder := namers.finder(box, namer):
                model.finder = held(finder, model=True)
        listed.append(archive.ListedDeck(deck.key, deck.names, pictures, model))
    valley = [
        archive.ListedCard(
            CardFacts.of(card), held(jpeg) if (jpeg := valley_cards.picture(box, key)) else None
        )
        for key, card in sorted(valley_cards.taught(box).items())
    ]
    index = archive.Index(archive.KIND, archive.FORMAT, box.sample, listed, valley)
    if stored := board_picture.with_jpeg(box):
        pins = {park: (pin.x, pin.y, pin.placed.value) for park, pin in stored[0].pins.items()}
        index.board = archive.ListedBoard(held(stored[1]), pins)
    return Archive(index, write_map(box.board()), blobs), withheld


def _without(hidden: set[str], namer: namers.Namer | None) -> namers.Namer | None:
    """The model with no word of these pictures. None if its very names would give a card of theirs away."""
    if namer is None:
        return None
    learned = frozenset((digest, name) for digest, name in namer.learned if digest not in hidden)
    if {name for _, name in namer.learned} != {name for _, name in learned}:
        return None
    return replace(namer, learned=learned)


def read(file: IO[bytes]) -> SharedBox:
    """BadInput unless every part of it can be used."""
    found = archive.unpack(file)
    drawn = read_map(found.map)
    facts = tuple(Board(drawn.facts).answers.values())
    notes = (*(f"Its map's column {quoted(each)} is left out." for each in drawn.left_out), *drawn.notes)
    try:
        _check_counts(found)
        listed = tuple(_deck(entry, found.blobs) for entry in found.index.decks)
        valley = tuple(_valley_card(entry, found.blobs) for entry in found.index.death_valley)
        _require(len({each.deck.key for each in listed}) == len(listed))
        _require(len({name_key(card.title) for card, _ in valley}) == len(valley))
        board = _board(found.index.board, found.blobs) if found.index.board else None
        return SharedBox(found.index.sample, facts, listed, valley, board, notes)
    except (KeyError, ValueError):
        raise Damaged("its index does not match its contents") from None


def _check_counts(found: Archive) -> None:
    """Before any picture is decoded, or any model tried."""
    index = found.index
    files = [each.file for deck in index.decks for each in deck.pictures]
    files += [each.file for each in index.death_valley if each.file]
    counts = {
        "decks": len(index.decks),
        "models": sum(1 + bool(deck.model.finder) for deck in index.decks if deck.model),
        "Death Valley cards": len(index.death_valley),
        "pictures": len(files),
    }
    if len(files) <= MOST["pictures"]:
        pixels = sum(times * _pixels(found.blobs[file]) for file, times in Counter(files).items())
        counts["megapixels of pictures"] = pixels // 10**6
    for what, count in counts.items():
        if count > MOST[what]:
            raise BadInput(f"It lists {count:,} {what}, and the limit is {MOST[what]:,}.")


def _pixels(jpeg: bytes) -> int:
    with suppress(OSError, SyntaxError), Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        return image.width * image.height
    raise Damaged("a picture cannot be read")


def _deck(entry: archive.ListedDeck, blobs: Mapping[str, bytes]) -> SharedDeck:
    deck = Deck(entry.deck, entry.names)
    _require(all(map(decks.is_name, (deck.key, *deck.names))))
    deck = TEN_DAYS if deck.is_ten_days else deck
    model, names = None, set(deck.names)
    _require(all(each.name in names and (each.misread or each.name) in names for each in entry.pictures))
    _require(len({each.file for each in entry.pictures}) == len(entry.pictures))
    pictures = [
        (examples.Example(each.name, misread=each.misread), _jpeg(blobs[each.file]))
        for each in entry.pictures
    ]
    if entry.model:
        finder = None if entry.model.finder is None else blobs[entry.model.finder]
        model = SharedModel(blobs[entry.model.file], entry.model.names, entry.model.learned, finder)
        _require(set(model.names) <= names)
        require_usable(model.onnx, len(model.names))
        if finder is not None:
            require_usable(finder)
    return SharedDeck(deck, tuple(pictures), model)


def _board(entry: archive.ListedBoard, blobs: Mapping[str, bytes]) -> tuple[BoardPicture, bytes]:
    jpeg = _jpeg(blobs[entry.file], max(BOARD_SIDES))
    with Image.open(io.BytesIO(jpeg)) as image:
        short, long = sorted(size := image.size)
    _require(short in BOARD_SIDES and long <= LONGEST_BOARD * short and entry.pins.keys() == PARKS.keys())
    pins = {park: Pin(x, y, PlacedBy(placed)) for park, (x, y, placed) in entry.pins.items()}
    return BoardPicture(digest_of(jpeg), *size, pins), jpeg


def _valley_card(entry: archive.ListedCard, blobs: Mapping[str, bytes]) -> tuple[Card, bytes | None]:
    _require(decks.is_name(entry.card.name) and bool(name_key(entry.card.name)))
    require_as_printed(entry.card.card)
    return entry.card.card, None if entry.file is None else _jpeg(blobs[entry.file])


def _jpeg(content: bytes, largest: int = LARGEST_PICTURE) -> bytes:
    try:
        with Image.open(io.BytesIO(content), formats=["JPEG"]) as image:
            if max(image.size) > largest or image.info.keys() & {"exif", "xmp", "comment"}:
                raise Damaged("a picture is too large, or carries metadata")
            image.load()
    except (OSError, SyntaxError):
        raise Damaged("a picture cannot be read") from None
    return content


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
