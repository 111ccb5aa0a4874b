"""Area search: filter by hard constraints, then rank by preferences or by similarity."""
