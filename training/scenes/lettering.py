"""Lines of print as masks, set glyph by glyph: many times quicker than FreeType, and with any tracking."""

import string
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.arrays import Pixels

CAP = 20  # a capital's height in every mask, in pixels
ROWS, BASELINE = 44, 31
SMALL_CAPITAL = 0.78
LITTLE_WORDS = ("a", "of", "to", "in", "or", "the", "the", "and", "for", "you", "St.", "&")
ACCENTED = {"a": "àáâãäå", "e": "éèêë", "i": "íïî", "o": "óöôõ", "u": "úüù", "n": "ñ", "c": "ç"}
LETTERS = string.ascii_lowercase + "aeiounrstl" * 2


class Typeface:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._glyphs: dict[tuple[str, bool], tuple[Pixels, int, float]] = {}

    @cached_property
    def _fonts(self) -> list[ImageFont.FreeTypeFont]:
        font = ImageFont.truetype(self._path, 100, layout_engine=ImageFont.Layout.BASIC)
        size = 100 * CAP / np.median([-font.getbbox(letter, anchor="ls")[1] for letter in "EHNTZ"])
        return [font.font_variant(size=size * share) for share in (1, SMALL_CAPITAL)]

    def glyph(self, character: str, small: bool) -> tuple[Pixels, int, float]:
        """Its mask, the mask's offset from the pen, and the pen's advance."""
        if (character, small) not in self._glyphs:
            font = self._fonts[small]
            left, _, right, _ = (int(edge) for edge in font.getbbox(character, anchor="ls"))
            mask = Image.new("L", (max(1, right - left), ROWS))
            ImageDraw.Draw(mask).text((-left, BASELINE), character, font=font, fill=255, anchor="ls")
            self._glyphs[character, small] = np.asarray(mask), left, font.getlength(character)
        return self._glyphs[character, small]


@dataclass(frozen=True)
class Style:
    typeface: Typeface
    case: str = "as typed"
    """Or "upper", or "small capitals"."""
    tracking: float = 0.0
    """Pixels added after each letter."""

    @classmethod
    def drawn(cls, rng: Random, typefaces: list[Typeface], *, title: bool = True) -> "Style":
        case = rng.choices(["as typed", "upper", "small capitals"], [48, 42, 10] if title else [88, 10, 2])
        tracking = rng.choice([0, 0, 0, rng.uniform(-1, 1.5), rng.uniform(0, 5 if title else 1)])
        return cls(rng.choice(typefaces), case[0], tracking)

    def set(self, text: str) -> Pixels:
        """A mask of `ROWS` rows that is as wide as the ink."""
        pen, placed = 0.0, []
        for character in text:
            small = self.case == "small capitals" and character.islower()
            shown = character if self.case == "as typed" else character.upper()
            mask, offset, advance = self.typeface.glyph(shown, small)
            placed.append((mask, round(pen) + offset))
            pen += advance + self.tracking
        first = min(left for _, left in placed)
        line = np.zeros((ROWS, max(left + mask.shape[1] for mask, left in placed) - first), np.uint8)
        for mask, left in placed:
            spot = line[:, left - first : left - first + mask.shape[1]]
            np.maximum(spot, mask, out=spot)
        return line


class Words:
    """Phrases of a dictionary's words and of invented ones, so that no model can lean on its spelling."""

    def __init__(self, dictionary: Iterable[str] = ()) -> None:
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in dictionary:
            if word.isascii() and word.isalpha() and not word.endswith(("ed", "ly", "ings")):
                self._by_length[len(word)].append(word.lower())

    def word(self, rng: Random, letters: int) -> str:
        if 1 < letters <= 3 and rng.random() < 0.4:
            return rng.choice([each for each in LITTLE_WORDS if len(each) == letters])
        if letters not in self._by_length or rng.random() < 0.18:
            return "".join(rng.choices(rng.choice([LETTERS, LETTERS, string.ascii_lowercase]), k=letters))
        word, at = rng.choice(self._by_length[letters]), rng.randrange(letters)
        if rng.random() < 0.12:
            return word[:at] + rng.choice(ACCENTED.get(word[at], LETTERS) + LETTERS[:9]) + word[at + 1 :]
        return word

    def phrase(self, rng: Random, length: int) -> str:
        """About `length` characters, in lower case."""
        words = []
        while length > 0:
            letters = rng.choice([2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 12])
            words.append(self.word(rng, length if length - letters < 3 else letters))
            length -= len(words[-1]) + 1
        return " ".join(words)

    def title(self, rng: Random, length: int | None = None) -> str:
        title = string.capwords(self.phrase(rng, length or round(rng.triangular(3, 26, 8))))
        if rng.random() < 0.1:
            title = title.replace(" ", rng.choice(["-", ", ", "'s ", ". ", ": ", "‘", " - "]), 1)
        return title + "!" * (rng.random() < 0.02)

    def sentence(self, rng: Random, length: int) -> str:
        number = rng.choice(["", "", " 1 ", " 2 ", f" +{rng.randint(1, 50)} ", ", ", ". ", ": "]) or " "
        text = self.phrase(rng, length).replace(" ", number, 1) + rng.choice(["", "", ".", ","])
        return text.capitalize() if rng.random() < 0.5 else text
