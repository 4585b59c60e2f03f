"""The join link as a QR code, for a terminal and for the page."""

import io
from functools import lru_cache
from typing import Any

import qrcode
from qrcode.image.svg import SvgPathImage

BLACK_ON_WHITE, RESET = "\x1b[30;107m", "\x1b[0m"


def for_terminal(text: str, encoding: str, colour: bool) -> str:
    """The code in characters that `encoding` has. Colours make it scan on dark and light terminals alike."""
    code, drawn = _code(text), _Terminal()
    if "▀▄█".encode(encoding, "ignore").decode(encoding) == "▀▄█":
        code.print_ascii(drawn)  # its own colours are of the 256, which older Windows consoles lack
        start, end = (BLACK_ON_WHITE, RESET) if colour else ("", "")
        return "\n".join(start + line.replace("\xa0", " ") + end for line in drawn.getvalue().splitlines())
    if colour:
        code.print_tty(drawn)
    else:
        drawn.writelines("".join("##" if dark else "  " for dark in row) + "\n" for row in code.get_matrix())
    return drawn.getvalue().rstrip("\n")


@lru_cache(maxsize=4)
def svg_path(text: str) -> tuple[int, str]:
    """The code's side in squares, and SVG path data for its dark squares."""
    image = _code(text).make_image(SvgPathImage)
    assert image.path is not None
    return image.width + 2 * image.border, image.path.attrib["d"]


class _Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


def _code(text: str) -> "qrcode.QRCode[Any]":
    code = qrcode.QRCode(border=3, error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(text)
    return code
