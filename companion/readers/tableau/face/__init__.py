"""Reading one Death Valley card: its name, hazard, stars and ability."""
