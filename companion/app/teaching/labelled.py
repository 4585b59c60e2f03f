"""Teaching from outlines that were made elsewhere, in Ultralytics' polygon format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.app.teaching import lessons
from companion.app.teaching.any_deck import PICTURE_SUFFIXES
from companion.app.teaching.decks import TEN_DAYS, Deck
from companion.app.teaching.outlines import drawing
from companion.box import Box
from companion.box.teaching import examples
from companion.box.teaching.examples import Corners, Example
from companion.errors import BadInput
from companion.files import digest_of
from companion.formats.text_files import read_lines, read_names
from companion.vision.geometry import sides
from companion.vision.photos.decoding import decode, open_photo
from companion.vision.photos.limits import read_file

TEST_FOLDERS = {"val", "valid", "test"}
HOLD_OUT_EVERY = 4  # photos, where nothing else says which are tests
MOST_CARDS, LARGEST_FILE = 200, 10**6  # in one photo; bytes of its labels


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    cards: tuple[tuple[str, Corners], ...]
    test: bool
    also_teaches: frozenset[str] | None = None
    """For one that was held out unasked: its faces that no other photo shows, and so are not tested."""


def numbered_names(file: Path) -> list[str]:
    """One for each line, since labels go by a name's place."""
    names, lines = read_names(file), [line for _, line in read_lines(file)]
    if len(lines) != len(names) and not set(lines) <= set(names):
        raise BadInput(f"Labels count the lines of {file}. Give it one name on each, and no heading.")
    return names if len(lines) == len(names) else lines


def as_ten_days(names: Sequence[str]) -> list[str] | None:
    """The game's own names for these, if they are most of its cards and nothing else."""
    with suppress(BadInput):
        if 2 * len(set(found := [TEN_DAYS.find(name) for name in names])) > len(TEN_DAYS.names):
            return found
    return None


def read(folder: Path, names: Sequence[str], *, test: bool) -> list[LabelledPhoto]:
    """BadInput unless every picture and every line can be used."""
    images = folder / "images"
    paths = [
        path.relative_to(images)
        for path in sorted(images.rglob("[!.]*"))
        if path.suffix.lower() in PICTURE_SUFFIXES
    ]
    if not paths:
        raise BadInput(
            f"{images} holds no pictures. With --labels, give a folder that has images/ and labels/."
        )
    return [
        LabelledPhoto(
            images / path,
            _cards(images / path, folder / "labels" / path.with_suffix(".txt"), names),
            test or bool(TEST_FOLDERS & set(path.parts)),
        )
        for path in paths
    ]


def teach(box: Box, deck: Deck, photos: Sequence[LabelledPhoto]) -> Iterator[LabelledPhoto]:
    """Gives each as it is stored. A photo that is given again replaces what it taught before."""
    sources = [digest_of(read_file(photo.path)) for photo in photos]
    others = {each.id for source in sources if (each := examples.lesson_from(box, deck.key, source))}
    tested = any(
        each.test and each.confirmed and each.id not in others for each in examples.lessons(box, deck.key)
    )
    for photo, source in zip(photos if tested else _some_held_out(photos), sources, strict=True):
        if photo.cards:
            _keep(box, deck, photo, source)
        yield photo


def _keep(box: Box, deck: Deck, photo: LabelledPhoto, source: str) -> None:
    pixels = open_photo(photo.path)
    cards = [
        lessons.cut_out(pixels, Example(name), drawing.in_pixels(pixels, corners))
        for name, corners in photo.cards
    ]
    untested = photo.also_teaches or ()
    marked = [(replace(card, name=None) if card.name in untested else card, jpeg) for card, jpeg in cards]
    with box.transaction():
        if earlier := examples.lesson_from(box, deck.key, source):
            digests = {card.digest for card in earlier.cards}
            examples.delete(
                box,
                *(
                    each
                    for each in examples.taught(box, deck.key)
                    if each.digest in digests and not each.lesson
                ),
            )
            examples.delete_lesson(box, earlier)
        examples.confirm(box, lessons.keep(box, deck, source, pixels.pixels, marked, test=photo.test))
        if photo.also_teaches is not None:
            for card, jpeg in cards:
                examples.add(box, deck.key, Example(card.name), jpeg)


def _some_held_out(photos: Sequence[LabelledPhoto]) -> list[LabelledPhoto]:
    """Training needs a test. Those with the fewest faces of their own make the best."""
    if any(photo.test for photo in photos):
        return list(photos)
    faces = [{name for name, _ in photo.cards} for photo in photos]
    shown = Counter(name for each in faces for name in each)
    wanted, held = min(lessons.WANTED_TESTS, max(1, len(photos) // HOLD_OUT_EVERY)), set[int]()
    for at in sorted(range(len(photos)), key=lambda at: sum(shown[name] == 1 for name in faces[at])):
        if len(held) < wanted and any(shown[name] > 1 for name in faces[at]):
            held.add(at)
            shown.subtract(faces[at])
    return [
        replace(photo, test=True, also_teaches=frozenset(name for name in faces[at] if not shown[name]))
        if at in held
        else photo
        for at, photo in enumerate(photos)
    ]


def _cards(image: Path, labels: Path, names: Sequence[str]) -> tuple[tuple[str, Corners], ...]:
    try:
        with labels.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"Cannot open {labels}: {error.strerror}. Each picture needs its labels.") from None
    lines = [(number, line.split()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(text) > LARGEST_FILE or len(lines) > MOST_CARDS:
        raise BadInput(f"{labels} is too long. A photo may show {MOST_CARDS} cards.")
    photo, cards = decode(read_file(image), str(image)), []
    for number, (index, *values) in lines:
        try:
            if not (index.isdecimal() and len(index) < 9 and int(index) < len(names)):
                raise BadInput(f"It must begin with a card's index, from 0 to {len(names) - 1}.")
            corners = drawing.corners_of(values)
            if min(sides(drawing.in_pixels(photo, corners))) < drawing.SMALLEST:
                raise BadInput("The outline is too small for a card.")
        except BadInput as error:
            raise BadInput(f"{labels}, line {number}: {error}") from None
        cards.append((names[int(index)], corners))
    return tuple(cards)
