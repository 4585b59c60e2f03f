"""Synthetic scenes to train the finder on. Needs no torch."""
