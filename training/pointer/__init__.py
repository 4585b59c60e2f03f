"""Training the board's pointer. Its model card is models/board.md."""
