"""Scoring print against a deck's names, by the recogniser's own likelihoods."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz, process

from companion.names import unaccented
from companion.vision.arrays import Floats
from companion.vision.text.prints import Print
from companion.vision.text.recogniser import ALPHABET

Letters = tuple[str, ...]
SHORTLIST = 6
LEAST_PIECE, PIECE_LIKENESS = 7, 82  # letters, and rapidfuzz's partial ratio
# rapidfuzz's ratio between a reading and a name, below which it is not scored: for a smear, and for words.
LEAST_LIKENESS = (45, 65)
NATS_PER_LETTER = (
    2.6  # what a matching letter is worth: about the logarithm of the letters it could have been
)
MOSTLY_LATIN = 0.8  # of the spellings; the second opinion can read the few others
EMPTY_STEP = 0.9995  # the chance of "no letter" from which a run of such steps counts as one
LEAST_PROBABILITY = 1e-5  # of a letter that the recogniser did not think possible
# Marks that may be letters, and letters that small print confuses.
LOOKALIKES = {"0": "o", "1": "li", "5": "s", "|": "li", "!": "li"}
LOOKALIKE_LETTERS = sorted(set("".join(LOOKALIKES.values())))
CONFUSED = {"c": "e", "e": "c", "r": "t", "t": "ri", "i": "lt", "l": "i"}
# A long name has no neighbour one such letter away but by freak, so there one confusion is nearly free.
LONG_NAME, LONG_NAME_SHARE, SHORT_NAME_SHARE = 8, 0.6, 0.005
# How much of its probability a character lends to a lookalike, or to itself with another accent.
LOOKALIKE_SHARE, ACCENT_SHARE = 0.1, 0.3
TELLING_ACCENT_SHARE = 0.002  # where only an accent tells two of the deck's names apart


@dataclass(frozen=True)
class Match:
    """Costs and margins are in nats: natural logarithms of likelihood ratios."""

    name: str | None
    """None when the print is one of the deck's fillers."""
    spelling: str
    cost: float
    """How much less likely the spelling is than the freest reading, which stands for "none of these"."""
    margin: float
    """How much likelier it is than any other name."""
    haze: float
    """How unlikely the freest reading itself is: near 0 for crisp print."""
    rivals: tuple[str, ...]
    closed: bool = False
    among: int = 1
    """How many names the deck has."""
    telling: "Match | None" = None
    """The name's own letters alone, where the spelling goes on in words that any card may bear."""

    @property
    def evidence(self) -> float:
        """Positive when the print is better explained by this name than by chance."""
        return NATS_PER_LETTER * (len(self.spelling) - 1) - self.cost - self.haze


