"""The basic game of 2010. The printed rule numbers are not known, so the ids are our own."""

BORROWS = ["hfplan.rulebook.records.hf4"]
