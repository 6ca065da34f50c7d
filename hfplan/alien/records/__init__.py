"""The Alien Frontiers rules in plain words, for `hfplan alien rule`."""
