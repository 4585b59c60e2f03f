"""Trains the classifier that guesses a wordless transport. The recipe is in models/vehicles.md."""
