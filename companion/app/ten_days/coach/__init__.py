"""The coach in use: on the command line, and for a hand on one phone."""
