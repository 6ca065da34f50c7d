"""The HF4 core game, with a module for each family of actions."""
