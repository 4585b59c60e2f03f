"""Fit the rule for *sure*: `python -m companion.training.confidence SCENES OUT.json`.

The reader names the cards of scenes of the view `photos`. Every name that it weighs for a card is an example.
"""

import json
import string
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
from companion.training.scenes import paint
from companion.training.scenes.camera import foreshortened, photographed
from companion.training.scenes.files import Card, Scene
from companion.training.scenes.lettering import Words
from scipy.optimize import minimize
from scipy.special import expit

from companion.vision.arrays import Floats
from companion.vision.geometry import area, contains, rectangle, shared_area, sides, within
from companion.vision.photos.decoding import Photo
from companion.vision.pipeline import Reader
from companion.vision.reading import FoundCard
from companion.vision.text.confidence import ITS_TITLE, WELL_READ, Legibility, Standing, shipped_weights
from companion.vision.text.lexicon import Lexicon
from companion.vision.text.naming import Naming
from companion.vision.text.page import Page
from companion.vision.text.pairing import Pair

CLOSED = 0.45  # of the decks list every card's name
# Of an open deck's cards: those whose name is not listed, and those for which one a letter away is listed.
UNLISTED, MISSPELT = 0.05, 0.25
FEW_CARDS = 0.25  # of the scenes are blanked but for a card or two
SLANTED = 0.3  # of the scenes are seen from a low angle, and straightened
# Of the squares of the weights' changes. Fitted from nothing, the two chances trade places from run to run.
SHRINKAGE = 1.0
# A measure may count only the way that it is known to: these for a name, and most others against.
IN_FAVOUR = (
    "flawless",
    "margin",
    "log_letters",
    "closed",
    "margin_if_closed",
    "evidence_if_closed",
    "agreed",
    "title",
    "outline",
    "lone",
    "in_place",
)
SMALL_PRINT = 0.045  # of a card's size: a capital of the print that often names another card
HELD_OUT = 5  # one scene in so many checks the fit


@dataclass(frozen=True)
class Example:
    legibility: Legibility
    standing: Standing
    right: bool


