"""Card names and journeys as people type them."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from companion.errors import BadInput
from companion.names import cleaned, unaccented
from companion.ten_days.cards import CARDS, DAYS, OCEANS, PARKS, data_file
from companion.ten_days.wording import QUOTE_LENGTH, listed, quoted

_TITLE_WORDS = re.compile(r"\b(national (and state )?parks?( and preserve| preserve)?( of)?|np|the)\b")
_SPELT_OUT = {"mt": "mount", "mtn": "mountain", "mtns": "mountains", "mts": "mountains", "saint": "st"}
_ARROWS = "→↠↣↦⇀⇒⇛⇝⇢⇨⇾➔➙-➾⟶⟹⟼⭢⮕▶▸►»›\uf0e0\uf0e8"  # the last two are what Word makes of --> and ==>
_BETWEEN_DAYS = re.compile(rf"(?:[-–—=]{{0,3}}(?:>+|[{_ARROWS}]\ufe0f?)|[,;|，、；])\s*|\t|\r?\n")
_SPACED_DASH = re.compile(r"\s[-–—/]\s")
_DAY_NUMBER = re.compile(r"\s*+(?:day\s*+)?(\d{1,2})\s*+[.:)–-]?\s*+(?=[^\W\d])", re.IGNORECASE)
LONGEST_JOURNEY = 2000  # characters; ten of the longest names, written in full, take 500
SUGGESTIONS = 3
SUGGESTION_SCORE = 70  # of 100; a lower one offers parks that share only a few letters


def find_card(typed: str) -> str:
    """The card that `typed` means. A misspelling is never guessed: it is BadInput, with suggestions."""
    return _find(typed, CARDS, "card")


def find_park(typed: str) -> str:
    """As `find_card`, where only a park will do."""
    return _find(typed, tuple(PARKS), "park")


def parse_journey(typed: str) -> tuple[str, ...]:
    """Ten cards, parted by commas, semicolons, tabs or arrows."""
    if len(typed.rstrip(',;|\t" ')) > LONGEST_JOURNEY:
        raise BadInput(
            f"That is {len(typed):,} characters long, and the limit for a journey is {LONGEST_JOURNEY:,}."
        )
    parts = _BETWEEN_DAYS.split(typed.lstrip())
    if len(parts) == 1:
        parts = _SPACED_DASH.split(typed)
    while parts and not parts[-1].strip(' "'):  # a separator after the last day, or a spreadsheet's padding
        parts.pop()
    if gaps := [day for day, part in enumerate(parts, 1) if not part.strip(' "')]:
        raise BadInput(f"Day {gaps[0]} is empty. Type ten cards, with one comma between each two.")
    if len(parts) == 1 and not _fits(parts[0]):
        raise BadInput(
            f"{quoted(parts[0])} is not ten cards with commas between them. "
            "If it is a file's title or a note, start its line with #."
        )
    if len(parts) != DAYS:
        raise BadInput(
            f"A journey is ten cards, and this one has {len(parts)}. "
            "Type all ten days in order, with commas between them."
        )
    cards, faults = [], []
    for day, part in enumerate(parts, 1):
        try:
            cards.append(find_card(_unnumbered(part, day)))
        except BadInput as error:
            faults.append(f"Day {day}: {error}")
    if faults:
        raise BadInput(" ".join(faults))
    return tuple(cards)


def _unnumbered(part: str, day: int) -> str:
    label = _DAY_NUMBER.match(part)
    if label and int(label[1]) != day:
        raise BadInput(f"{quoted(part)} has another day's number. Type the days in order.")
    return part[label.end() :] if label else part


def _find(typed: str, among: Sequence[str], noun: str) -> str:
    fits = [card for card in _fits(typed) if card in among]
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise BadInput(f"{quoted(typed)} fits several {noun}s. Did you mean {listed(fits, 'or')}?")
    close = _closest(typed, among)
    advice = f"Did you mean {listed(close, 'or')}?" if close else "Type the name as it is on the card."
    raise BadInput(f"No {noun} is called {quoted(typed)}. {advice}")


@lru_cache(maxsize=1024)
def _fits(typed: str) -> tuple[str, ...]:
    words = _words(typed)
    if exact := _spellings().get("".join(words)):
        return (exact,)
    if words == ("boat",):
        return OCEANS
    if not set(words) - {"of", "st"}:
        return ()
    # Whole words can name a park, unless they also begin another's: "Arch" may be Arches.
    phrase, names = f" {' '.join(words)}", {park: f" {' '.join(_words(park))} " for park in PARKS}
    begun = tuple(park for park, name in names.items() if phrase in name)
    return begun if any(f"{phrase} " in names[park] for park in begun) else ()


def _closest(typed: str, among: Sequence[str]) -> list[str]:
    from rapidfuzz import fuzz, process  # only a misspelling pays for the import

    spellings = [spelling for spelling, card in _spellings().items() if card in among and len(spelling) > 3]
    found = process.extract(
        "".join(_words(typed[:QUOTE_LENGTH])), spellings, scorer=fuzz.WRatio, limit=2 * SUGGESTIONS
    )
    floor = max(SUGGESTION_SCORE, found[0][1] - 10)
    cards = dict.fromkeys(_spellings()[spelling] for spelling, score, _ in found if score >= floor)
    return list(cards)[:SUGGESTIONS]


@cache
def _spellings() -> Mapping[str, str]:
    short = tomllib.loads(data_file("short_names.toml"))
    return {
        "".join(_words(spelling)): card
        for card in CARDS
        for name in (card, *short.get(card, ()))
        for spelling in (name, name.replace(" ", ""))  # run together, "the" is no longer a word to drop
    }


def _words(text: str) -> tuple[str, ...]:
    # Apostrophes go first: decomposing ´ would leave a space, and ʻ counts as a letter.
    text = unaccented(cleaned(re.sub("['‘’ʻʼ`´\u200c\u200d]", "", text))).casefold()
    text = _TITLE_WORDS.sub(" ", " ".join(re.findall(r"[^\W_]+", text)))
    words = [_SPELT_OUT.get(word, word) for word in text.split()]
    if words and words[-1].endswith("nationalpark"):
        words[-1] = words[-1].removesuffix("nationalpark")
    return tuple(words)
