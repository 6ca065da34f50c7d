"""The spacecraft: fuel strip, cards, support chains and thrust."""
