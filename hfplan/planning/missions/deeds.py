"""What leads from one label to the next, kept so that the plan can be written out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from hfplan.ship.card import Grade

if TYPE_CHECKING:
    from hfplan.planning.missions.legs import Searched


@dataclass(frozen=True)
class Act:
    """Actions at one place in one turn, as a plan writes them."""

    lines: tuple[str, ...]
    goal: int | None = None  # the one that they meet
    price: int = 0  # in Aqua, before any that a privilege pays back
    launch: str | None = None  # the factory where they start a freighter, which flies on
    ends_turn: bool = False  # they wait until all else in their turn is done


@dataclass(frozen=True)
class Fill:
    """Fuel taken on in one turn."""

    method: str
    tanks: int  # loaded
    made: int  # of which the rest are thrown away
    grade: Grade
    dump: bool  # the fuel aboard is jettisoned first, so as not to lower the grade


@dataclass(frozen=True)
class Ride:
    """The whole stack goes along a space elevator."""

    to: str
    tanks: int  # of its fuel, which go along


class Flown(NamedTuple):
    """The moves of one leg."""

    searched: "Searched"
    label: int


Deed = Act | Fill | Ride | Flown
