"""Training the small recogniser, which reads one line of print."""
