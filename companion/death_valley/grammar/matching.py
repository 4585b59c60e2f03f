"""Phrases that match text with no spaces in it, since OCR loses and invents them.

A phrase gives every way in which it matches, each with the features that it sets. Parts of a sequence that
set one feature to different values do not match, so a sentence cannot say two things and be taken for one.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from rapidfuzz.distance import Levenshtein

Features = dict[str, Any]
Phrase = Callable[[str, int], Iterator[tuple[Features, int]]]

# Long words with no neighbour of another meaning, so that one wrong letter can be forgiven.
_FORGIVING = ("journey", "scrapbook", "adjacent", "opponent", "different", "rightmost", "leftmost", "discard")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def squeeze(text: str) -> str:
    """Lower case without spaces. Of the punctuation, signs and full stops stay, and any that is unknown."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = re.sub("[−–—‐‑‒]", "-", text).replace("&", " and ").replace("。", ".")
    text = re.sub(r"(?<=\d)[\s,.]+(?=\d)", "#", text)  # two numbers must not run together as one
    text = re.sub(r"(?<=[a-z])-(?=\s*[a-z\[])|(?<=\d)-(?=\s*\[?s)|(?<=\])-(?=[a-z])", "", text)
    text = re.sub(r"[a-z]{6,}", lambda word: _respelled(word[0]), text)
    text = re.sub(r"[\s\[\](),:'’‘`\"]", "", re.sub("[i|]", "l", text))
    return re.sub(r"[.;!]+", ".", text).lstrip(".")


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression written in plain words, made to match squeezed text and its look-alike letters."""
    source = re.sub("[il]", "[l1]", source).replace("o", "[o0]").replace("rn", "(rn|m)")
    return re.compile(source.replace(" ", ""))


def say(source: str, **features: Any) -> Phrase:
    """Words, as a regular expression of letters, groups, `|` and `?`."""
    expression = pattern(source)

    def match(text: str, start: int) -> Iterator[tuple[Features, int]]:
        if expression.match(text, start):
            ends = range(start, min(len(text), start + len(source)) + 1)
            yield from ((features, end) for end in ends if expression.fullmatch(text, start, end))

    return match


def seq(*parts: Phrase | str, **features: Any) -> Phrase:
    phrases = [_phrase(part) for part in parts]

    def match(text: str, start: int) -> Iterator[tuple[Features, int]]:
        ways = [(features, start)]
        for phrase in phrases:
            ways = [
                (before | found, end)
                for before, middle in ways
                for found, end in phrase(text, middle)
                if all(before.get(name, value) == value for name, value in found.items())
            ]
        yield from ways

    return match


def either(*parts: Phrase | str) -> Phrase:
    phrases = [_phrase(part) for part in parts]

    @lru_cache(maxsize=64)  # many phrases share a part, and each asks for it at the same place
    def ways(text: str, start: int) -> list[tuple[Features, int]]:
        return [way for phrase in phrases for way in phrase(text, start)]

    return lambda text, start: iter(ways(text, start))


def maybe(*parts: Phrase | str) -> Phrase:
    return either(seq(*parts), seq())


def build(phrase: Phrase, make: Callable[[Features], Features | None]) -> Phrase:
    """The phrase with its features replaced by what `make` gives for them; None rejects the match."""

    def match(text: str, start: int) -> Iterator[tuple[Features, int]]:
        for found, end in phrase(text, start):
            if (made := make(found)) is not None:
                yield made, end

    return match


def noting_it(phrase: Phrase, name: str) -> Phrase:
    """The phrase, with the feature `name` for whether its letters may hold an "it" or an "its"."""

    def match(text: str, start: int) -> Iterator[tuple[Features, int]]:
        for found, end in phrase(text, start):
            yield found | {name: bool(pattern("it").search(text, start, end))}, end

    return match


def number(name: str) -> Phrase:
    """A number in digits or words, as the feature `name`."""
    words = either(*(say(word, **{name: value}) for value, word in enumerate(_NUMBERS)))
    digits = re.compile(r"[1-9]\d?|0")

    def match(text: str, start: int) -> Iterator[tuple[Features, int]]:
        if found := digits.match(text, start):
            yield {name: int(found[0])}, found.end()
        yield from words(text, start)

    return match


def _phrase(part: Phrase | str) -> Phrase:
    return say(part) if isinstance(part, str) else part


def _respelled(word: str) -> str:
    # Only a changed or missing letter: an added one may be a plural, or the next word without its space.
    near = (
        known for known in _FORGIVING if len(word) <= len(known) and Levenshtein.distance(word, known) == 1
    )
    return next(near, word)
