"""Naming a card by its printed title."""
