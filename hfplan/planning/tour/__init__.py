"""Trips in Space Diamonds: the fastest that collects some chits, and those of a mission.

They are exact over every move, discovery and refuel, and every use of the chits that are held at
the start. Every roll succeeds.
"""
