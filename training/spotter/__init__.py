"""Training the spotter, which marks the lines of print in a photo."""
