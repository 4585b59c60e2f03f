"""What a phone's camera does to a scene. It is added anew each time that a scene is shown to a model."""

import math
from random import Random

import cv2
import numpy as np
from companion.training.scenes import paint

from companion.vision.arrays import Pixels
from companion.vision.geometry import rectangle


def photographed(rng: Random, image: Pixels) -> Pixels:
    """Uneven light, a colour cast, glare, blur, sharpening, noise and compression."""
    height, width = image.shape[:2]
    mix = np.eye(3)[rng.sample(range(3), 3)] if rng.random() < 0.3 else np.eye(3)
    grey, gain = rng.uniform(-0.15, 0.55), rng.choice([rng.uniform(0.8, 1.25)] * 3 + [rng.uniform(0.3, 0.8)])
    cast = np.array([[math.exp(rng.gauss(0, 0.12))] for _ in range(3)])
    haze = rng.choice([0, 0, rng.uniform(0, 0.45)])
    colours = (
        np.hstack([(mix * (1 - grey) + grey / 3) * (1 - haze), np.full((3, 1), haze * 190)]) * cast * gain
    )
    image = cv2.transform(image, colours)
    if rng.random() < 0.7:
        field = paint.noise(rng, width, height, rng.randint(2, 4))
        if rng.random() < 0.35:
            field = cv2.blur(cv2.threshold(field, 128, 255, cv2.THRESH_BINARY)[1], (rng.randint(2, 25),) * 2)
        darkest = rng.uniform(0.4, 0.9)
        light = cv2.convertScaleAbs(field, alpha=1 - darkest, beta=255 * darkest)
        image = cv2.multiply(image, cv2.cvtColor(light, cv2.COLOR_GRAY2RGB), scale=1 / 235)
    if rng.random() < 0.25:
        spot = np.zeros((16, 20), np.uint8)
        axes = (rng.randint(1, 5), rng.randint(1, 3))
        cv2.ellipse(spot, (rng.randrange(20), rng.randrange(16)), axes, rng.uniform(0, 180), 0, 360, 255, -1)
        shine = cv2.resize(cv2.GaussianBlur(spot, (5, 5), 0), (width, height))
        image = cv2.addWeighted(image, 1, cv2.cvtColor(shine, cv2.COLOR_GRAY2RGB), rng.uniform(0.2, 0.7), 0)
    if rng.random() < 0.3:
        image = cv2.blur(image, rng.choice([(3, 3), (3, 1), (1, 3), (5, 1), (1, 5)]))
    elif rng.random() < 0.3:  # a phone sharpens
        image = paint.sharpened(image, rng.uniform(0.3, 1.2))
    if rng.random() < 0.4:
        image = paint.grained(image, rng.randbytes(image.size), rng.uniform(0.01, 0.12))
    if rng.random() < 0.15:
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(25, 70)])[1]
        image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return image


def foreshortened(rng: Random, image: Pixels, detail: float) -> Pixels:
    """Seen from a low angle and straightened again. `detail` is the camera's pixels to one of these.

    The lens's blur is then drawn out along the line of sight, which is oblique at the picture's sides.
    """
    height, width = image.shape[:2]
    bearing = rng.gauss(0, 24) + 90 * (rng.random() < 0.25)
    seen = np.diag([detail, detail * rng.uniform(0.34, 0.66)]) @ cv2.getRotationMatrix2D((0, 0), bearing, 1)
    lens = seen[:, :2] / rng.uniform(0.45, 0.95)
    reach = math.ceil(2.2 / np.linalg.norm(lens, -2))
    offsets = np.mgrid[-reach : reach + 1, -reach : reach + 1].T
    kernel = np.exp(-0.5 * ((offsets @ lens.T) ** 2).sum(axis=2))
    blurred = cv2.filter2D(image, -1, kernel / kernel.sum())
    corners = rectangle(0, 0, width, height) @ seen[:, :2].T
    seen[:, 2] = 1 + rng.random() - corners.min(axis=0)
    size = (np.ptp(corners, axis=0) + 4).astype(int).tolist()
    small = recorded(rng, cv2.warpAffine(blurred, seen, size, borderMode=cv2.BORDER_REPLICATE))
    if rng.random() < 0.6:  # as watch mode does
        small = paint.sharpened(small, rng.uniform(0.7, 1.4))
    flags = cv2.WARP_INVERSE_MAP | rng.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_CUBIC])
    return cv2.warpAffine(small, seen, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def recorded(rng: Random, image: Pixels) -> Pixels:
    """Sharpened, dim, noisy and compressed."""
    if rng.random() < 0.3:
        image = paint.sharpened(image, rng.uniform(0.3, 1.5))
    grain = rng.randbytes(image.size)
    if rng.random() < 0.5:  # in brightness alone
        grain = np.frombuffer(grain, np.uint8)[::3].repeat(3).tobytes()
    gain, noise = rng.choice([1, 1, rng.uniform(0.2, 1)]), rng.choice([0, 0.03, *[rng.uniform(0, 0.09)] * 2])
    image = paint.grained(image, grain, noise, gain)
    if rng.random() < 0.6:
        top = rng.randrange(8)
        padded = cv2.copyMakeBorder(image, top, 0, 0, 0, cv2.BORDER_REPLICATE)
        jpeg = cv2.imencode(".jpg", padded, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(50, 95)])[1]
        image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))[top:]
    return image
