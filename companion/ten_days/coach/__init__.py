"""The coach: how far a hand is from winning, and what to do on a turn. Pure functions.

>>> Coach(Board()).review(parse_journey("Acadia, Grand Teton, motorhome, ...")).count.replacements
"""
