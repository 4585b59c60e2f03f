"""The sample edition as a PDF to print: the board, and every card at its true size."""

import io
from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageFont

from companion.dataset.cards import face
from companion.dataset.design import SAMPLE
from companion.overlay.png import rendered
from companion.overlay.printed_board import printed_board
from companion.ten_days import STOCK, Board

DPI = 200
PAGE = (210, 279)  # millimetres: fits both A4 and US Letter without scaling
MARGIN = 7
ACROSS = DOWN = 3
CAPTION = "Parks Companion sample edition: our own cards and board, not the real game’s. Print at 100%."


def sample_pdf(board: Board) -> bytes:
    """`board` is the sample box's."""
    file, first = io.BytesIO(), _board_page(board)
    pages = list(_card_pages())
    first.save(
        file, "PDF", save_all=True, append_images=pages, resolution=DPI, quality=88, title="Sample edition"
    )
    return file.getvalue()


def deck() -> list[str]:
    """Every card in the box, by its upper face."""
    return [stock.faces[0] for stock in dict.fromkeys(STOCK.values()) for _ in range(stock.cards)]


def _board_page(board: Board) -> Image.Image:
    png = rendered(printed_board(board), _pixels(PAGE[0] - 2 * MARGIN))
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    page = _page()
    page.paste(picture, ((page.width - picture.width) // 2, (page.height - picture.height) // 2))
    return page


def _card_pages() -> Iterator[Image.Image]:
    cards, (width, height) = deck(), map(_pixels, SAMPLE.size)
    for start in range(0, len(cards), ACROSS * DOWN):
        page = _page()
        left, top = (page.width - ACROSS * width) // 2, (page.height - DOWN * height) // 2
        pen = ImageDraw.Draw(page)
        # Lines to cut along, which show only in the margins.
        for x in range(left, left + ACROSS * width + 1, width):
            pen.line((x, top - _pixels(2), x, top + DOWN * height + _pixels(2)), "black")
        for y in range(top, top + DOWN * height + 1, height):
            pen.line((left - _pixels(6), y, left + ACROSS * width + _pixels(6), y), "black")
        for index, card in enumerate(cards[start : start + ACROSS * DOWN]):
            picture = face(card, 2 * width).resize((width, height), Image.Resampling.BOX)
            page.paste(picture, (left + index % ACROSS * width, top + index // ACROSS * height))
        yield page


def _page() -> Image.Image:
    page = Image.new("RGB", (_pixels(PAGE[0]), _pixels(PAGE[1])), "white")
    font = ImageFont.truetype(SAMPLE.small_font, _pixels(2.4))
    ImageDraw.Draw(page).text((page.width / 2, page.height - _pixels(3)), CAPTION, "#555", font, anchor="ms")
    return page


def _pixels(millimetres: float) -> int:
    return round(millimetres * DPI / 25.4)
