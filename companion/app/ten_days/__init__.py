"""10 Days: checking a hand, correcting it, the coach and the look-up."""
