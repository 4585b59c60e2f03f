"""Fine-tuning the models that name and find an owner's cards. Only `subject` needs the `[train]` extra."""
