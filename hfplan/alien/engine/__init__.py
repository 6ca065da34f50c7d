"""The rules: a game and an action give the next game, and any rules that were broken."""
