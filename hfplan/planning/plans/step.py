"""The steps of a plan: actions that the engine has played, with what they cost and did."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from hfplan.planning.plans.move import PlannedMove
from hfplan.ship.card import Grade

if TYPE_CHECKING:
    from hfplan.engine.action import Action
    from hfplan.engine.draft import Note
    from hfplan.engine.modules.chits.pieces import Chit
    from hfplan.engine.state import Stack, State


@dataclass(frozen=True)
class Refill:
    """Fuel taken on in one turn."""

    method: str  # "aqua", "isru", "factory" and so on, or the outpost that it comes from
    tanks: int  # loaded
    made: int  # those that are not loaded are thrown away
    grade: Grade = "water"
    dump: bool = False  # the fuel aboard is jettisoned first, so as not to lower the grade


@dataclass(frozen=True)
class PlanStep:
    """One thing to do in a turn. It may take several actions, or none if it only meets a goal."""

    actions: "tuple[Action, ...]"
    before: "State"
    after: "State"
    craft: "Stack"  # the spacecraft afterwards, which is empty if nothing is left of it
    place: str  # where the spacecraft is, or was last
    odds: Fraction  # that its rolls succeed
    aqua: int  # spent, before any that a privilege pays back
    notes: "tuple[Note, ...]" = ()
    move: PlannedMove | None = None
    refill: Refill | None = None
    goal: int | None = None  # the index of the goal that it meets
    site: str | None = None  # that the step concerns, where there was a choice
    hazards: int = 0  # hazard rolls left to the dice, other than those of a move
    bought: int = 0  # hazard rolls bought off
    chits: "tuple[Chit, ...]" = ()  # spent, in Space Diamonds

    @property
    def year(self) -> int:
        return self.before.year

    @property
    def action(self) -> "Action | None":
        """The first action, not counting an opponent's consent to it."""
        return next((action for action in self.actions if action.verb != "consent"), None)

    @property
    def verb(self) -> str | None:
        return self.action.verb if self.action else None


class Record(NamedTuple):
    """A position, and the steps played from it by its active player."""

    start: "State"
    steps: tuple[PlanStep, ...]
