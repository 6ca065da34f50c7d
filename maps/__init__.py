"""The boards that ship with hfplan."""
