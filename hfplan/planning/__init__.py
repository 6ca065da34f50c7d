"""The player's questions, answered by the search and replayed through the engine."""
