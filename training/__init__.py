"""Scene synthesis, training, export and evaluation."""
