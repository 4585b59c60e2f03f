"""Teaching the reader an owner's cards, fine-tuning a model on them, and sharing the result."""
