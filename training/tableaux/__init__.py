"""Synthetic Death Valley tableaux with known answers, and the reader's score on them."""
