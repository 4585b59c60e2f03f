"""The laptop itself: its installation, its disk and its files."""
