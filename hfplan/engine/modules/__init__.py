"""What may be added to the HF4 core game: one package each, with a class `Rules`."""
