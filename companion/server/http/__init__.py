"""The machinery: listening, admitting, limiting and refusing."""
