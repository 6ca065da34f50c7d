"""The printed cards, a file for each deck. docs/ships.md describes the format."""
