"""Harder copies of labelled photos. The cards' outlines, which some need, come from reading the originals."""

import json
import shutil
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
from companion.training.benchmark.labels import Label
from companion.training.benchmark.photos import Result
from companion.training.scenes import paint, surfaces
from companion.training.scenes.compose import paste
from companion.training.scenes.layouts import placed

from companion.vision.arrays import Floats, Pixels, Quad
from companion.vision.geometry import homography, overlap, rectangle, sides, size_of, straighten, within
from companion.vision.photos.decoding import open_photo, to_jpeg

SHADOW = (2, 3, 0.4)


@dataclass(frozen=True)
class Original:
    pixels: Pixels
    label: Label
    cards: list[tuple[str | None, Quad]]

    @property
    def card_side(self) -> float:
        return size_of(self.cards[0][1])

    def face(self, index: int) -> tuple[str | None, Pixels]:
        """A card cut out, from those that no other overlaps if there are any."""
        free = [
            card for card in self.cards if sum(overlap(card[1], quad) > 0.1 for _, quad in self.cards) == 1
        ]
        name, quad = (free or self.cards[:1])[index % len(free or [0])]
        return name, straighten(self.pixels, quad, *(round(side) for side in sides(self.cards[0][1])))


Copy = tuple[Pixels, Label]


def dim(rng: Random, photo: Original) -> Copy:
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, 5, photo.pixels.shape)
    return np.clip(photo.pixels * 0.24 + grain, 0, 255).astype(np.uint8), photo.label


def cast(rng: Random, photo: Original) -> Copy:
    return cv2.transform(photo.pixels, np.diag(rng.choice([(1.1, 0.8, 0.4), (0.55, 0.8, 1.15)]))), photo.label


def cloth(rng: Random, photo: Original) -> Copy:
    height, width = photo.pixels.shape[:2]
    ground = paint.pattern(rng, width, height, int(photo.card_side * rng.uniform(0.15, 0.5)))
    mask = np.zeros((height, width), np.uint8)
    for _, quad in photo.cards:
        cv2.fillConvexPoly(mask, quad.round().astype(np.int32), 255, cv2.LINE_AA)
    paint.blend(ground, photo.pixels, mask)
    return ground, photo.label


def motion(rng: Random, photo: Original) -> Copy:
    length = max(3, round(photo.card_side * 0.025)) | 1
    kernel = rng.choice([np.eye(length), np.eye(length)[::-1], np.ones((1, length))])
    return cv2.filter2D(photo.pixels, -1, kernel / kernel.sum()), photo.label


def glare(rng: Random, photo: Original) -> Copy:
    pixels, mask = photo.pixels.copy(), np.zeros(photo.pixels.shape[:2], np.uint8)
    for _, quad in rng.sample(photo.cards, min(3, len(photo.cards))):
        x, y = within(quad, np.array([rng.random(), rng.random()])).astype(int).tolist()
        axes = (int(photo.card_side * 0.5), int(photo.card_side * 0.2))
        cv2.ellipse(mask, (x, y), axes, rng.uniform(0, 180), 0, 360, 215, -1)
    paint.blend(pixels, np.full_like(pixels, 255), cv2.blur(mask, (int(photo.card_side * 0.25),) * 2))
    return pixels, photo.label


def steep(rng: Random, photo: Original) -> Copy:
    height, width = photo.pixels.shape[:2]
    seen = np.array([[0.2, 0.2], [0.8, 0.22], [1, 0.82], [0, 0.78]]) * (width, height)
    return _warped(photo, homography(rectangle(0, 0, width, height), seen), (width, height)), photo.label


def far(rng: Random, photo: Original) -> Copy:
    """The cards in a quarter of the width of a 12-megapixel frame."""
    corners = np.concatenate([quad for _, quad in photo.cards])
    zoom = min(1000 / np.ptp(corners[:, 0]), 2000 / np.ptp(corners[:, 1]))
    x, y = (rng.uniform(1400, 2600), 1500) - zoom * corners.mean(axis=0)
    smooth = replace(photo, pixels=cv2.GaussianBlur(photo.pixels, (0, 0), 0.35 / zoom))
    return _warped(smooth, np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]), (4000, 3000)), photo.label


def turned(rng: Random, photo: Original) -> Copy:
    height, width = photo.pixels.shape[:2]
    side = int(np.hypot(width, height) * 0.95)
    seen = placed(side / 2, side / 2, width, height, rng.choice([0.5, 1.57, 2.3, 3.14, -1.2]))
    label = replace(photo.label, ordered=photo.label.ordered and photo.cards[0][0] is not None)
    return _warped(photo, homography(rectangle(0, 0, width, height), seen), (side, side)), label


