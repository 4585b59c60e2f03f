"""The sentence in a card's panel, with its icons as tokens."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from companion.death_valley import Ability, parse_ability
from companion.readers.tableau.face.lines import readings
from companion.readers.tableau.face.spellings import BEAM, pooled, spellings
from companion.readers.tableau.face.strips import Strips
from companion.readers.tableau.face.vocabulary import VOCABULARY
from companion.vision.arrays import Pixels, Quad
from companion.vision.geometry import sides
from companion.vision.text.recogniser import Recogniser

SURE = 0.97  # the chance of a sentence's meaning; of 3,150 in unseen typefaces, no wrong one passed 0.93
_STRANGE_WORD = 0.01  # how much less likely a word is taken to be, if the vocabulary lacks it
_WORTH_PARSING, _MOST_PARSED = 0.003, 5
_WORTH_SHOWING = 0.2  # the chance of a text that is not understood
_SMALL_TYPE = 20  # pixels of a strip's height, under which a close-up is the cure for an unsure reading
_BEGINNINGS = frozenset(word[:end] for word in VOCABULARY for end in range(len(word) + 1))
_LAST_WORD = re.compile(r"(?<![a-z'])[a-z]*$")
_CAPITALISED = re.compile(r"(^|^\[ongoing\] |\. )[a-z]|\b(journey|scrapbook|desert|rest|travel)")


@dataclass(frozen=True)
class Sentence:
    text: str | None
    sure: bool
    too_small: bool


def read_ability(recogniser: Recogniser, pixels: Pixels, strips: Strips, ongoing: float) -> Sentence:
    """`ongoing` is the chance that the card has the triangle."""
    texts = {"[ongoing]": ongoing, "": 1 - ongoing}
    for framings in strips.ability:
        pairs = product(list(texts.items())[:BEAM], _line(recogniser, pixels, framings).items())
        texts = pooled([(f"{start} {line}".strip(), one * other) for (start, one), (line, other) in pairs])
    best, chance, text = _meant(texts)
    text = _as_printed(text)
    shown = best is not None or (chance >= _WORTH_SHOWING and _is_wordy(text))
    height = sides(strips.ability[0][0] if strips.ability else strips.name[0])[1]
    sure = shown and chance >= SURE
    return Sentence(text if shown else None, sure, height < _SMALL_TYPE and not sure)


def _meant(texts: dict[str, float]) -> tuple[Ability | None, float, str]:
    """The likeliest meaning, its chance and its text. One that makes sense is preferred, but is no surer."""
    alike: dict[str, list[str]] = {}
    for text in texts:
        alike.setdefault(re.sub("[ .,]", "", text), []).append(text)
    shares = pooled([(group[0], texts[text]) for group in alike.values() for text in group])
    meanings: dict[Ability, tuple[float, str]] = {}
    for text, share in list(shares.items())[:_MOST_PARSED]:
        if share >= _WORTH_PARSING and (meaning := parse_ability(text)):
            chance, first = meanings.get(meaning, (0, text))
            meanings[meaning] = chance + share, first
            if chance + share >= SURE:  # parsing is slow
                break
    if not meanings:
        text = next(iter(shares))
        return None, shares[text], text
    best = max(meanings, key=lambda meaning: meanings[meaning])
    return best, *meanings[best]


def _line(recogniser: Recogniser, pixels: Pixels, framings: list[Quad]) -> dict[str, float]:
    prints = readings(recogniser, pixels, framings)
    return pooled([pair for seen in prints for pair in spellings(seen, _familiarity).items()])


@lru_cache(maxsize=4096)  # framings, and the steps of one letter, ask the same again
def _familiarity(text: str, character: str) -> float:
    """A word pays once: at the letter with which it leaves the vocabulary, or for ending too soon."""
    if character.startswith("[") and text.rstrip().endswith((character, ".")):
        return _STRANGE_WORD  # twin peaks may pass for two mountains, and the note's corner for an icon
    word = _LAST_WORD.search(text[-16:])
    if word is None or word[0] not in _BEGINNINGS:
        return 1
    familiar = (
        word[0] + character in _BEGINNINGS if character.isalpha() else not word[0] or word[0] in VOCABULARY
    )
    return 1 if familiar else _STRANGE_WORD


def _is_wordy(text: str) -> bool:
    """Whether a reading is enough like an ability to be worth showing."""
    words = re.findall(r"[a-z]+", re.sub(r"\[\w+\]", " ", text.lower()))
    return sum(word in VOCABULARY and len(word) > 1 for word in words) > max(1, len(words) / 2)


def _as_printed(text: str) -> str:
    """The model reads no case, and may lose the space beside an icon."""
    text = re.sub(r"(?<=[\w\]])(?=\[)|(?<=\])(?=\w)", " ", re.sub(r" (?=[.,:])|(?<=[-+]) (?=\d)", "", text))
    return _CAPITALISED.sub(
        lambda found: found[0].title() if found[2] else found[0][:-1] + found[0][-1].upper(), text
    )
