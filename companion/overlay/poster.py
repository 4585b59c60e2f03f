"""Sets the scene in a poster: the verdict above it, and the days below as a row of cards."""

from xml.etree.ElementTree import Element

from companion.overlay import glyphs, lettering
from companion.overlay.base_map import texture_id
from companion.overlay.inks import Tint
from companion.overlay.itinerary import travel
from companion.overlay.lettering import EXTRABOLD
from companion.overlay.markup import circle, group, moved, path, rect, text
from companion.overlay.picture import Picture
from companion.overlay.plane import Polyline, Rect
from companion.overlay.scene import HEADLINES, document, scene
from companion.ten_days import DAYS, PARKS, Board, Day, Outcome, Verdict, title

MARKS = 0.74  # a poster is looked at larger than a phone shows it
BORDER, HEAD, MAT = 40, 200, 4000
CARD, CARD_GAP = Rect(0, 0, 92.8, 132), 8
NOTE_SIZE, NOTE_STEP, MOST_NOTES = 20, 27, 6

# The sky from the top down, the sun, and the far ridge: a sunrise, a dusk and a haze.
SKIES = {
    Outcome.COMPLETE: ("#fbe7b0", "#f9d88f", "#f5bf6e", "#fff8e2", "#c9764f"),
    Outcome.BROKEN: ("#f3d9c4", "#efc3a8", "#e5a48c", "#fbeedd", "#a4605a"),
    Outcome.UNCONFIRMED: ("#e6ecd9", "#d6e3d0", "#bfd6c6", "#fbf8e6", "#7d9f95"),
}
FAR_RIDGE = (
    "M0 200V128L38 92 62 116 92 100 150 160 215 148 290 176 380 162 470 184 560 168 660 180 760 152 "
    "820 164 890 108 915 126 955 80 1000 122V200Z"
)
SNOW = "M38 92 22 107 33 105 39 113 45 104 52 106ZM955 80 937 101 949 97 956 107 963 96 975 99Z"
NEAR_RIDGE = "M0 200V166Q90 160 190 182T480 190 790 184 1000 160V200Z"
PINE = "M0-46 9-26H5L14-8H8L17 10H-17L-8-8H-14L-5-26H-9Z"
PINES = ((22, 168, 1.0), (54, 172, 0.75), (84, 174, 0.5), (905, 174, 0.5), (938, 170, 0.75), (974, 164, 1.0))


def head(headline: str, game: str, outcome: Outcome, width: float) -> Element:
    high, middle, low, sun, ridge = SKIES[outcome]
    headline = headline.upper()
    size = min(70, 700 / lettering.width(headline, 1, EXTRABOLD))
    return group(
        *(rect(Rect(0, top, width, HEAD), fill=ink) for top, ink in ((0, high), (74, middle), (134, low))),
        path(FAR_RIDGE, fill=ridge),
        path(SNOW, fill=sun),
        path(NEAR_RIDGE, fill="stop"),
        *(moved(complex(x, y), path(PINE, fill="stop"), scale=scale) for x, y, scale in PINES),
        text(game, width / 2 + 36j, 19, fill="stop", letter_spacing=6),
        text(headline, width / 2 + 95j, size, fill=sun, font_weight=EXTRABOLD),
        text(headline, width / 2 + 92j, size, fill="stop", font_weight=EXTRABOLD),
    )


def _picture(day: Day, tint: Tint | None) -> list[Element]:
    window, centre = Rect(5, 27, CARD.width - 5, 84), CARD.width / 2 + 56j
    if day.card is None:
        return [moved(centre, glyphs.query())]
    if day.card not in PARKS:
        by = travel(day.card)
        return [moved(centre, glyphs.vehicle(by, by.value), scale=1.6)]
    # Each park gets a skyline of its own, from its place on earth.
    park = PARKS[day.card]
    peak, side = 24 + park.longitude * 7 % 26, park.latitude * 13 % 10
    ridge = (5 + (68 + side / 2) * 1j, peak + (42 + side) * 1j, peak + 17 + 66j, peak + 27 + 58j)
    skyline = Polyline((5 + 84j, *ridge, window.right + 76j, window.right + 84j))
    return [
        rect(window, fill=tint.colour if tint else "land"),
        *([rect(window, fill=texture_id(tint))] if tint else []),
        circle(complex(72 if peak < 40 else 17, 41), 6.5, fill="disc"),
        path(skyline, fill="stop", opacity=0.85),
    ]


