"""Colonization, 2014. An id in words is our own, for a rule whose number is not known."""

BORROWS = ["hfplan.rulebook.records.hf4"]
