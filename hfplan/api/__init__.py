"""One function for each question. The commands, the prompt and the library all come here."""
