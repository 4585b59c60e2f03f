"""Sharing a box, and the backup."""
