"""The join link as a QR code, for a terminal and for the page."""

from functools import lru_cache

import qrcode

BLACK_ON_WHITE = "\x1b[30;107m"
RESET = "\x1b[0m"
ON_BLACK = "\x1b[40m"
ON_WHITE = "\x1b[107m"
HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def modules(text: str) -> list[list[bool]]:
    """The code's squares, True where dark, with the quiet border that a scanner needs."""
    code = qrcode.QRCode(border=3, error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(text)
    return [[bool(dark) for dark in row] for row in code.get_matrix()]


def for_terminal(text: str, encoding: str, colour: bool) -> str:
    """The code in characters that `encoding` has. Colours make it scan on dark and light terminals alike."""
    rows = modules(text)
    try:
        "".join(HALF_BLOCKS.values()).encode(encoding)
    except (UnicodeError, LookupError):
        dark, light, end = (ON_BLACK + "  ", ON_WHITE + "  ", RESET) if colour else ("##", "  ", "")
        return "\n".join("".join(dark if square else light for square in row) + end for row in rows)
    rows.append([False] * len(rows))  # a code has an odd number of rows, and a line shows two
    start, end = (BLACK_ON_WHITE, RESET) if colour else ("", "")
    return "\n".join(
        start + "".join(HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True)) + end
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )


@lru_cache(maxsize=4)
def svg_path(text: str) -> tuple[int, str]:
    """The code's side in squares, and SVG path data for its dark squares."""
    rows = modules(text)
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return len(rows), "".join(squares)
