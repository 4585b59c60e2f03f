"""The reveal's colours. `web/static/reveal.css` gives the named inks their values for the night."""

import colorsys
import math
from collections.abc import Iterable
from dataclasses import dataclass

from PIL import ImageColor

# fmt: off
INKS = {
    "paper": "#f7efdc", "ink": "#1f332c", "soft": "#6f6a52", "halo": "#fffaee", "aside": "#5c5a45",
    "sea": "#5c9fa6", "shallows": "#d5efe2", "sea-ink": "#eaf6ec",
    "abroad": "#b4bb9b", "land": "#f2e3bd", "visited": "#fff8e2", "coast": "#3f5f58", "scenery": "#8a7648",
    "stop": "#17382e", "on-stop": "#fffaee", "gold": "#f2b843", "on-gold": "#231605", "disc": "#fffaee",
    "foot": "#c4501b", "motorhome": "#37322e", "airplane": "#5a3d94", "boat": "#12457a",
    "paint": "#f7c948", "broken": "#c1231b",
    "shade": "#b08a3c",
}

# Poster inks for the commonest colour words; any other word that CSS knows is toned down to suit them.
_TINTS = {
    "red": "#dd6f5c", "orange": "#f09f4d", "yellow": "#f4d35a", "green": "#82b56d", "blue": "#74a3dc",
    "purple": "#a987c9", "violet": "#a987c9", "pink": "#f0a0b8", "brown": "#b0835c", "teal": "#4fb8a0",
    "grey": "#a9aca8", "gray": "#a9aca8", "black": "#6c6c70", "white": "#ffffff",
}
# fmt: on
_SPARE = ("purple", "teal", "pink", "brown", "orange", "blue", "green", "yellow", "red")


@dataclass(frozen=True)
class Tint:
    """How one of the owner's colours is drawn. Its texture tells it apart without the colour."""

    word: str
    colour: str
    texture: int

    @property
    def pale(self) -> str:
        """For the territories that the route does not visit."""
        pairs = zip(_rgb(self.colour), _rgb(INKS["halo"]), strict=True)
        return _hex(0.62 * own + 0.38 * paper for own, paper in pairs)


def _rgb(colour: str) -> list[float]:
    return [value / 255 for value in ImageColor.getrgb(colour)[:3]]


def _hex(rgb: Iterable[float]) -> str:
    return "#" + "".join(f"{round(255 * value):02x}" for value in rgb)


def _named(word: str) -> str | None:
    plain = word.casefold().replace("-", " ")
    for name in (plain.replace(" ", ""), *reversed(plain.split())):
        if name in _TINTS:
            return _TINTS[name]
        if name in ImageColor.colormap:
            hue, light, strength = colorsys.rgb_to_hls(*_rgb(name))
            toned = colorsys.hls_to_rgb(hue, 0.46 + 0.32 * light, min(strength, 0.55))
            return _hex(toned)
    return None


def _least_like(colours: list[str]) -> str:
    def likeness(spare: str) -> float:
        return -min((math.dist(_rgb(spare), _rgb(colour)) for colour in colours), default=0)

    return min((_TINTS[name] for name in _SPARE), key=likeness)


def tints(words: Iterable[str]) -> dict[str, Tint]:
    """A different tint for each word. A word that names no colour takes one that is not in use."""
    named = {word: _named(word) for word in sorted(set(words), key=lambda w: (w not in _TINTS, w))}
    found: dict[str, Tint] = {}
    for texture, (word, colour) in enumerate(named.items()):
        given = [tint.colour for tint in found.values()]
        if colour is None or colour in given:
            colour = _least_like([*given, *filter(None, named.values())])
        found[word] = Tint(word, colour, texture)
    return found
