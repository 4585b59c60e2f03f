"""The files that people bring and take: the map, journeys, names and the shared box."""
