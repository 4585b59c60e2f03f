"""From a photo to named cards. Knows no game."""
