"""The board: spaces, links, names and the map format."""
