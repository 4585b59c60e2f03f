"""Training the two models that read a Death Valley face. Their card is models/death-valley.md.

Nothing here draws with `dataset.valley` or `training.tableaux`, which measure those models.
"""
