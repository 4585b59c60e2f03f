"""The texts that a line may be, each with its chance."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from companion.vision.text.prints import Print

Reading = TypeVar("Reading")
BEAM = 16  # texts that are followed at once
_POSSIBLE = 2e-3  # a character's chance at one step, or a text's beside the likeliest
_SECOND_SPACE = 0.1  # print has no two spaces in a row, so something more likely stands between them


def spellings(
    seen: Print, prior: Callable[[str, str], float] = lambda text, character: 1
) -> dict[str, float]:
    """CTC's beam search. `prior` weighs a character by the text before it."""
    beam = {("", ""): 1.0}  # by the text, and the character at the last step
    steps: list[list[tuple[str, float]]] = [[] for _ in seen.probabilities]
    for step, at in np.argwhere(seen.probabilities >= _POSSIBLE).tolist():
        steps[step].append((seen.characters[at], seen.probabilities.item(step, at)))
    for earlier, options in pairwise([[], *steps]):
        if len(options) == len(earlier) == 1 and options[0][0] == earlier[0][0]:
            continue  # nothing new can have begun
        after: dict[tuple[str, str], float] = {}
        for (text, last), before in beam.items():
            for character, chance in options:
                key, weight = (text, character), 1.0
                if character == " " != last and text[-1:] in ("", " "):
                    weight = _SECOND_SPACE if text else 1
                elif character not in ("", last):
                    key, weight = (text + character, character), prior(text, character)
                after[key] = after.get(key, 0) + before * chance * weight
        best = sorted(after.items(), key=lambda item: -item[1])[:BEAM]
        beam = {key: chance / best[0][1] for key, chance in best if chance >= _POSSIBLE * best[0][1]}
    return pooled([(text.strip(), chance) for (text, _), chance in beam.items()])


def pooled(weighted: Sequence[tuple[Reading, float]]) -> dict[Reading, float]:
    """Each text's share of the weights, the likeliest first."""
    total, shares = sum(weight for _, weight in weighted), dict.fromkeys((text for text, _ in weighted), 0.0)
    for text, weight in weighted:
        shares[text] += weight / total
    return dict(sorted(shares.items(), key=lambda item: -item[1]))


def likeliest(weighted: Sequence[tuple[Reading, float]]) -> tuple[Reading, float]:
    return next(iter(pooled(weighted).items()))