def look(reader: Reader, rng: Random, scene: Scene) -> tuple[Page, list[FoundCard]]:
    """The scene as a camera of some resolution shows it, at the scene's own size."""
    zoom = rng.choice([1, 1, rng.uniform(0.6, 1)])
    pixels = scene.pixels
    if scene.cards and rng.random() < FEW_CARDS:
        kept = within(scene.cards[-1].quad, rectangle(rng.choice([-0.15, -1.3]), -0.12, 1.15, 1.12))
        mask = cv2.fillConvexPoly(np.zeros(pixels.shape[:2], np.uint8), kept.astype(np.int32), 1)
        pixels = np.where(mask[..., None], pixels, np.array(paint.colour(rng), np.uint8))
    if rng.random() < SLANTED:
        pixels = foreshortened(rng, pixels, zoom)
    else:
        small = photographed(rng, cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
        pixels = cv2.resize(small, pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    photo, cards = reader.find(Photo(pixels))
    return reader.page(photo.pixels, cards), cards


def examples(rng: Random, scene: Scene, page: Page, cards: list[FoundCard]) -> Iterator[Example]:
    naming = Naming(page, misleading_names(rng, scene), cards, unclaimed=True)
    naming.name()
    for pair in naming.pairing.pairs:
        card = _card_under(pair, scene)
        if card is None or card.upright or card.back:  # a double-ended card has two titles
            yield Example(
                pair.title.legibility, pair.standing, bool(card and card.name == pair.title.match.name)
            )


def misleading_names(rng: Random, scene: Scene) -> Lexicon:
    """The cards' names, with others that mislead: their first words, other print, and strangers."""
    closed, names = rng.random() < CLOSED, []
    own = list(dict.fromkeys(card.name for card in scene.cards if card.name))
    for name in own:
        fate, at = 1 if closed else rng.random(), rng.randrange(len(name))
        misspelt = (
            name[:at]
            + rng.choice(["", *string.ascii_lowercase.replace(name[at].lower(), "")])
            + name[at + 1 :]
        )
        names += (
            []
            if fate < UNLISTED
            else [misspelt]
            if fate < UNLISTED + MISSPELT and name[at].isalpha()
            else [name]
        )
        names += [rng.choice(name.split())] * (rng.random() < 0.15)
    size = np.sqrt(np.median([area(card.quad) for card in scene.cards] or [1]))
    printed = {line.text: sides(line.quad)[1] / size for line in scene.lines if not line.title}
    others = (text for text in printed if text.istitle() and text not in own and not text.startswith("Day "))
    names += [text for text in others if rng.random() < (0.5 if printed[text] < SMALL_PRINT else 0.05)]
    names += [Words().title(rng) for _ in range(rng.choice([10, 60, 300]))]
    return Lexicon([name for name in names if len(name) >= 3], closed=closed)


def _card_under(pair: Pair, scene: Scene) -> Card | None:
    """The card that the outline is of, or for a title alone the card that it is on."""
    if pair.standing.implied:
        return next((each for each in reversed(scene.cards) if contains(each.quad, pair.title.centre)), None)
    own = area(pair.card.corners)

    def fit(card: Card) -> float:
        return shared_area(card.quad, pair.card.corners) / max(own, area(card.quad))

    return max((card for card in scene.cards if fit(card) > 0.35), key=fit, default=None)


def fit(taught: list[Example]) -> dict[str, dict[str, float]]:
    """The likeliest weights near the shipped ones. A name is right only if it is well read and the title."""
    first, second, right = _arrays(taught)
    shipped = np.concatenate([*shipped_weights().values()])

    def loss(weights: Floats) -> tuple[float, Floats]:
        read, own = expit(first @ weights[: first.shape[1]]), expit(second @ weights[first.shape[1] :])
        chance = np.clip(read * own, 1e-9, 1 - 1e-9)
        pull = (chance - right) / (1 - chance)
        slope = np.concatenate([(pull * (1 - read)) @ first, (pull * (1 - own)) @ second])
        surprise = -np.log(np.where(right, chance, 1 - chance)).sum()
        change = weights - shipped
        return float(surprise + SHRINKAGE * change @ change), slope + 2 * SHRINKAGE * change

    names = ("bias", *Legibility._fields, "bias", *Standing._fields)
    bounds = [
        (None, None) if n in ("bias", "second") else (0, None) if n in IN_FAVOUR else (None, 0) for n in names
    ]
    weights = iter(minimize(loss, shipped, jac=True, method="L-BFGS-B", bounds=bounds).x)
    return {
        kind.__name__: {name: round(float(next(weights)), 3) for name in ("bias", *kind._fields)}
        for kind in (Legibility, Standing)
    }


def calibration(weights: dict[str, dict[str, float]], checked: list[Example]) -> str:
    first, second, right = _arrays(checked)
    read, own = (expit(x @ list(w.values())) for x, w in zip((first, second), weights.values(), strict=True))
    sure = (read >= WELL_READ) & (own >= ITS_TITLE)
    bands = {"sure": sure, "likely": ~sure & (read * own >= 0.5), "unlikely": read * own < 0.5}
    return "\n".join(
        f"{name}: {right[band].sum()} of {band.sum()} right, {(read * own)[band].sum():.0f} expected"
        for name, band in bands.items()
    )


def _arrays(rows: list[Example]) -> tuple[Floats, Floats, Floats]:
    return (
        np.array([(1, *each.legibility) for each in rows], float),
        np.array([(1, *each.standing) for each in rows], float),
        np.array([each.right for each in rows]),
    )


@click.command()
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(scenes: Path, out: Path) -> None:
    """Fit the weights on SCENES, and write them to OUT."""
    reader, taught, checked = Reader(), list[Example](), list[Example]()
    with click.progressbar(sorted(scenes.glob("*.jpg")), label="Scenes") as paths:
        for number, path in enumerate(paths):
            rng, scene = Random(path.stem), Scene.load(path)
            (taught if number % HELD_OUT else checked).extend(examples(rng, scene, *look(reader, rng, scene)))
    weights = fit(taught)
    out.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    click.echo(calibration(weights, checked))


if __name__ == "__main__":
    main()
