"""The rules engine: a state and an action give a new state, or violations."""
