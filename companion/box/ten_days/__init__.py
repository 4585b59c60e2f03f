"""What a 10 Days claim holds."""
