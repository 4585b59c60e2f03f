"""Training the card finder."""
