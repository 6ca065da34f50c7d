"""Missions: several goals in order, planned as a whole."""
