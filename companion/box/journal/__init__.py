"""The results of games."""
