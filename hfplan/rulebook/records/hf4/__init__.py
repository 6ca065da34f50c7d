"""High Frontier 4 All: the core rules and Modules 0, 1 and 2."""
