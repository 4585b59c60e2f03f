"""From a card's sentence to its meaning. Every letter must be accounted for, in exactly one way."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from companion.death_valley.abilities import Ability, Conditional, Effect, Points
from companion.death_valley.grammar.conditions import opposite
from companion.death_valley.grammar.effects import EFFECT
from companion.death_valley.grammar.in_play import in_play
from companion.death_valley.grammar.matching import say, squeeze

MAX_LETTERS = 240  # twice what two printed lines hold
_JOINER = say("(and|but|also)?")
_OTHERWISE = say("[.]? (otherwise|if not)")


@lru_cache(maxsize=512)
def parse_ability(text: str) -> Ability | None:
    """What the text means, or None if it is not understood.

    Icons arrive as [heat] [terrain] [flood] [animal] [star] [skull], and the triangle as [ongoing].
    """
    words, triangles = re.subn(r"\[ongoing\]", " ", text, flags=re.IGNORECASE)
    squeezed = squeeze(words)
    if not 0 < len(squeezed) <= MAX_LETTERS:
        return None
    # OCR takes commas and specks for full stops, so a text that fails is tried without its inner ones.
    for attempt in (squeezed, re.sub(r"\.(?!$)", "", squeezed)):
        if meanings := set(_readings(attempt, 0, alone=True)):
            return Ability(meanings.pop()) if len(meanings) == 1 else None
    effect = in_play(squeezed, marked=triangles > 0)
    return Ability((effect,)) if effect else None


def _readings(text: str, start: int, alone: bool) -> Iterator[tuple[Effect, ...]]:
    """Each way to read the text from `start` as effects. `alone`: a sentence begins here."""
    for effect, end in {(found["effect"], end) for found, end in EFFECT(text, start)}:
        # In a sentence with several effects, it is not clear which of them an "if" governs.
        plain = not isinstance(effect, Points | Conditional) or (
            isinstance(effect, Points) and not effect.when and effect.per is not None
        )
        if not (plain or alone):
            continue
        if isinstance(effect, Points):
            yield from ((effect, other) for other in _otherwise(effect, text, end))
        if text[end:] in ("", "."):
            yield (effect,)
        elif text[end] == ".":
            yield from ((effect, *rest) for rest in _readings(text, end + 1, alone=True))
        elif plain:
            for _, after in _JOINER(text, end):
                yield from ((effect, *rest) for rest in _readings(text, after, alone=False))


def _otherwise(first: Points, text: str, start: int) -> Iterator[Points]:
    """Each way to read the rest of the text as the points that are scored when the `first` are not."""
    if when := opposite(first.when):
        for _, after in _OTHERWISE(text, start):
            for found, end in EFFECT(text, after):
                other = found["effect"]
                if text[end:] in ("", ".") and isinstance(other, Points) and not other.when:
                    yield replace(other, when=when)
