"""The route search. It sees numbers, never cards."""
