"""The Alien Frontiers companion: checks turns, plans a roll, plays the dummies and scores."""
