"""Reading a photo of the board: the straightened picture, each park's pin, and what the map seems to say."""

from companion.readers.board.reader import read_board
from companion.readers.board.seen import SURE, SURELY, SURELY_NOT, SeenBoard, SeenPin, Spot, Survey, Territory
from companion.readers.board.surveying import survey

__all__ = [
    "SURE",
    "SURELY",
    "SURELY_NOT",
    "SeenBoard",
    "SeenPin",
    "Spot",
    "Survey",
    "Territory",
    "read_board",
    "survey",
]
