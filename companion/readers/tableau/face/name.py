"""The name in a card's band, which may be one that nobody has told us of."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from companion.readers.tableau.face.lines import read_line, readings
from companion.readers.tableau.face.spellings import likeliest, pooled, spellings
from companion.readers.tableau.face.strips import Strips
from companion.vision.arrays import Pixels
from companion.vision.text.lexicon import Lexicon, letters_of
from companion.vision.text.ocr import Ocr
from companion.vision.text.page import SQUEEZE
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import Recogniser

# Both recognisers must find a name's letters likely, and one must find a new name's clear.
LIKELY, CLEAR = 0.6, 0.9
_CLEAR_SPACES = 0.75  # the chance of its spaces and apostrophes
_UNHEARD = 0.002  # the chance that a recogniser did not think of the right spelling at all
_SAME_NAME = 90  # rapidfuzz's ratio
_NATS_PER_LETTER = 0.7  # how much worse than the freest reading a known name may fit, and still be offered
_WORTH_SHOWING = 0.2  # the chance under which a spelling is nonsense
_SMALL_WORDS = frozenset(["of", "the", "and", "in", "at", "on", "to"])
_SAME = str.maketrans("−–—‐’‘`′", "----''''")


def read_name(
    recogniser: Recogniser, ocr: Ocr, pixels: Pixels, strips: Strips, known: Sequence[str]
) -> tuple[str | None, bool]:
    """The name, and whether it is sure. Nothing else bears out a new one, so RapidOCR reads it too."""
    prints = readings(recogniser, pixels, strips.name)
    second = ocr.recognise(pixels, strips.name[0], SQUEEZE)
    own, other = _texts(prints), _texts([second])
    opinions = [
        pooled([(letters_of(text), chance) for text, chance in each.items()]) for each in (own, other)
    ]
    letters = max(
        [*opinions[0], *opinions[1]],
        key=lambda each: math.prod(chances.get(each, 0) + _UNHEARD for chances in opinions),
    )
    weaker, stronger = sorted(chances.get(letters, 0) for chances in opinions)
    nearest = max(known, key=lambda name: fuzz.ratio(letters_of(name), letters), default="")
    if nearest and letters_of(nearest) == letters:
        return nearest, weaker >= LIKELY
    if known and weaker < LIKELY and stronger < CLEAR:
        hazy = [
            *prints,
            second,
            read_line(recogniser, pixels, strips.band, 0.8),
            ocr.recognise(pixels, strips.band, 0.8),
        ]
        if guess := _known_name(hazy, known):
            return guess, False
    if len(letters) < 3 or stronger < _WORTH_SHOWING:
        return None, False
    # RapidOCR often loses a space and seldom adds one, so its single word says little.
    said = [*own.items(), *((text, chance * (1 if " " in text else 0.1)) for text, chance in other.items())]
    name, chance = likeliest(
        [(title_case(text), share) for text, share in said if letters_of(text) == letters]
    )
    sure = weaker >= LIKELY and stronger >= CLEAR and chance >= _CLEAR_SPACES
    # One letter away from a known name is as likely a misreading as a new card.
    return name, sure and fuzz.ratio(letters_of(nearest), letters) < _SAME_NAME


def title_case(capitals: str) -> str:
    """DEVIL'S GOLF COURSE as Devil's Golf Course."""
    # An S on its own has lost its apostrophe.
    text = re.sub(r"(?<=\w)( ?' ?| )s(?= |$)", "'s", capitals.lower().strip(" .,:'-"))
    words = re.sub(r"(?<=\w\w's)(?=\w)", " ", text).split()  # a possessive ends its word
    return " ".join(
        word if at and word in _SMALL_WORDS else "-".join(piece.capitalize() for piece in word.split("-"))
        for at, word in enumerate(words)
    )


def _texts(prints: list[Print]) -> dict[str, float]:
    """Without case, and without the icons and stray marks that no name has."""
    plain = [
        replace(
            seen,
            characters=[
                re.sub(r"\[.+\]|[^\w .,'&-]|_", "", each.translate(_SAME).lower()) for each in seen.characters
            ],
        )
        for seen in prints
    ]
    return pooled([pair for seen in plain for pair in spellings(seen).items()])


def _known_name(prints: list[Print], known: Sequence[str]) -> str | None:
    """The known name that hazy print could well be, if there is one."""
    lexicon = Lexicon(known)
    matches = [match for each in prints if (match := lexicon.match([each]))]
    spare = [
        (match.name, _NATS_PER_LETTER * len(match.spelling) + match.haze - match.cost) for match in matches
    ]
    fits = [(name, nats) for name, nats in spare if nats > 0]
    return likeliest(fits)[0] if fits else None
