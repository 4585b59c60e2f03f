"""Death Valley: scoring, teaching its cards, and help during play."""