class Lexicon:
    """A deck's names, the other `spellings` they may be printed in, and `fillers` that name no card.

    `double_ended` names share a card with another, so they show neither its way up nor the deck's layout.
    In a `closed` deck, every card is known to be among the names.
    """

    def __init__(
        self,
        names: Iterable[str],
        spellings: Mapping[str, str] | None = None,
        fillers: Iterable[str] = (),
        double_ended: Iterable[str] = (),
        closed: bool = False,
    ) -> None:
        self.double_ended, self.closed = frozenset(double_ended), closed
        self.names = list(dict.fromkeys(names))
        meanings: dict[str, str | None] = {**dict.fromkeys(fillers), **(spellings or {})}
        meanings.update({name: name for name in self.names})
        self._entries = [(letters_of(text), name) for text, name in meanings.items() if letters_of(text)]
        self._plain = [_unaccented(spelling) for spelling, _ in self._entries]
        self._digits = any(character.isdigit() for spelling in self._plain for character in spelling)
        self._wholes = {name: _unaccented(letters_of(name)) for name in self.names}
        self._own = Counter(self._wholes.values())
        self.latin = sum(spelling.isascii() for spelling in self._plain) >= MOSTLY_LATIN * len(self._plain)
        self.shortest = min(map(len, self._plain), default=0)
        self.longest = max(map(len, self._plain), default=0)

    def likeness(self, prints: Sequence[Print]) -> float:
        """From 0 to 100, of the likeliest reading to the nearest spelling. Far quicker than `match`."""
        return next((likeness for _, likeness, _ in self._shortlist(prints)), 0)

    def match(self, prints: Sequence[Print]) -> Match | None:
        """The best fit for one or more lines read one after another, or None if nothing comes near."""
        shortlist = self._shortlist(prints)
        if not shortlist or shortlist[0][1] < LEAST_LIKENESS[all(each.legible for each in prints)]:
            return None
        letters, steps = self._steps(prints)
        entries = [self._entries[index] for _, _, index in shortlist]
        shares = [TELLING_ACCENT_SHARE if self._own[plain] > 1 else ACCENT_SHARE for plain, _, _ in shortlist]
        if any(each.characters == ALPHABET for each in prints):  # the small recogniser sees no accents
            shares = [1.0] * len(shares)
        spellings = [_freest(letters, steps), *(spelling for spelling, _ in entries)]
        likelihoods = _likelihoods(spellings, letters, steps, [0, *shares])
        free, fits = min(0.0, likelihoods[0]), likelihoods[1:]
        order = np.argsort(-fits)
        spelling, name = entries[order[0]]
        rivals = [(entries[index][1], fits[index]) for index in order if entries[index][1] != name]
        match = Match(
            name,
            spelling,
            cost=max(0.0, float(free - fits[order[0]])),
            margin=float(fits[order[0]] - rivals[0][1]) if rivals else np.inf,
            haze=-float(free),
            rivals=tuple(dict.fromkeys(rival for rival, _ in rivals if rival)),
            closed=self.closed,
            among=max(1, len(self.names)),
        )
        own = letters_of(name or spelling)
        if spelling == own or not spelling.startswith(own) or name in self.double_ended:
            return match
        # "Teton National Park" is mostly "Zion National Park", so any other start with that ending is tried.
        ending, freest = spelling.removeprefix(own), spellings[0]
        starts = (freest[: max(0, len(freest) - len(ending) + more)] for more in range(-2, 3))
        best = _likelihoods([[*start, *ending] for start in starts], letters, steps, [1] * 5).max()
        cost, haze = max(0.0, float(best - fits[order[0]])), match.haze * len(own) / len(spelling)
        return replace(match, telling=replace(match, spelling=own, cost=cost, haze=haze))

    def containing(self, spelling: str) -> list[str]:
        """The names of which `spelling` is only a part, as Glacier is of Glacier Bay."""
        part = _unaccented(spelling)
        return [name for name, whole in self._wholes.items() if part != whole and part in whole]

    @staticmethod
    def begins(name: str, spelling: str) -> bool:
        return _unaccented(letters_of(name)).startswith(_unaccented(spelling))

    @staticmethod
    def ends(name: str, spelling: str) -> bool:
        return _unaccented(letters_of(name)).endswith(_unaccented(spelling))

    def holds(self, text: str) -> bool:
        """Whether `text` could be a piece of some spelling."""
        piece = _unaccented(letters_of(text))
        wholes = [whole for whole in self._plain if len(whole) >= len(piece) >= 2]
        return process.extractOne(piece, wholes, scorer=fuzz.partial_ratio, score_cutoff=80) is not None

    def completed(self, text: str) -> list[str]:
        """The names of which `text` could be half or more, the likeliest first."""
        piece = _unaccented(letters_of(text))
        wholes = {
            name: whole for name, whole in self._wholes.items() if len(piece) < len(whole) <= 2 * len(piece)
        }
        found = process.extract(piece, wholes, scorer=fuzz.partial_ratio, score_cutoff=PIECE_LIKENESS)
        return [name for _, _, name in found if len(piece) >= LEAST_PIECE]

    def _shortlist(self, prints: Sequence[Print]) -> list[tuple[str, float, int]]:
        seen = "".join(_plainly(each.text, self._digits) for each in prints)
        return process.extract(seen, self._plain, scorer=fuzz.ratio, limit=SHORTLIST, score_cutoff=30)

    def _steps(self, prints: Sequence[Print]) -> tuple[Letters, Floats]:
        """The lines' steps end to end, over case-folded characters. Column 0 is "no letter"."""
        alphabets = tuple(tuple(each.characters) for each in prints)
        letters, foldings = _foldings(alphabets, self._digits)
        parts = []
        for each, folding in zip(prints, foldings, strict=True):
            parts += [each.probabilities @ folding, np.eye(1, len(letters))]
        steps = np.concatenate(parts)
        empty = steps[:, 0] > EMPTY_STEP
        return letters, steps[~(empty & np.roll(empty, 1))] if not empty.all() else steps[:1]


