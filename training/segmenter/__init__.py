"""Training the board's segmenter. Its model card is models/board.md."""
