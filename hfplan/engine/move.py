"""A move as the player declares it, and as it turned out."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.thrust import Activation, NetThrust

# "unaided" is a freighter's own way on to and off a small site (1B4b), and anyone's where there is
# no size test. "fuelled" is paid for in lander fuel, in the 2010 game.
Method = Literal["powered", "aerobrake", "factory-assist", "acetylene", "unaided", "fuelled"]
RollKind = Literal["crash", "aerobrake", "factory-assist", "belt", "glitch"]
HAZARD_ROLLS: tuple[RollKind, ...] = ("crash", "aerobrake", "factory-assist")

# A die, a roll bought off (H7e), or None: not rolled yet, and taken to succeed.
Die = int | Literal["finao"] | None


@dataclass(frozen=True, slots=True)
class Move:
    """A declared move. What is None is chosen: legal first, then safest, then cheapest."""

    path: tuple[str, ...]  # space ids, the start first
    thruster: str | None = None  # a card id
    supports: tuple[str, ...] | None = None  # the card ids of its whole chain, radiators included
    afterburn: bool = False
    liftoff: Method | None = None
    landing: Method | None = None
    dice: tuple[Die, ...] = ()  # for the move's rolls, in order
    isofuel: int = 0  # chits spent, whose bonus burns are in hand from the start (iE3b)
    switched_off: tuple[str, ...] = ()  # filled in: the cards that would bar its aerobrakes (J3)


@dataclass(frozen=True, slots=True)
class Roll:
    kind: RollKind
    space: str
    die: Die
    safe: Fraction  # the chance, before the die is thrown, that no card is lost or turned light
    modifier: int = 0  # added to a belt's die (H10)
    # Each card that the roll could harm, and the chance that it does. Not given for hazard rolls.
    endangers: tuple[tuple[Card, Fraction], ...] = ()
    glitches: Fraction = Fraction(0)  # the chance that a freighter's cargo fails instead (1B6e)
    finao_price: int = 0  # in Aquas, for a hazard roll (H7e)


@dataclass(frozen=True, slots=True)
class Step:
    """Entering one space, with the pivot that it took to leave the space before."""

    space: str
    pivot: bool = False
    bonus_pivot: bool = False  # the pivot was free
    paid_burns: int = 0  # for the pivot and the space together
    bonus_burns: int = 0  # spent, likewise
    gained: int = 0  # bonus burns
    rolls: tuple[Roll, ...] = ()
    lost: tuple[Card, ...] = ()
    thruster_failed: bool = False  # here; the rest of the move is coasting
    # The roll that a freighter, not glitched so far, would make here if a belt had glitched it.
    if_glitched: Roll | None = None


@dataclass(frozen=True, slots=True)
class Flight:
    """A legal move, worked through."""

    move: Move  # with every choice filled in
    year: int
    before: Ship
    after: Ship  # after a failed hazard roll, only what is left of its heavy radiators (E7d)
    activation: Activation
    net_thrust: NetThrust
    steps: tuple[Step, ...]  # one for each space entered; fewer if a die cut the move short
    fuel_steps: int  # the afterburn included
    water_paid: int = 0  # from the site, for an acetylene liftoff
    aqua_paid: int = 0  # for FINAO
    lost: tuple[Card, ...] = ()  # every card lost, at activation or on the way
    lightened: tuple[Card, ...] = ()  # heavy radiators turned light
    wrecked: bool = False  # the spacecraft is no more, and the move ended where it was lost
    halted: bool = False  # a failed hazard roll ended the move, and did no more (iE4a)
    emergency_sail: bool = False  # one space, for nothing (iE5)
    lander_fuel: int = 0  # the fuel steps that were paid to lift off and to land

    @property
    def end(self) -> str:
        return self.steps[-1].space if self.steps else self.move.path[0]

    @property
    def paid_burns(self) -> int:
        return sum(step.paid_burns for step in self.steps)

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(roll for step in self.steps for roll in step.rolls)
