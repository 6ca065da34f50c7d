"""One thing that a plan must achieve."""

from collections.abc import Iterable
from dataclasses import dataclass

from hfplan.ship.card import Card

_PLACE_IS_FOUND = ("industrialize", "glory", "colonize", "produce", "promote", "anchor", "elevator")


@dataclass(frozen=True)
class Goal:
    text: str  # as the player wrote it, which `parse_goal` reads back
    verb: str
    places: tuple[str, ...] = ()  # any one will do; with none, the verb implies the place
    cards: tuple[Card, ...] = ()
    cargo: int = 0  # mass to drop besides the cards
    tanks: int | None = None  # of fuel to drop or to make; None leaves it to the planner
    method: str | None = None  # of refuelling
    stack: str = ""  # the outpost that a drop forms, or that is collected
    collected: bool = False  # a later goal comes back for what this one drops
    count: int = 1  # of chits to discover
    craft: str = ""  # the stack to produce or boost into, or to turn to
    together: bool = False  # all the places are meant, in one operation

    @property
    def leaves_a_choice(self) -> bool:
        """Whether the planner picks its place."""
        unsaid = not self.places and self.verb in _PLACE_IS_FOUND
        return unsaid or (len(self.places) > 1 and not self.together)


def reach(places: Iterable[str]) -> Goal:
    """The goal of ending a move on any one of these spaces."""
    places = tuple(places)
    return Goal(f"reach {' or '.join(places)}", "reach", places)