@lru_cache(maxsize=50_000)
def letters_of(text: str) -> str:
    """Letters and digits only, in lower case. An ʻokina is a letter to Unicode, but prints as a mark."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in folded if each.isalnum() and unicodedata.category(each) != "Lm")


_unaccented = lru_cache(maxsize=50_000)(unaccented)


def _letter(character: str, digits: bool) -> str:
    # Costs and counts are printed beside many titles, so digits count only in decks that use them.
    return "" if character.isdigit() and not digits else letters_of(character)


@lru_cache(maxsize=4096)
def _plainly(text: str, digits: bool) -> str:
    return unaccented("".join(_letter(character, digits) for character in text))


@lru_cache(maxsize=16)
def _foldings(alphabets: tuple[tuple[str, ...], ...], digits: bool) -> tuple[Letters, list[Floats]]:
    """The letters of these alphabets together, and for each a matrix from its characters to those."""
    columns = {letter: column for column, letter in enumerate(("", *LOOKALIKE_LETTERS))}
    targets = [[columns.setdefault(_letter(each, digits), len(columns)) for each in own] for own in alphabets]
    foldings = [np.zeros((len(own), len(columns)), np.float32) for own in alphabets]
    for alphabet, own, folding in zip(alphabets, targets, foldings, strict=True):
        for mark in LOOKALIKES.keys() & alphabet:
            folding[alphabet.index(mark), [columns[twin] for twin in LOOKALIKES[mark]]] = LOOKALIKE_SHARE
        folding[np.arange(len(own)), own] = 1
    return tuple(columns), foldings


def _freest(letters: Letters, steps: Floats) -> list[str]:
    best = steps.argmax(axis=1)
    return [letters[at] for step, at in enumerate(best) if at and (not step or at != best[step - 1])]


def _likelihoods(
    spellings: Sequence[Sequence[str]], letters: Letters, steps: Floats, shares: list[float]
) -> Floats:
    """Each spelling's log likelihood, summed over all its alignments with the steps (CTC's forward pass).

    `shares` are what another accent lends to each spelling; one with a share of 0 forgives nothing.
    """
    # All spellings' states lie in one flat row, which is quickest. Two dead ones stand before each spelling.
    ends = np.cumsum([2 * len(spelling) + 3 for spelling in spellings])
    emits, skips = np.zeros((ends[-1], len(letters)), np.float32), np.zeros(ends[-1])
    forward, live = np.zeros(ends[-1]), np.zeros((ends[-1], 1), bool)
    for end, spelling, share in zip(ends.tolist(), spellings, shares, strict=True):
        first = end - 2 * len(spelling) - 1
        confusion = 0 if not share else LONG_NAME_SHARE if len(spelling) >= LONG_NAME else SHORT_NAME_SHARE
        forward[first] = live[first:end] = emits[first:end:2, 0] = 1
        if spelling:
            emits[first + 1 : end : 2] = [_emitted(each, letters, share, confusion) for each in spelling]
            skips[first + 3 : end : 2] = [one != other for one, other in pairwise(spelling)]
    stay, step, skip, skips = forward[2:], forward[1:-1], forward[:-2], skips[2:]
    for emitted in (np.maximum(steps @ emits.T, LEAST_PROBABILITY, dtype=float) * live.T)[:, 2:]:
        np.multiply(stay + step + skip * skips, emitted, out=stay)
    return np.asarray(np.log(np.maximum(forward[ends - 1] + forward[ends - 2], 1e-300)))


@lru_cache(maxsize=4096)
def _emitted(letter: str, letters: Letters, share: float, confusion: float) -> Floats:
    """How much each of `letters` counts as `letter`."""
    weights = dict.fromkeys(CONFUSED.get(letter, ""), confusion) | {letter: 1.0}
    plain = _unaccented(letter)
    return np.array([weights.get(each, share * (_unaccented(each) == plain)) for each in letters], np.float32)
