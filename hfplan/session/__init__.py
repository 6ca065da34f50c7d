"""A game that is open: its file, undo, dice, and the plan being followed."""
