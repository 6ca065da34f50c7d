"""The search for a mission's front: labels carried through the goals, one after another."""
