"""A rule applied to the player's own figures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Worked:
    rule: str
    sentences: tuple[str, ...]
