"""What a camera does to a face or a strip. Unlike the scenes' camera it keeps hues, which name a hazard."""

import math
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint

from companion.vision.arrays import Pixels


def photographed(rng: Random, image: Pixels, detail: float, size: tuple[int, int]) -> Pixels:
    """Seen with `detail` pixels for each of the image's, and then brought to `size`."""
    grey, gain = rng.uniform(-0.15, 0.35), rng.choice([rng.uniform(0.7, 1.15)] * 3 + [rng.uniform(0.3, 0.8)])
    warmth, haze = rng.gauss(0.04, 0.09), rng.choice([0, 0, 0, rng.uniform(0, 0.45)])
    cast = np.array([[math.exp(warmth * way + rng.gauss(0, 0.025))] for way in (1, 0, -1)])
    mix = np.hstack([(np.eye(3) * (1 - grey) + grey / 3) * (1 - haze), np.full((3, 1), haze * 230)])
    height, width = image.shape[:2]
    seen = max(4, round(width * min(1, detail))), max(4, round(height * min(1, detail)))
    image = cv2.transform(cv2.resize(image, seen, interpolation=cv2.INTER_AREA), mix * cast * gain)
    if rng.random() < 0.25:  # glare, or a shadow
        veil = cv2.convertScaleAbs(paint.noise(rng, *seen, 3), alpha=rng.uniform(0.2, 0.7))
        paint.blend(image, paint.flat(*seen, (rng.choice([20, 250, 250]),) * 3), veil)
    if detail > 1:  # the flaws below are finer than this picture
        return cv2.resize(image, size)
    blur = rng.random()
    if blur < 0.1:
        image = cv2.filter2D(image, -1, paint.trail(rng, rng.uniform(2, 5)))
    elif blur < 0.75:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.4, 1.5 if detail > 0.5 else 0.8))
    if rng.random() < 0.25:  # a phone sharpens
        image = paint.sharpened(image, rng.uniform(0.3, 1.2))
    if rng.random() < 0.6:
        image = paint.grained(image, rng.randbytes(image.size), rng.uniform(0.01, 0.07))
    if rng.random() < 0.6:
        top = rng.randrange(8)
        padded = cv2.copyMakeBorder(image, top, 0, 0, 0, cv2.BORDER_REPLICATE)[..., ::-1]
        jpeg = cv2.imencode(".jpg", padded, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 94)])[1]
        image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))[top:]
    return cv2.resize(image, size, interpolation=cv2.INTER_CUBIC if seen[0] < size[0] else cv2.INTER_LINEAR)
