"""What to do with a hand of cards."""
