"""Answers to rules questions, worked out for what they name."""
