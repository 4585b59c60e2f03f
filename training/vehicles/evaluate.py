"""Accuracy on pictures that the model was not trained on. All of them are synthetic."""

from dataclasses import replace
from itertools import product

import numpy as np
from companion.dataset.cards import back, face, transport_end
from companion.dataset.design import SAMPLE
from companion.dataset.sample import OTHER_END, park_cards
from companion.training.vehicles.synthesis import NONE, degrade, turn

from companion.vision.arrays import Floats, Pixels
from companion.vision.vehicles import VEHICLES, VehicleGuesser

CONFIDENT = 0.9


def own_drawings() -> tuple[Pixels, Floats]:
    """Our own transports in every style, and halves of card backs and of parks that training leaves out."""
    random, pictures, labels = np.random.default_rng(0), [], []
    for card, style, drawing, words in product(
        OTHER_END, ("scene", "silhouette", "badge"), (0, 1), ("above", "below", "none")
    ):
        design = replace(SAMPLE, transport=style, drawing=drawing, words=words)  # type: ignore[arg-type]
        clean = np.asarray(transport_end(card, (200, 154), design))
        pictures += [degrade(clean, random) for _ in range(3)]
        labels += [VEHICLES.index(card if card in VEHICLES else "boat")] * 3
    for other in (back(200), *(face(park, 200) for park in list(park_cards())[1::2])):
        pictures += [degrade(half, random) for half in np.split(np.asarray(other), 2)]
        labels += [NONE] * 2
    return np.stack(pictures), np.array(labels)


def figures(guesser: VehicleGuesser, pictures: Pixels, labels: Floats) -> dict[str, float]:
    """Shares from 0 to 1, over each upright picture and the same turned half round."""
    turned, turned_labels = turn(pictures, labels)
    truth = np.concatenate([labels, turned_labels])
    guesses = np.concatenate(
        [guesser.guess(list(part)) for part in np.array_split(np.concatenate([pictures, turned]), 20)]
    )
    right, vehicle = guesses.argmax(axis=1) == truth, truth != NONE
    kind = (guesses[:, :3] + guesses[:, 3:6]).argmax(axis=1) == truth % 3
    confident = guesses.max(axis=1) >= CONFIDENT
    return {
        "all seven classes": right.mean(),
        **{
            f"which vehicle, {name}": kind[vehicle & (truth % 3 == index)].mean()
            for index, name in enumerate(VEHICLES)
        },
        "which vehicle": kind[vehicle].mean(),
        "which vehicle and way up": right[vehicle].mean(),
        "none, when there is none": right[~vehicle].mean(),
        f"guesses of {CONFIDENT} or more": confident.mean(),
        "right, of those": right[confident].sum() / max(1, confident.sum()),
    }
