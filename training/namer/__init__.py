"""Fine-tuning the model that names an owner's cards. Only `fit` needs the `[train]` extra."""
