"""A mission as the player asks for it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from hfplan.engine.cards import patent
from hfplan.engine.state import LEO, Turn
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.editions import HF4
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue

if TYPE_CHECKING:
    from hfplan.engine.modules.chits.pieces import Hunt

MAX_GOALS = 24
FREIGHTER = "freighter"  # the craft, and the name of its stack

Verb = Literal[
    "reach",
    "prospect",
    "refuel",
    "drop",
    "jettison",
    "collect",
    "industrialize",
    "produce",
    "discover",
]


@dataclass(frozen=True)
class Goal:
    text: str  # as the player wrote it
    verb: Verb
    places: tuple[str, ...] = ()  # any one will do; none is wherever the verb implies
    cards: tuple[Card, ...] = ()
    cargo: int = 0  # mass to drop besides the cards
    tanks: int | None = None  # of fuel to drop; None leaves it to the planner
    method: str | None = None  # of refuelling
    stack: str = ""  # the outpost that a drop forms, or that is collected
    collected: bool = False  # a later goal comes back for what this one drops
    count: int = 1  # of chits to discover
    craft: str = ""  # that takes a product; a freighter is started if there is none


@dataclass(frozen=True)
class Waiting:
    """Cards that stand in an outpost when the mission begins."""

    stack: str
    place: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Mission:
    trip: Trip  # the ship, its start and the limits; its visits and reserve apply to one-goal trips
    catalogue: Catalogue
    goals: tuple[Goal, ...]
    waiting: tuple[Waiting, ...] = ()
    elevators: tuple[tuple[str, str], ...] = ()  # the ends of each that is built
    products: tuple[tuple[str, str], ...] = ()  # in 2010: a factory's site, and its patent
    boost: bool = False  # the ship's white-side patents start in the hand
    aqua: int | None = None  # the most to spend
    refuels_anywhere: bool = False
    hurried: bool = False  # any plan will do, so only the fullest loads are tried
    buys: bool = True  # whether Aqua may go on fuel and FINAO
    # From a game in progress.
    used: int = 0  # of the first turn, as in a label
    closed: frozenset[str] = frozenset()  # sites that are busted, or claimed by others
    in_leo: frozenset[str] = frozenset()  # patents that need no boost
    # Space Diamonds, whose missions the tour's search plans.
    hunt: "Hunt | None" = None
    keeps_chits: bool = False
    turn: Turn = field(default_factory=Turn)  # the first, so far

    @property
    def boosted(self) -> tuple[Card, ...]:
        if not self.boost or self.trip.origin != LEO:
            return ()
        crew_in_hand = self.trip.situation.edition.name != HF4.name  # in HF4 it starts in LEO
        return tuple(
            card
            for card in self.trip.ship.cards
            if (card.side == "white" and not card.human) or (card.deck == "crew" and crew_in_hand)
            if patent(card) not in self.in_leo
        )
