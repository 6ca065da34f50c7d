"""Plan files: a position, and turns of actions from it."""
