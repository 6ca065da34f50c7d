"""The plan that every planner returns, and the one way to build, play and choose among plans."""
