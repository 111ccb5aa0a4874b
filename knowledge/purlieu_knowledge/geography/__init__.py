"""A city's places and indicators: loading, name look-up, distances and travel times."""
