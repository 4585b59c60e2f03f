"""Our own art, the sample edition and the label format."""
