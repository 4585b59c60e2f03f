"""The journal: the results of games, and the facts that each rested on."""
