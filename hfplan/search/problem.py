"""What the kernel and the reference take and give: numbers only.

A *place* is a space of the board. A *node* is a place at one stage of a trip that must visit
others on the way; a trip with no such stages has one node for each place. An *arc* is a link in one
direction. A *rank* is a position on the fuel strip, in black-line steps from its light end.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from hfplan.files.errors import InputError
from hfplan.rulebook.seasons import CYCLE

# What entering a place does: the bits of Terrain.marks. _kernel.pyx repeats these values.
BURN = 1
LANDER = 2
HALF = 4  # with LANDER
SITE = 8
ROLL = 16  # a hazard roll
AEROBRAKE = 32
BELT = 64
BELT_ROLL = 128
FLYBY = 256
OBERTH = 512
DARK = 1024  # solar cards fail
BARRED = 2048
NO_STOP = 4096
ASSIST = 8192  # factory-assist, unless next to a lander burn
ASSIST_PAST_LANDERS = 16384
FACTORY_ROLL = 32768  # using the factory takes a hazard roll
PERISHES = 65536  # whatever stands here is lost when a doomed turn ends

ONE_WAY = 8  # in Network.arc_marks, whose three low bits are the seasons in which the arc is open
RED = 2  # seasons are numbered as in rulebook.seasons.SEASONS

TOP_RANK = 80  # of any strip: with MAX_DENOMINATOR it fills the 24 bits of a label's fuel
NO_START = -128  # in Drive.thrust
ANY_SIZE = 1000  # in Drive.unaided_size

MAX_THRUST = 120
MAX_BONUS = 255
MAX_HAZARDS = 1000
MAX_TURNS = 240
MAX_DENOMINATOR = 100_000
MAX_MEMORY = 2 * 2**30
PATIENCE = 200_000  # labels; see Problem.rivals

# Chances multiply, so risks are logarithms and add: RISK[n] is -log(n/6), for a roll with n safe
# faces. At 78005 units to a halving the logarithms of 3 and 5 are within 0.005 of whole numbers, so
# equal odds get equal sums, and unequal ones keep their order.
HALVING = 78005
_LOG = {1: 0, 2: HALVING, 3: 123635, 4: 2 * HALVING, 5: 181122, 6: HALVING + 123635}
RISK = (0, *(_LOG[6] - _LOG[faces] for faces in range(1, 7)))  # no safe face bars the way


@dataclass(frozen=True)
class Network:
    """The board's links, as flat arrays."""

    place: "array[int]"  # by node
    stop_as: "array[int]"  # by node: where a ship that stops there stands
    first_arc: "array[int]"  # by node, and one more: its arcs run up to the next node's first
    head: "array[int]"  # by arc: the node that it enters
    arc_marks: "array[int]"
    first_onward: "array[int]"  # by arc, and one more: an index into `onward`
    onward: "array[int]"  # twice an arc that may follow in the same move, plus 1 for a pivot
    size: "array[int]"  # by place
    flyby: "array[int]"  # by place * 3 + season


@dataclass(frozen=True)
class Terrain:
    """What each place does to one set of cards, and what the ship is when its move ends."""

    marks: "array[int]"  # by place
    hardness: "array[int]"  # by place: the least rad-hardness exposed to a belt there
    glitch_faces: int  # the safe faces of a glitch roll; 6 if none is made
    ends_as: int  # a variant
    shift: Sequence[int] | None  # by rank: where losing cards moves the wet chit


@dataclass(frozen=True)
class Drive:
    """One way to activate a thruster."""

    variant: int
    thrust: "array[int]"  # by starting place: net thrust before the weight class, or NO_START
    weighed: bool  # whether the weight class counts
    afterburn: int  # fuel steps
    numerator: int  # of the fuel steps for a burn
    denominator: int
    can_pay: bool  # false with the wrong grade of fuel
    pivots: int
    oberth: int  # bonus burns
    mag_sail: bool
    any_season: bool
    unaided_size: int  # the largest site that it may land on, or -1 if net thrust decides
    fails_on: int  # the marks that end its use for the move
    acetylene: "array[int]"  # by place: the highest rank whose price the site can pay, or -1
    terrain: Terrain
    burnt: Terrain | None  # once an aerobrake has destroyed its sails
    bonus: int = 0  # burns in hand as the move starts
    extra_burns: int = 0  # that may be paid for beyond net thrust
    least_thrust: int = 0  # with which it moves at all
    lander_fuel: bool = False  # too little thrust for a site is made up by paying its size
    jettison: bool = True  # see Problem.jettison
    # The fuel steps that must be aboard as the turn starts.
    fewest_steps: int = 0
    most_steps: int = TOP_RANK
    one_space: bool = False  # its move ends in the first space


