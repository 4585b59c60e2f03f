"""Vehicle icons from Iconify's npm packages."""

import io
import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
import resvg_py
from PIL import Image

from companion.errors import BadInput
from companion.vision.vehicles import VEHICLES

_EMOJI = (
    "minibus bus delivery-truck",
    "airplane airplane-arrival airplane-departure small-airplane",
    "ferry motor-boat passenger-ship sailboat ship speedboat",
)
# Each set's motorhomes, airplanes and boats. Few sets have a motorhome, so vans and buses seen from
# the side stand in. A name that an emoji set lacks is skipped.
TRAINING = {
    **dict.fromkeys(("noto", "noto-v1", "twemoji", "emojione", "emojione-monotone", "emojione-v1"), _EMOJI),
    **dict.fromkeys(("fluent-emoji-flat", "fluent-emoji-high-contrast", "fxemoji"), _EMOJI),
    "carbon": ("van shuttle", "plane plane-private plane-sea", "sailboat-coastal"),
    "fa6-solid": ("caravan van-shuttle", "plane plane-arrival plane-departure", "ferry sailboat ship"),
    "fluent": (
        "vehicle-rv-20-filled vehicle-rv-20-regular",
        "airplane-24-filled airplane-24-regular airplane-landing-24-filled",
        "vehicle-ship-24-filled",
    ),
    "game-icons": (
        "bus caravan surfer-van",
        "airplane airplane-arrival airplane-departure biplane commercial-airplane",
        "caravel cargo-ship fishing-boat galleon sailboat shooner-sailboat small-fishing-sailboat speed-boat",
    ),
    "hugeicons": (
        "camper caravan van",
        "airplane-01 airplane-02 airplane-landing-01 plane",
        "boat cargo-ship ferry-boat sailboat sailboat-coastal",
    ),
    "material-symbols": (
        "airport-shuttle airport-shuttle-outline rv-hookup rv-hookup-outline",
        "flight flight-takeoff flight-land travel",
        "directions-boat sailing sailing-outline",
    ),
    "mdi": (
        "rv-truck caravan bus-side van-passenger van-utility",
        "airplane airplane-landing airplane-takeoff",
        "ferry sail-boat",
    ),
    "temaki": ("camper-trailer", "plane-taxiing", "boat boat-tour ferry sailboat"),
}
HELD_OUT = {
    "openmoji": _EMOJI,
    "streamline-emojis": _EMOJI,
    "tabler": (
        "camper caravan caravan-filled rv-truck bus bus-filled",
        "plane plane-filled plane-arrival plane-departure-filled plane-tilt",
        "ferry ferry-filled sailboat sailboat-2 ship speedboat speedboat-filled",
    ),
    "ph": (
        "van van-fill",
        "airplane-landing airplane-takeoff-fill airplane-taxiing airplane-tilt-fill",
        "boat-fill sailboat sailboat-fill",
    ),
}
_OTHER_THINGS = (
    "mountain",
    "tree",
    "cactus",
    "sun",
    "tent",
    "camping",
    "compass",
    "park",
    "deer",
    "desert",
    "map",
)


@dataclass(frozen=True)
class Icon:
    vehicle: int | None
    """An index into VEHICLES; None for a tree, a tent and the like."""
    name: str
    picture: Image.Image
    """RGBA, cropped to what is drawn."""


def load(folder: Path, sets: dict[str, tuple[str, str, str]]) -> list[Icon]:
    """The icons of `sets`, from npm's `node_modules/@iconify-json` folder."""
    icons = []
    for prefix, kinds in sets.items():
        path = folder / prefix / "icons.json"
        if not path.is_file():
            raise BadInput(f"{path} is missing. Install it with: npm install @iconify-json/{prefix}")
        data = json.loads(path.read_text(encoding="utf-8"))
        wanted: dict[str, int | None] = {name: kind for kind in range(3) for name in kinds[kind].split()}
        others = [
            name for name in data["icons"] if name.split("-")[-1] in _OTHER_THINGS and "bus" not in name
        ]
        wanted |= dict.fromkeys(Random(prefix).sample(others, min(8, len(others))))
        for name in (name for name in wanted if name in data["icons"]):
            icon = {"left": 0, "top": 0, "width": 16, "height": 16} | data | data["icons"][name]
            view = "{left} {top} {width} {height}".format_map(icon)
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{icon["body"]}</svg>'
            png = resvg_py.svg_to_bytes(svg_string=svg, width=112, skip_system_fonts=True)
            picture = Image.open(io.BytesIO(bytes(png))).convert("RGBA")
            poses = _airborne(picture) if wanted[name] == VEHICLES.index("airplane") else [picture]
            icons += [Icon(wanted[name], f"{prefix}:{name}", pose.crop(pose.getbbox())) for pose in poses]
    return icons


def _airborne(picture: Image.Image) -> list[Image.Image]:
    """An airplane without the runway that its icon may have, and also flying level if it is long."""
    alpha = np.asarray(picture.getchannel("A"))
    _, areas, stats, _ = cv2.connectedComponentsWithStats((alpha > 20).astype(np.uint8))
    body = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
    foot = stats[body, cv2.CC_STAT_TOP] + stats[body, cv2.CC_STAT_HEIGHT]
    runway = np.flatnonzero(stats[:, cv2.CC_STAT_TOP] > 0.85 * foot)
    alpha = np.where(np.isin(areas, runway), 0, alpha).astype(np.uint8)
    picture.putalpha(Image.fromarray(alpha))
    moments = cv2.moments(alpha)
    slope = complex(moments["mu20"] - moments["mu02"], 2 * moments["mu11"])
    if abs(slope) < 0.4 * (moments["mu20"] + moments["mu02"]):
        return [picture]
    level = picture.rotate(float(np.angle(slope, deg=True)) / 2, Image.Resampling.BICUBIC, expand=True)
    return [picture, level]
