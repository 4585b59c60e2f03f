"""Photos of claims whose outlines were put right by hand: examples for a finder. No page shows them."""

import json
from collections.abc import Iterable, Iterator

import msgspec

from companion.box.claims import Claim
from companion.box.store import Box
from companion.box.table import games
from companion.box.teaching.examples import Corners
from companion.box.ten_days.hands import Hand

KEPT = 60  # the latest; each takes about half a megabyte


def put(
    box: Box, photo: str, jpeg: bytes, outlines: Iterable[Corners], hand: Claim[Hand] | None = None
) -> None:
    """`photo` is its key in the claim. A `hand`'s cards are a secret."""
    with box.transaction():
        statement = "INSERT OR REPLACE INTO outlined_photos VALUES (NULL, ?, ?, ?, ?, ?)"
        box.write(statement, photo, hand and hand.game, hand and hand.id, json.dumps(list(outlines)), jpeg)
        old = "SELECT id FROM outlined_photos ORDER BY id DESC LIMIT -1 OFFSET ?"
        box.write(f"DELETE FROM outlined_photos WHERE id IN ({old})", KEPT)


def holds(box: Box, photo: str) -> bool:
    return bool(box.row("SELECT 1 FROM outlined_photos WHERE photo = ?", photo))


def every(box: Box, *, hands: bool, public: bool = False) -> Iterator[tuple[bytes, list[Corners]]]:
    """Those of `hands`, but for the game being played, or else those of tableaux.

    Of hands, only those that won are `public`, and may leave the box.
    """
    if box.made:
        query = """SELECT * FROM outlined_photos WHERE game IS NOT ? AND (game IS NOT NULL) = ?
            AND (? OR claim IS NULL OR claim IN (SELECT claim FROM accepted_hands)) ORDER BY id"""
        for row in box.rows(query, games.current(box).id, hands, not public):
            yield bytes(row["jpeg"]), msgspec.json.decode(row["outlines"], type=list[Corners])
