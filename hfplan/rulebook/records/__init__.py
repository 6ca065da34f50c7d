"""The rule records: a folder for each rulebook, and the plain English that they share."""
