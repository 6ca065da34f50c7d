"""A broken rule."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Violation:
    """What was refused: the rule's number, the figures, and the mend if there is one."""

    rule: str
    message: str
    mend: str | None = None
    turn: int | None = None  # counted through the plan, from 1
    action: str | None = None  # as the player wrote it
    line: int | None = None  # in the plan's file

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})." + (f" {self.mend}" if self.mend else "")
