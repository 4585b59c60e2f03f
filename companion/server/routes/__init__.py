"""A blueprint for each subject."""
