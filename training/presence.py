"""Fit which nameless outlines are cards: `python -m companion.training.presence SCENES OUT.json`.

The reader reads scenes of the view `photos`. Every outline that it leaves nameless is an example.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import click
import numpy as np
from companion.training.confidence import HELD_OUT, look, misleading_names
from companion.training.scenes.files import Card, Scene
from scipy.optimize import minimize
from scipy.special import expit

from companion.vision.arrays import Floats
from companion.vision.geometry import overlap
from companion.vision.pipeline import Reader
from companion.vision.presence import KEPT, Presence, nameless
from companion.vision.reading import Doubt, FoundCard
from companion.vision.text.naming import Naming

ITS_OUTLINE, ITS_TITLE = 0.6, 0.2  # overlaps with a true card: of any outline, and of one that bears its name
WITHOUT_NAMES = 0.2  # the weight of each scene's second reading, as of a deck whose names are not known
SHRINKAGE = 0.3


@dataclass(frozen=True)
class Example:
    presence: Presence
    right: bool
    weight: float = 1


def examples(scene: Scene, cards: list[FoundCard]) -> Iterator[Example]:
    unread = [replace(card, name=None, doubt=Doubt.UNREAD) for card in cards if card.score]
    for found, weight in ((cards, 1), (unread, WITHOUT_NAMES)):
        named = [card for card in found if card.name]
        left = [true for true in scene.cards if not any(_is(card, true) for card in named)]
        for card in nameless(found, scene.pixels):
            true = next((true for true in left if _is(card, true)), None)
            if named or not (true and true.back):  # where nothing is named, backs may be all that there is
                yield Example(Presence.of(card, found), bool(true and not true.back), weight)


def _is(card: FoundCard, true: Card) -> bool:
    return overlap(card.corners, true.quad) > (
        ITS_TITLE if card.name and card.name == true.name else ITS_OUTLINE
    )


def fit(taught: list[Example]) -> dict[str, float]:
    measures = np.array([(1, *each.presence) for each in taught], float)
    right, worth = np.array([each.right for each in taught]), np.array([each.weight for each in taught])

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = measures @ weights
        surprise = worth @ np.logaddexp(0, np.where(right, -logits, logits))
        slope = (worth * (expit(logits) - right)) @ measures
        return float(surprise + SHRINKAGE * weights @ weights), slope + 2 * SHRINKAGE * weights

    weights = minimize(loss, np.zeros(measures.shape[1]), jac=True).x.round(3).tolist()
    return dict(zip(("bias", *Presence._fields), weights, strict=True))


@click.command()
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(scenes: Path, out: Path) -> None:
    """Fit the weights on SCENES, and write them to OUT."""
    reader, taught, checked = Reader(), list[Example](), list[Example]()
    with click.progressbar(sorted(scenes.glob("*.jpg")), label="Scenes") as paths:
        for number, path in enumerate(paths):
            rng, scene = Random(path.stem), Scene.load(path)
            page, cards = look(reader, rng, scene)
            named = Naming(page, misleading_names(rng, scene), cards, unclaimed=True).name()
            (taught if number % HELD_OUT else checked).extend(examples(scene, named))
    weights = fit(taught)
    out.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    for right, name in ((True, "cards"), (False, "other outlines")):
        logits = [np.dot((1, *e.presence), list(weights.values())) for e in checked if e.right == right]
        click.echo(f"Kept {sum(expit(logits) >= KEPT)} of {len(logits)} held-out {name}")


if __name__ == "__main__":
    main()
