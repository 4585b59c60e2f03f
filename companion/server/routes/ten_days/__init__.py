"""The pages of 10 Days."""
