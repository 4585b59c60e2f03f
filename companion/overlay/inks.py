"""The reveal's colours. `web/static/reveal.css` gives the named inks their values for the night."""

import colorsys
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
_SPARE = ("teal", "pink", "brown", "grey", "purple", "orange", "blue", "green", "yellow", "red")


@dataclass(frozen=True)
class Tint:
    """How one of the owner's colours is drawn. Its texture tells it apart without the colour."""

    word: str
    colour: str
    texture: int


def _named(word: str) -> str | None:
    plain = word.casefold().replace("-", " ")
    for name in (plain.replace(" ", ""), *reversed(plain.split())):
        if name in _TINTS:
            return _TINTS[name]
        if name in ImageColor.colormap:
            hue, light, strength = colorsys.rgb_to_hls(*(v / 255 for v in ImageColor.getrgb(name)[:3]))
            toned = colorsys.hls_to_rgb(hue, 0.46 + 0.32 * light, min(strength, 0.55))
            return "#" + "".join(f"{round(255 * value):02x}" for value in toned)
    return None


def tints(words: Iterable[str]) -> dict[str, Tint]:
    """A different tint for each word. A word that names no colour takes one that is not in use."""
    named = {word: _named(word) for word in sorted(set(words))}
    spare = [_TINTS[name] for name in _SPARE if _TINTS[name] not in named.values()]
    found: dict[str, Tint] = {}
    for texture, (word, colour) in enumerate(named.items()):
        taken = colour in (tint.colour for tint in found.values())
        found[word] = Tint(word, spare.pop(0) if colour is None or taken else colour, texture)
    return found
