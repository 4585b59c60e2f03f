"""The camera button, which serves both games."""
