"""Putting a photo's outlines right by hand: for a hand, a Death Valley score, or a lesson."""
