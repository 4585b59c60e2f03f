"""A folder of labelled cases."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from companion.dataset.lettering import FONTS
from companion.training.holders.designs import DESIGNS, vary
from companion.training.holders.journeys import LOOKALIKES, SLIPS, near_miss, win
from companion.training.holders.shoot import Setup, shoot

from companion.errors import BadInput

VERSION = 1
_TYPEFACES = (".ttf", ".otf", ".woff")


@dataclass(frozen=True)
class _Supplies:
    fonts: list[Path]
    scenery: Path | None
    tables: list[Path]


def generate(
    out: Path, count: int, seed: int, fonts: Path | None = None, material: Path | None = None
) -> list[dict[str, Any]]:
    """Write `count` cases' photos and `labels.json` into `out`, and return the cases as written there.

    A case depends only on its number and `seed`, so a longer run begins with a shorter one.
    `material` holds the folders `scenery` and `tables`, of JPEGs.
    """
    supplies = _supplies(fonts or FONTS, material)
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {out}: {error.strerror}.") from None
    cases = [_case(out, number, seed, supplies) for number in range(count)]
    lines = ",\n".join(json.dumps(case, ensure_ascii=False) for case in cases)
    labels = f'{{"version": {VERSION}, "seed": {seed}, "cases": [\n{lines}\n]}}\n'
    (out / "labels.json").write_text(labels, encoding="utf-8")
    return cases


def _supplies(fonts: Path, material: Path | None) -> _Supplies:
    typefaces = sorted(path for path in fonts.glob("*") if path.suffix.lower() in _TYPEFACES)
    if not typefaces:
        raise BadInput(f"{fonts} holds no typeface. Put {', '.join(_TYPEFACES)} files in it.")
    if material is None:
        return _Supplies(typefaces, None, [])
    for name in ("scenery", "tables"):
        if not any((material / name).glob("*.jpg")):
            raise BadInput(f"{material / name} holds no .jpg file. Give a folder with scenery/ and tables/.")
    return _Supplies(typefaces, material / "scenery", sorted((material / "tables").glob("*.jpg")))


def _case(out: Path, number: int, seed: int, supplies: _Supplies) -> dict[str, Any]:
    random, pair = Random(f"{seed}/{number}"), number // 2
    # Cases come in pairs, a win and a near miss. Designs, slips and wordless transports take turns, in
    # cycles of 10, 7 and 8 pairs that drift apart, so that even a short run has some of each.
    slip = list(SLIPS)[pair % len(SLIPS)] if number % 2 else None
    if slip:
        cards, almost = near_miss(random, slip)
    else:
        lookalike = random.choice(random.choice(LOOKALIKES))
        cards, almost = win(random, lookalike if random.random() < 0.4 else None), None
    wordless = (pair + pair // 40) % 8 == 3
    design = vary(DESIGNS[pair % len(DESIGNS)], random, supplies.fonts, supplies.scenery, wordless)
    setup = Setup.draw(design, random)
    shots = shoot(cards, setup, supplies.tables, random)
    names = [f"{number:04}{letter}.jpg" for letter in ("ab" if len(shots) == 2 else [""])]
    for name, shot in zip(names, shots, strict=True):
        (out / name).write_bytes(shot.jpeg(random.randint(72, 90)))
    return {
        "photos": names,
        "cards": list(cards),
        "verdict": "broken" if slip else "complete",
        "almost": list(almost) if almost else None,
        "corners": [quad.astype(float).round(1).tolist() for shot in shots for quad in shot.corners],
        "tags": {
            "design": design.name,
            "font": design.font.stem,
            "art": "photo" if design.photographs else "poster",
            "transports": "wordless" if wordless else "worded",
            "layout": setup.layout,
            "slip": slip,
            "conditions": sorted(setup.conditions),
        },
    }
