"""Invented Death Valley faces, and training the face model on them. Its card is models/death-valley.md.

Nothing here draws with `dataset.valley` or `training.tableaux`, which measure the reader.
"""
