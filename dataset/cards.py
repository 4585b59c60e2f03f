"""The faces and the back of a deck's cards."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from random import Random

from companion.dataset.design import SAMPLE, Design, Tone
from companion.dataset.lettering import letter
from companion.dataset.pen import BLACK, WHITE, Colour, Pen, gradient, mix, rgb
from companion.dataset.sample import OTHER_END, ParkCard, park_cards
from companion.dataset.scenery import poster
from companion.dataset.vehicles import DRAWINGS, Livery
from PIL import Image, ImageDraw, ImageOps

COLOURS = {
    "green": rgb("#2f7a4d"),
    "blue": rgb("#26679f"),
    "red": rgb("#b53a2e"),
    "yellow": rgb("#e3ab2b"),
    "purple": rgb("#71498f"),
}
PAPER, DARK = rgb("#faf1da"), rgb("#20282c")

_ENDS = {  # each transport's own colour, its sky, and its ground or sea
    "motorhome": ("#8a4a24", "#f3bd6e", "#6c7c45"),
    "airplane": ("#27506f", "#5fa8d6", "#d9edf5"),
    "pacific": ("#14636b", "#f0a877", "#1e8b98"),
    "atlantic": ("#233a70", "#8ab8dc", "#2f5c9e"),
}


def face(card: str, width: int, design: Design = SAMPLE) -> Image.Image:
    """A park, or a transport with that end up, as an RGB picture with square corners."""
    size = _size(width, design)
    if card not in OTHER_END:
        park = park_cards()[card]
        return _park(replace(park, colour=dict(design.colours).get(card, park.colour)), size, design)
    image, half = Image.new("RGB", size), (width, size[1] // 2)
    image.paste(transport_end(card, half, design))
    image.paste(transport_end(OTHER_END[card], half, design).rotate(180), (0, half[1]))
    return image


def back(width: int, design: Design = SAMPLE) -> Image.Image:
    image = Image.new("RGB", _size(width, design), PAPER)
    pen, green = Pen.over(image), rgb("#1f4438")
    pen.box(green, (0.05, 0.035, 0.95, 0.965), 0.04)
    pen.disc(rgb("#e9a23b"), 0.5, 0.46, 0.25)
    pen.at(0.5, 0.63, 0.3).outline(PAPER, -1.1, 0, -0.4, 0.9, -0.05, 0.45, 0.3, 1.1, 1.1, 0)
    letter(image, "10 DAYS", pen.pixels((0.15, 0.12, 0.85, 0.22)), design.font, PAPER)
    letter(image, "NATIONAL PARKS", pen.pixels((0.15, 0.7, 0.85, 0.85)), design.font, PAPER, wrap=True)
    return image


def transport_end(card: str, size: tuple[int, int], design: Design = SAMPLE) -> Image.Image:
    """The upright half of a transport card."""
    own, sky, ground = (rgb(code) for code in _ENDS[card])
    boat = card in ("pacific", "atlantic")
    words = "above" if boat and design.ocean and design.words == "none" else design.words
    y = {"above": 0.63, "below": 0.38, "none": 0.5}[words]
    strip = (0.06, 0.3) if words == "above" else (0.72, 0.95)
    image = Image.new("RGB", size, PAPER if design.transport == "badge" else own)
    pen, ink = Pen.over(image), PAPER
    livery = Livery(PAPER, rgb("#d4552f"), rgb("#7fb6c9"), DARK)
    if design.transport == "scene":
        top, bottom = {"above": (0.3, 0.98), "below": (0.05, 0.72), "none": (0.05, 0.98)}[words]
        left, upper, right, lower = map(round, pen.pixels((0.06, top, 0.94, bottom)))
        image.paste(_setting(card, (right - left, lower - upper), sky, ground), (left, upper))
    elif design.transport == "silhouette":
        livery = Livery(PAPER, PAPER, own, PAPER)
    else:
        pen.box(mix(sky, WHITE, 0.45), (0.08, y - 0.31, 0.92, y + 0.31), 0.15)
        livery, ink = Livery(own, mix(own, BLACK, 0.3), PAPER, DARK), own
    DRAWINGS[card][design.drawing](pen.at(0.5, y, 0.43), livery)
    if words != "none":
        word = design.ocean.format(card.title()) if boat else card.title()
        box = pen.pixels((0.09, strip[0], 0.91, strip[1]))
        letter(image, word.upper() if design.capitals else word, box, design.font, ink, tallest=0.55)
    return image


def _setting(card: str, size: tuple[int, int], sky: Colour, ground: Colour) -> Image.Image:
    image = gradient(size, sky, mix(sky, PAPER, 0.45))
    pen = Pen.over(image)
    if card == "airplane":
        for step in range(8):
            pen.disc(ground, step / 7, 1.03, 0.07 + step * 3 % 4 * 0.018)
        return image
    pen.disc(mix(sky, WHITE, 0.7), 0.86, 0.22, 0.07)
    if card == "motorhome":
        pen.outline(ground, 0, 0.5, 0.12, 0.3, 0.4, 0.6, 0.7, 0.4, 1, 0.62, 1, 1, 0, 1)
        pen.box(rgb("#5a5048"), (0, 0.8, 1, 1))
    else:
        pen.box(ground, (0, 0.7, 1, 1))
        for step in range(5):
            pen.stroke(mix(ground, WHITE, 0.6), 0.008, step * 0.21, 0.93, step * 0.21 + 0.12, 0.93)
    return image


def _park(park: ParkCard, size: tuple[int, int], design: Design) -> Image.Image:
    own = COLOURS[park.colour]
    tones: dict[Tone, Colour] = {
        "park": own, "deep": mix(own, BLACK, 0.4), "pale": mix(own, WHITE, 0.3),
        "paper": PAPER, "white": WHITE, "dark": DARK,
    }  # fmt: skip
    image = Image.new("RGB", size, tones[design.ground])
    pen = Pen.over(image)
    left, top, right, bottom = map(round, pen.pixels(design.art))
    if design.keyline:
        line = max(1, size[0] // 90)
        mask = _window((right - left + 2 * line, bottom - top + 2 * line), design)
        image.paste(tones[design.keyline], (left - line, top - line), mask)
    art = _art(park, (right - left, bottom - top), design.photographs)
    image.paste(art, (left, top), _window(art.size, design))
    if design.halo:  # a title printed straight on the art needs the clouds behind it toned down
        shade = gradient(size, mix(BLACK, WHITE, 0.7), BLACK, reach=design.title[3] * 2.2)
        image.paste(tones[design.halo], mask=shade.convert("L"))
    for box, tone in design.panels:
        pen.box(tones[tone], box)

    def legible(tone: Tone, x: float, y: float) -> Colour:
        on_yellow = park.colour == "yellow" and image.getpixel((int(x), int(y))) == own
        return DARK if on_yellow and tone in ("paper", "white") else tones[tone]

    other = Random(park.name).choice([name for name in park_cards() if name != park.name])
    for box, text, tone in design.notes:
        box = pen.pixels(box)
        note = text.format(state=park.state, other=other)
        letter(image, note, box, design.small_font, legible(tone, *box[:2]), align=design.align)

    if not design.tallest:
        return image
    box = pen.pixels(design.title)
    ink, halo = legible(design.ink, *box[:2]), tones[design.halo] if design.halo else None
    if design.turn:  # the card is turned instead of the text
        image = image.rotate(-design.turn, expand=True)
        x0, y0, x1, y1 = design.title
        box = Pen.over(image).pixels(
            (1 - y1, x0, 1 - y0, x1) if design.turn == 90 else (y0, 1 - x1, y1, 1 - x0)
        )
    title = (park.name + design.suffix).upper() if design.capitals else park.name + design.suffix
    letter(
        image,
        title,
        box,
        design.font,
        ink,
        tallest=design.tallest,
        wrap=design.wrap,
        align=design.align,
        halo=halo,
    )
    return image.rotate(design.turn, expand=True)


def _size(width: int, design: Design) -> tuple[int, int]:
    return width, 2 * round(width * design.size[1] / design.size[0] / 2)


def _art(park: ParkCard, size: tuple[int, int], photographs: Path | None) -> Image.Image:
    if photographs is None:
        return poster(park, size)
    path = Random(park.name).choice(sorted(photographs.glob("*.jpg")))
    return ImageOps.fit(small_photo(path), size, Image.Resampling.BILINEAR)


@lru_cache(maxsize=128)
def small_photo(path: Path) -> Image.Image:
    with Image.open(path) as image:
        return ImageOps.contain(image.convert("RGB"), (768, 768), Image.Resampling.BILINEAR)


def _window(size: tuple[int, int], design: Design) -> Image.Image:
    mask = Image.new("L", size)
    draw, box = ImageDraw.Draw(mask), (0, 0, size[0] - 1, size[1] - 1)
    if design.window == "oval":
        draw.ellipse(box, 255)
    elif design.window == "arch":
        draw.rounded_rectangle(box, min(size) * 0.48, 255, corners=(True, True, False, False))
    else:
        draw.rounded_rectangle(box, size[0] * 0.035 if design.window == "rounded" else 0, 255)
    return mask