def _card(number: int, day: Day, tint: Tint | None, faulty: bool) -> Element:
    name = title(day.card) + "?" * (not day.sure) if day.card else "Which card?"
    room = CARD.width - 8
    lines = (name,) if lettering.width(name, 15) <= room else lettering.halved(name)
    size = min(15, room / max(lettering.width(line, 1) for line in lines))
    top = CARD.width / 2 + 1j * (107 - size * 0.55 * (len(lines) - 1))
    edge, dashes = "broken" if faulty else "stop", None if day.sure else "6 6"
    return group(
        rect(
            CARD, rx=8, fill="disc", stroke=edge, stroke_width=3 if faulty else 1.6, stroke_dasharray=dashes
        ),
        text(f"DAY {number}", CARD.width / 2 + 14.5j, 14, fill=edge, font_weight=EXTRABOLD, letter_spacing=1),
        *_picture(day, tint),
        *(text(line, top + 1.1j * size * i, size, fill="ink") for i, line in enumerate(lines)),
        *([moved(CARD.width - 8 + 4j, glyphs.cross(), scale=0.5)] if faulty else []),
    )


def _notes(verdict: Verdict, width: float) -> list[str]:
    """Why the journey is not complete."""
    notes = [problem.reason for problem in verdict.problems] or [asked.text for asked in verdict.questions]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES - 1 :] = [f"And {len(notes) - MOST_NOTES + 1} more."]
    return [line for note in notes for line in lettering.wrapped(note, NOTE_SIZE, width)]


def poster(verdict: Verdict, board: Board, *, sample: bool, picture: Picture | None = None) -> Element:
    drawn = scene(verdict, board, sample=sample, scale=MARKS, picture=picture)
    width = drawn.frame.width
    faulty = {day for problem in verdict.problems for day in problem.days}
    game = "10 DAYS IN THE NATIONAL PARKS" + " · SAMPLE" * sample
    parts = [
        moved(1j * HEAD, drawn.map),
        # A mat hides the rest of the map. Clipping would have the renderer paint all of it first.
        rect(
            Rect(0, HEAD, width, HEAD + drawn.frame.height).grown(MAT / 2),
            fill="none",
            stroke="paper",
            stroke_width=MAT,
            stroke_linejoin="miter",
        ),
        head(HEADLINES[verdict.outcome], game, verdict.outcome, width),
        moved(1j * HEAD, drawn.key),
        rect(Rect(0, 0, width, HEAD + drawn.frame.height), fill="none", stroke="stop", stroke_width=5),
    ]
    y = HEAD + drawn.height + 4
    for first in range(0, len(verdict.days), DAYS):
        for column, day in enumerate(verdict.days[first : first + DAYS]):
            number = first + column + 1
            card = _card(number, day, drawn.colours.get(day.card or ""), number in faulty)
            parts.append(moved(complex(column * (CARD.width + CARD_GAP), y), card))
        y += CARD.height + CARD_GAP
    for line in _notes(verdict, width - 40):
        y += NOTE_STEP
        ink = "broken" if verdict.outcome is Outcome.BROKEN else "ink"
        parts.append(text(line, complex(width / 2, y - 6), NOTE_SIZE, fill=ink))
    shapes = (
        "The board is a photo of the owner’s own." if picture else "The territories’ shapes are estimated."
    )
    credit = f"An unofficial companion’s drawing. {shapes}"
    parts.append(text(credit, complex(width / 2, y + 24), 13, fill="soft"))
    size = Rect(0, 0, width + 2 * BORDER, y + 14 + 2 * BORDER)
    return document(size, moved(complex(BORDER, BORDER), *parts))
