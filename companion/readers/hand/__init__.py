"""Reading 10 Days cards: in holders, on the strip, and spread out for teaching."""
