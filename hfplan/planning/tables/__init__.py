"""Tables of routes and landings, and the one model that every export reads."""
