"""What Modules 0, 1 and 2 have in common, and the hooks by which they reach one another."""
