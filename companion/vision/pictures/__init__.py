"""Naming a card by what it looks like."""
