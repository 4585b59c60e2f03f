"""The board's picture, and the map editor's draft."""
