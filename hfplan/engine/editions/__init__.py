"""The other rulebooks: one package each, named as the edition is, with a class `Rules`."""
