"""Routes: one trip put to the search, and its answers replayed through the engine."""
