"""Finding a rule by its number or by a question. Nothing here knows which game it serves."""
