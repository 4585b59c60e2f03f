"""Synthetic boards with their truth, photographed on a table."""

from companion.training.boards.case import Case, board_photo
from companion.training.boards.land import Truth

__all__ = ["Case", "Truth", "board_photo"]
