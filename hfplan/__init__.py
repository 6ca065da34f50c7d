"""A mission planner and rules engine for High Frontier."""
