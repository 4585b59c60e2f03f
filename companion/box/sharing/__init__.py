"""What came from another box, and the backup."""
