"""Futures: working back from what one needs to an outline of errands, and then flying those."""
