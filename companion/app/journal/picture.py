"""An entry as a picture to share."""

from companion.app.journal import words
from companion.box import Box
from companion.box.journal import results
from companion.box.journal.results import Played
from companion.overlay.scorecard import Column, Placing, Scorecard, scorecard_png
from companion.ten_days import DAYS, title


def png(box: Box, number: int) -> bytes:
    played = (entry := results.get(box, number)).played
    game = f"{words.TITLES[played.title]} · {words.day(entry.created)}" + " · sample" * box.sample
    places = [
        Placing(seat.name, "" if seat.points is None else words.points(seat.points), seat.won)
        for seat in words.places(played)
    ]
    return scorecard_png(Scorecard(game, " ".join(words.headline(played)), places, _cards(played)))


def _cards(played: Played) -> list[Column]:
    if cards := played.record.get("cards"):
        days, half = [(title(card), str(day)) for day, card in enumerate(cards, 1)], DAYS // 2
        return [Column(f"Days 1–{half}", days[:half]), Column(f"Days {half + 1}–{DAYS}", days[half:])]
    return [
        Column(
            words.player(played, number),
            [
                (card["name"], words.points(sum(points for points, _ in card["lines"])))
                for row in side["rows"].values()
                for card in row
            ]
            + [(reason, words.points(points)) for points, reason in side["other"]],
        )
        for number, side in enumerate(played.record.get("sides", ()))
    ]
