"""What it takes to name a card by its picture, and to be sure of it. docs/design/figures.md has the data."""

# Of `References`: how alike the best picture is, and how far ahead of the best other card's.
NAMED_LIKENESS, NAMED_LEAD = 0.5, 0.08
SURE_LIKENESS, SURE_LEAD = 0.6, 0.16
