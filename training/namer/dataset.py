"""An owner's cards as an Ultralytics pose dataset: a class for each face, and four corners for each card."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.training.namer.scenes import scenes
from companion.training.namer.silhouette import shaped, silhouette
from companion.training.scenes.material import load_material

from companion.app.teaching.decks import Deck
from companion.app.teaching.lessons import corners_in
from companion.app.teaching.runs import faces_to_learn
from companion.box import Box
from companion.box.teaching import examples, outlined_photos
from companion.files import digest_of
from companion.ten_days import DAYS
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import rectangle
from companion.vision.photos.decoding import decode, to_jpeg

SCENES_PER_FACE, MOST_SCENES = 1.5, 300  # a scene shows about nine cards
SCENE_PICTURES_PER_FACE = 6  # the newest; it bounds the memory that a large box needs
REAL, SYNTHETIC = "photo", "scene"
CARD = "card"

Labelled = tuple[Pixels, list[tuple[str, Quad]]]


@dataclass(frozen=True)
class Written:
    names: list[str]
    learned: list[tuple[str, str]]
    """The digest and name of each example in it."""
    photos: int
    scenes: int
    validation: int


def write_dataset(
    box: Box, deck: Deck, folder: Path, scene_count: int | None = None, seed: int = 0
) -> Written:
    """Without the cards of hidden hands, and with none of the test photos' in its training split."""
    faces_to_learn(box, deck)
    taught = _to_learn(box, deck)
    pile = cut_out_faces(box, deck)
    names = list(dict.fromkeys(name for name, _ in pile))
    if scene_count is None:
        scene_count = min(MOST_SCENES, max(20, round(SCENES_PER_FACE * len(names))))
    invented = scenes(Random(seed), load_material(), pile, holders=deck.is_ten_days)
    loose = ((each, decode(examples.picture(box, each)).pixels) for each in taught if not each.corners)
    single = ((pixels, [(str(each.name), rectangle(0, 0, *pixels.shape[1::-1]))]) for each, pixels in loose)
    photos = _write(folder, "train", REAL, _photos(box, deck, test=False), names)
    photos += _write(folder, "train", f"{REAL}-card", single, names)
    _write(folder, "train", SYNTHETIC, islice(invented, scene_count), names)
    validation = _write(folder, "val", REAL, _photos(box, deck, test=True), names)
    validation = validation or _write(folder, "val", SYNTHETIC, islice(invented, 4), names)
    _describe(folder, names)
    return Written(names, [(each.digest, str(each.name)) for each in taught], photos, scene_count, validation)


def cut_out_faces(box: Box, deck: Deck) -> list[tuple[str, Pixels]]:
    """Each face's newest pictures, in the deck's order, as RGBA."""
    shape = silhouette(
        (pixels, quad) for pixels, cards in _photos(box, deck, test=False) for _, quad in cards
    )
    faces: dict[str, list[Pixels]] = {}
    for example in _to_learn(box, deck):
        pixels = shaped(decode(examples.picture(box, example)).pixels, shape)
        ends = {str(example.name): pixels}
        if example.name in deck.other_end:
            ends[deck.other_end[str(example.name)]] = np.ascontiguousarray(pixels[::-1, ::-1])
        for name, end in ends.items():
            faces[name] = [*faces.get(name, []), end][-SCENE_PICTURES_PER_FACE:]
    return [(name, face) for name in deck.names for face in faces.get(name, ())]


def _to_learn(box: Box, deck: Deck) -> list[examples.Example]:
    tested = examples.in_tests(box, deck.key)
    return [each for each in examples.taught(box, deck.key) if not each.secret and each.digest not in tested]


