"""Space Diamonds, the introductory game of High Frontier 4 All."""

BORROWS = ["hfplan.rulebook.records.hf4"]
