"""The owner's board: its photo, its pins, and the map editor."""
