"""The board and the ship, compiled to the numbers of `search.problem`."""
