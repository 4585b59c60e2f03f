"""The coach for typed cards: what `companion coach` reads, and its JSON."""

import re
from dataclasses import asdict
from typing import Any

from companion.app.ten_days.checking import verdict_json
from companion.ten_days import OCEANS, STOCK, Verdict, find_card
from companion.ten_days.coach.results import Advice, HandReview


def find_loose_card(typed: str) -> str:
    """A card that is not placed has no end up, so `boat` and `motorhome/airplane` name one too."""
    if typed.strip().casefold() == "boat":
        return OCEANS[0]
    ends = [find_card(end) for end in typed.split("/")]
    return ends[0] if len({STOCK[end] for end in ends}) == 1 else find_card(typed)


def find_loose_cards(typed: str) -> list[str]:
    return [find_loose_card(part) for part in re.split(r"[,;\t]", typed) if part.strip()]


def review_json(review: HandReview, verdict: Verdict, advice: Advice | None, sample: bool) -> dict[str, Any]:
    """The object of `companion coach --json`."""
    checked = verdict_json(verdict)
    return {
        **asdict(review.count),
        "estimated": review.count.estimated,
        **{key: checked[key] for key in ("verdict", "days", "legs", "problems")},
        "plan": [asdict(change) for change in review.plan],
        "guesses": [leg.reason for leg in review.guesses],
        "wanted": [
            {"day": change.day, "card": change.card, "estimated": change.estimated}
            for change in review.wanted
        ],
        "advice": advice and _advice_json(advice),
        "sample": sample,
    }


def _advice_json(advice: Advice) -> dict[str, Any]:
    change = advice.change
    return {
        "do": "take" if advice.pile else "replace" if change else "discard" if advice.drawn else "draw",
        "pile": advice.pile,
        "card": change and change.card,
        "day": change and change.day,
        "replaces": change and change.replaces,
        "replacements": advice.after.replacements,
        "estimated": advice.estimated,
        "check_first": [leg.reason for leg in advice.check_first],
    }
