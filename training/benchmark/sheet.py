"""A picture of the photos that were not read perfectly, with what was read drawn on them."""

from pathlib import Path

import numpy as np
from companion.training.benchmark.photos import Result
from PIL import Image, ImageDraw, ImageFont

from companion.vision.photos.decoding import open_photo

TILE, COLUMNS, MOST = 640, 3, 30


def write_sheet(folder: Path, results: list[Result], path: Path) -> int:
    """Returns how many photos failed. Outlines are green when sure, amber when unsure, red when unnamed."""
    failed = [r for r in results if not r.marks.photos_right or r.marks.sure_right < r.marks.named_right]
    failed.sort(key=lambda result: (-result.marks.sure_wrong, result.marks.photos_right))
    tiles = [_tile(folder, result) for result in failed[:MOST]]
    sheet = Image.new("RGB", (TILE * COLUMNS, TILE * max(1, -(-len(tiles) // COLUMNS))))
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (index % COLUMNS * TILE, index // COLUMNS * TILE))
    sheet.save(path)
    return len(failed)


def _tile(folder: Path, result: Result) -> Image.Image:
    photo = open_photo(folder / result.label.file, side=TILE)
    zoom = TILE / max(photo.pixels.shape)
    tile = Image.fromarray(photo.pixels).resize([round(side * zoom) for side in photo.pixels.shape[1::-1]])
    pen, font = ImageDraw.Draw(tile), ImageFont.load_default(15)
    for number, row in enumerate(result.reading.rows, 1):
        for card in row:
            corners = card.corners * zoom / photo.scale
            colour = "lime" if card.sure else "orange" if card.name else "red"
            pen.polygon(corners.ravel().tolist(), outline=colour, width=2)
            text = f"{number}: {card.name or ''}\n{card.score:.2f} {card.doubt.name if card.doubt else ''}"
            pen.text(
                np.mean(corners, axis=0).tolist(),
                text,
                colour,
                font,
                "mm",
                stroke_width=2,
                stroke_fill="black",
            )
    marks = result.marks
    caption = (
        f"{result.label.file}: {marks.cards_right} of {marks.cards} right, {marks.sure_wrong} sure and wrong"
    )
    pen.text((4, 2), caption, "white", font, stroke_width=2, stroke_fill="black")
    return tile
