"""Vision applied to one game. Readers report what they see and judge nothing."""
