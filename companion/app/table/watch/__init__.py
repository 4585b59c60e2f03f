"""Watch mode: from a still frame of the reveal strip to one verdict."""
