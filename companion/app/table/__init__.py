"""Several devices at one table: games, secrets, who may answer, and watch mode."""
