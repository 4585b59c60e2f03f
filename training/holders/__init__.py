"""Labelled holder photos for measuring the reader, never for training it. See README.md beside this file."""

from companion.training.holders.cases import generate

__all__ = ["generate"]