class Start(NamedTuple):
    """A ship that stands ready at the end of a turn; 0 is before the first.

    Its `ledger` is the fuel steps gone plus its rank, a sum that only losing mass changes. The
    search treats it as a cost that the label carries, so chained legs may put their own in it.
    """

    node: int
    rank: int
    ledger: int
    turn: int = 0
    variant: int = 0
    hazards: int = 0
    risk: int = 0


@dataclass(frozen=True)
class Problem:
    network: Network
    class_tops: Sequence[int]  # the heaviest rank of wisp (+2) to tug (-2), which ends the strip
    floors: Sequence[int]  # by variant, which is the cards and chits still aboard: its dry rank
    drives: Sequence[Drive]
    starts: Sequence[Start]
    seasons: Sequence[int]  # by turn, from turn 1; its length is the limit on turns
    doomed: Sequence[bool]  # by turn, from turn 1: see PERISHES
    odds_known: bool  # risk is a sum of RISK; otherwise it is the worst belt result
    flyby_once: bool = False
    max_hazards: int = MAX_HAZARDS
    # Given goals, only the front of their ends with `reserve` steps aboard is complete.
    goals: Sequence[int] = ()
    reserve: int = 0
    # Another leg follows, so an end there is beaten only by one with as much fuel and no more
    # in its ledger, not by one with fewer steps gone.
    goals_go_on: bool = False
    # The cards left at an end do not matter, so one with its sails may hide one without.
    costs_only: bool = False
    # Risk only settles ties, so an end with fewer hazards may hide one with less risk.
    hazards_first: bool = False
    # Only fuel and turns matter, so ends may lack their hazards and risk. A sure loss still bars.
    fearless: bool = False
    # By ledger, up to TOP_RANK, and by turn, never rising: a ship that has spent more may be lost.
    most_spent: Sequence[Sequence[int]] | None = None
    # The ship must leave a perishing place again, so a later turn of the same season may be better.
    shuns_doom: bool = False
    # The Mag Sail's bound: drop a label once this many beat it in all but the belts it has used.
    # Once PATIENCE runs out one is enough, and the kernel cuts more: see docs/search.md.
    rivals: int | None = None
    max_memory: int = MAX_MEMORY
    # Past this many labels for each arc, the kernel's dearer shortcuts and its threads pay.
    large: int = 8
    # Past this many pairs of a ready ship and a drive for each arc, a turn's drives are pooled.
    crowd: int = 8

    @property
    def phases(self) -> Sequence[int]:
        """By turn. A move gains nothing by waiting for a later turn of the same phase."""
        turns = range(len(self.seasons))
        return [turn % len(CYCLE) for turn in turns] if self.shuns_doom else self.seasons

    @property
    def jettison(self) -> bool:
        """Without it more fuel is no longer better, being heavier, and nor is a bonus that saves
        fuel. Then only labels with the same fuel and the same bonuses are compared.
        """
        return all(drive.jettison for drive in self.drives)

    @property
    def prunes_by_goals(self) -> bool:
        """Ends that go on are alike only at one goal, with the same cards, and free to wait."""
        if any(drive.bonus for drive in self.drives):
            return False  # of equal ends, the one that has kept its isofuel is wanted
        if not self.goals_go_on:
            return bool(self.goals)
        if len(self.goals) != 1 or len(self.floors) != 1 or not self.jettison:
            return False
        place = self.network.place[self.goals[0]]
        return not any(drive.terrain.marks[place] & PERISHES for drive in self.drives)


class End(NamedTuple):
    """A ship standing at the end of a turn, which no other there beats."""

    turn: int
    variant: int
    rank: int
    ledger: int
    hazards: int
    risk: int
    worst_belt: int
    burns: int  # paid
    label: int


class Leg(NamedTuple):
    """The move that led to an end."""

    previous: int  # the label that it set out from
    turn: int
    drive: int
    jettison: int
    nodes: tuple[int, ...]  # the start first


class Found(Protocol):
    """A finished search. A label below `len(problem.starts)` is that start."""

    @property
    def complete(self) -> bool:
        """False if a bound was met, so that better routes may exist."""

    @property
    def settled(self) -> int:
        """How many mid-move labels were expanded."""

    def ends(self, node: int) -> list[End]: ...

    def leg(self, label: int) -> Leg | None: ...


class SearchTooLarge(InputError):
    def __init__(self, limit: int) -> None:
        super().__init__(
            f"the search needs more than its limit of {limit // 2**20} MB, or than is free",
            mend="Lower --max-turns or --max-hazards, or leave out --exact.",
        )
