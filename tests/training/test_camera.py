from random import Random

import cv2
import numpy as np
from companion.training.scenes.camera import foreshortened


def smear(seed):
    """The middle of a bright dot seen at a slant, and its spread along each of its two axes."""
    dot = cv2.circle(np.full((64, 96, 3), 40, np.uint8), (60, 24), 3, (250, 250, 250), -1)
    grey = foreshortened(Random(seed), dot, 0.5).mean(axis=2)
    spot = np.argwhere(grey > (np.median(grey) + grey.max()) / 2)[:, ::-1]
    return spot.mean(axis=0), *np.linalg.eigh(np.cov(spot.T))


def test_a_slanted_view_keeps_its_labels_in_place_and_is_smeared_along_any_line_of_sight():
    middles, spreads, axes = map(np.array, zip(*map(smear, range(60)), strict=True))
    assert np.abs(middles.mean(axis=0) - (60, 24)).max() < 0.3
    assert np.abs(middles - (60, 24)).max() < 2.5
    assert np.median(spreads[:, 1] / spreads[:, 0]) > 1.5
    oblique = np.abs(axes[:, :, 1]).min(axis=1) > 0.3
    assert 0.25 < oblique.mean() < 0.75