def outlined(
    box: Box, deck: Deck, *, test: bool, public: bool = False
) -> Iterator[tuple[Pixels, list[Quad]]]:
    """The photos in which the cards' outlines are all known."""
    confirmed = [lesson for lesson in examples.lessons(box, deck.key) if lesson.confirmed]
    kept = (
        (examples.photo(box, lesson), [card.corners for card in lesson.cards])
        for lesson in confirmed
        # A winning hand's lesson lacks the cards that had been taught already.
        if lesson.test == test and (test or not lesson.played)
    )
    tests = {digest_of(examples.photo(box, lesson)) for lesson in confirmed if lesson.test}
    played = (
        outlined_photos.every(box, hands=deck.is_ten_days, public=public)
        if deck.is_a_game and not test
        else ()
    )
    # A hand that its player left half corrected would teach that the other cards are none.
    whole = (each for each in played if not deck.is_ten_days or len(each[1]) in (DAYS // 2, DAYS))
    for jpeg, outlines in chain(kept, (each for each in whole if digest_of(each[0]) not in tests)):
        if outlines and all(outlines):
            pixels = decode(jpeg).pixels
            yield pixels, [np.asarray(np.array(each) * pixels.shape[1::-1], np.float32) for each in outlines]


def write_outlines(box: Box, deck: Deck, folder: Path) -> int:
    """A dataset for a finder, which knows no faces. Gives the number of its photos."""

    def photos(*, test: bool) -> Iterator[Labelled]:
        return (
            (pixels, [(CARD, each) for each in cards])
            for pixels, cards in outlined(box, deck, test=test, public=True)
        )

    count = _write(folder, "train", REAL, photos(test=False), [CARD])
    validation = _write(folder, "val", REAL, photos(test=True), [CARD])
    _describe(folder, [CARD], "val" if validation else "train")
    return count + validation


def _describe(folder: Path, names: Sequence[str], validation: str = "val") -> None:
    # JSON strings are valid YAML, whatever a name holds. Without `path`, folders are found beside this file.
    lines = ["train: images/train", f"val: images/{validation}", "kpt_shape: [4, 3]", "names:"]
    lines += [f"  {index}: {json.dumps(name, ensure_ascii=False)}" for index, name in enumerate(names)]
    (folder / "data.yaml").write_text("\n".join(lines) + "\n", encoding="utf-8")


def read_split(folder: Path, split: str) -> Iterator[tuple[bool, Pixels, list[tuple[int, Quad]]]]:
    """Each picture, whether it is a real one, and its cards' classes and corners."""
    for path in sorted((folder / "images" / split).glob("*.jpg")):
        pixels = decode(path.read_bytes(), side=4000).pixels
        cards = []
        for line in (folder / "labels" / split / f"{path.stem}.txt").read_text(encoding="utf-8").splitlines():
            values = line.split()
            corners = np.array(values[5:], float).reshape(4, 3)[:, :2] * pixels.shape[1::-1]
            cards.append((int(values[0]), corners.astype(np.float32)))
        yield path.name.startswith(REAL), pixels, cards


def _photos(box: Box, deck: Deck, *, test: bool) -> Iterator[Labelled]:
    for lesson in examples.lessons(box, deck.key):
        cards = [card for card in lesson.cards if card.name and card.sure and card.corners]
        if lesson.confirmed and lesson.test == test and cards:
            pixels = decode(examples.photo(box, lesson)).pixels
            yield pixels, [(str(card.name), corners_in(pixels, card)) for card in cards]


def _write(folder: Path, split: str, kind: str, pictures: Iterable[Labelled], names: Sequence[str]) -> int:
    images, labels = folder / "images" / split, folder / "labels" / split
    for each in (images, labels):
        each.mkdir(parents=True, exist_ok=True)
    count = 0
    for count, (pixels, cards) in enumerate(pictures, 1):
        known = [(names.index(name), corners) for name, corners in cards if name in names]
        pixels, known = _with_room(pixels, known)
        (images / f"{kind}-{count:04}.jpg").write_bytes(to_jpeg(pixels, 92))
        lines = (_label(number, corners / pixels.shape[1::-1]) for number, corners in known)
        (labels / f"{kind}-{count:04}.txt").write_text("".join(lines), encoding="utf-8")
    return count


def _with_room(pixels: Pixels, cards: list[tuple[int, Quad]]) -> tuple[Pixels, list[tuple[int, Quad]]]:
    """Widened to hold every corner: Ultralytics drops a picture that has one outside it."""
    points = np.concatenate([rectangle(0, 0, *pixels.shape[1::-1]), *(corners for _, corners in cards)])
    left, top = np.ceil(-points.min(axis=0)).astype(int)
    right, foot = np.ceil(points.max(axis=0) - pixels.shape[1::-1]).astype(int)
    wider = cv2.copyMakeBorder(pixels, top, foot, left, right, cv2.BORDER_REPLICATE)
    return wider, [(number, corners + np.array([left, top])) for number, corners in cards]


def _label(number: int, corners: Quad) -> str:
    low, high = corners.min(axis=0), corners.max(axis=0)
    box = " ".join(f"{value:.5f}" for value in (*(low + high) / 2, *(high - low)))
    return f"{number} {box} {' '.join(f'{x:.5f} {y:.5f} 2' for x, y in corners)}\n"
