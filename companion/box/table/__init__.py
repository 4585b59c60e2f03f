"""Who is at the table, their games, what is shown, and the answers that wait."""