def thumb(rng: Random, photo: Original) -> Copy:
    pixels, size = photo.pixels.copy(), photo.card_side * 0.25
    for index, (_, quad) in enumerate(rng.sample(photo.cards, min(2, len(photo.cards)))):
        x, y = within(quad, np.array([0.05, 0.4] if index else [0.5, 0.35]))
        thing = surfaces.finger(rng) if index else surfaces.trinket(rng)
        paste(pixels, thing, placed(x, y, size, size * (1 + index), 1.2), SHADOW)
    return pixels, photo.label


def cut(rng: Random, photo: Original) -> Copy:
    """The frame ends in the middle of the rightmost card. What it cuts is optional."""
    edge = max(quad[:, 0].mean() for _, quad in photo.cards)
    whole = [name for name, quad in photo.cards if quad[:, 0].max() <= edge]
    lost = [name for name, quad in photo.cards if quad[:, 0].max() > edge]
    label = replace(photo.label, rows=[whole], ordered=False, optional=[*photo.label.optional, *lost])
    return photo.pixels[:, : int(edge)], label


def forty(rng: Random, photo: Original) -> Copy:
    """Five rows of eight, so with identical cards, and one of them turned."""
    faces = [photo.face(index) for index in rng.sample(range(40), 40)]
    height, width = faces[0][1].shape[:2]
    pitch = np.array([width, height]) * min(2.0, 300 / max(width, height)) * 1.15
    table = paint.mottled(rng, int(pitch[0] * 8.6), int(pitch[1] * 5.6), paint.colour(rng), 30)
    for index, (_, face) in enumerate(faces):
        x, y = pitch * (index % 8 + 0.8, index // 8 + 0.8)
        angle = rng.choice([1.5, 3.14]) if index == 19 else rng.gauss(0, 0.02)
        paste(table, face, placed(x, y, pitch[0] / 1.15, pitch[1] / 1.15, angle), SHADOW)
    rows = [[name for name, _ in faces[start : start + 8]] for start in range(0, 40, 8)]
    return table, replace(photo.label, rows=rows, ordered=True, optional=())


def single(rng: Random, photo: Original) -> Copy:
    name, face = photo.face(rng.randrange(len(photo.cards)))
    width, height = np.array(face.shape[1::-1]) * 1200 / max(face.shape)
    table = paint.mottled(rng, int(width * 1.06), int(height * 1.06), paint.colour(rng), 30)
    paste(table, face, placed(width * 0.53, height * 0.53, width, height, 0.02), SHADOW)
    return table, replace(photo.label, rows=[[name]], optional=())


KINDS: list[Callable[[Random, Original], Copy]] = [
    dim, cast, cloth, motion, glare, steep, far, turned, thumb, cut, forty, single,
]  # fmt: skip


def write_harder(folder: Path, results: Iterable[Result], out: Path, seed: int, share: float) -> None:
    """A `share` of all copies of the photos that were read right, as a labelled folder, named by kind."""
    out.mkdir(parents=True, exist_ok=True)
    for name in ("names", "references"):
        if (folder / name).is_dir():
            shutil.copytree(folder / name, out / name, dirs_exist_ok=True, copy_function=shutil.copyfile)
    labels = []
    for result in results:
        if not result.marks.photos_right or not result.marks.cards:
            continue
        photo = open_photo(folder / result.label.file)
        cards = [(card.name, card.corners / photo.scale) for row in result.reading.rows for card in row]
        for kind in KINDS:
            rng = Random(f"{seed} {result.label.file} {kind.__name__}")
            if rng.random() < share:
                pixels, label = kind(rng, Original(photo.pixels, result.label, cards))
                file = f"{kind.__name__}/{label.deck}-{Path(label.file).stem}.jpg"
                (out / file).parent.mkdir(exist_ok=True)
                (out / file).write_bytes(to_jpeg(pixels, 88))
                labels.append(asdict(replace(label, file=file)))
    (out / "labels.json").write_text(
        json.dumps(sorted(labels, key=lambda each: each["file"])), encoding="utf-8"
    )


def _warped(photo: Original, matrix: Floats, size: tuple[int, int]) -> Pixels:
    rim = np.concatenate([photo.pixels[0], photo.pixels[-1], photo.pixels[:, 0], photo.pixels[:, -1]])
    return cv2.warpPerspective(photo.pixels, matrix, size, borderValue=np.median(rim, axis=0).tolist())
