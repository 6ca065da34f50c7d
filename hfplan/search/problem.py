"""What the kernel and the reference take and give: numbers only.

A *place* is a space of the board. A *node* is a place at one stage of a trip that must visit
others on the way; a trip with no such stages has one node for each place. An *arc* is a link in one
direction. A *strip index* is a position on the fuel strip, in black-line steps from its light end.
A *variant* is the ship with one set of cards and chits still aboard.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from hfplan.files.errors import InputError
from hfplan.rulebook.seasons import CYCLE

# What entering a place does: the bits of Terrain.marks. kernel/tables.pxd repeats these values.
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
PERISHES = 65536  # whatever stands here is lost when one of Problem.perishing_turns ends

ONE_WAY = 8  # in Network.arc_marks, whose three low bits are the seasons in which the arc is open
RED = 2  # seasons are numbered as in rulebook.seasons.SEASONS

TOP_INDEX = 80  # of any strip: with MAX_DENOMINATOR it fills the 24 bits of a label's fuel
NO_START = -128  # in Drive.thrust
ANY_SIZE = 1000  # in Drive.unaided_size

MAX_THRUST = 120
MAX_BONUS = 255
MAX_HAZARDS = 1000
MAX_TURNS = 240
MAX_DENOMINATOR = 100_000
MAX_MEMORY = 2 * 2**30
LABEL_LIMIT = 200_000  # see Problem.mag_sail_rivals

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
    shift: Sequence[int] | None  # by strip index: where losing cards moves the wet chit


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
    acetylene: "array[int]"  # by place: the highest strip index whose price the site can pay, or -1
    terrain: Terrain
    burnt: Terrain | None  # once an aerobrake has destroyed its sails
    bonus: int = 0  # burns in hand as the move starts
    extra_burns: int = 0  # that may be paid for beyond net thrust
    least_thrust: int = 0  # with which it moves at all
    lander_fuel: bool = False  # too little thrust for a site is made up by paying its size
    jettison: bool = True  # see Problem.jettison
    # The fuel steps that must be aboard as the turn starts.
    fewest_steps: int = 0
    most_steps: int = TOP_INDEX
    one_space: bool = False  # its move ends in the first space


class Start(NamedTuple):
    """A ship that stands ready at the end of a turn; 0 is before the first."""

    node: int
    strip_index: int
    turn: int = 0
    variant: int = 0
    hazards: int = 0
    risk: int = 0
    aqua: int = 0  # spent so far: see Problem.counts_aqua


class Bound(NamedTuple):
    """The costs of a known plan. A ship that could at best match them is dropped."""

    turn: int
    hazards: int
    risk: int
    fuel_steps: int = 0
    aqua: int = 0


@dataclass(frozen=True)
class Problem:
    network: Network
    class_tops: Sequence[int]  # the highest strip index of each class, from wisp (+2) to tug (-2)
    dry_indexes: Sequence[int]  # by variant
    drives: Sequence[Drive]
    starts: Sequence[Start]
    seasons: Sequence[int]  # by turn, from turn 1; its length is the limit on turns
    perishing_turns: Sequence[bool]  # by turn, from turn 1: see PERISHES
    odds_known: bool  # risk is a sum of RISK; otherwise it is the worst belt result
    flyby_once: bool = False
    max_hazards: int = MAX_HAZARDS
    # Aqua has bought the fuel, so the cost is the start's Aqua and not the fuel steps spent.
    counts_aqua: bool = False
    # Given goals, only the front of their arrivals with `reserve` steps aboard is complete.
    goals: Sequence[int] = ()
    reserve: int = 0
    # Another leg follows, so an arrival at a goal is beaten only by one with as much fuel left.
    # This is for problems that count Aqua.
    goals_go_on: bool = False
    bounds: Sequence[Bound] = ()
    # The ship must leave a perishing place again, so a later turn of the same season may be better.
    leaves_perishing: bool = False
    # The Mag Sail's bound: drop a label once this many beat it in all but the belts it has used.
    # Past LABEL_LIMIT labels one is enough, and the kernel cuts more: see docs/search.md.
    mag_sail_rivals: int | None = None
    max_memory: int = MAX_MEMORY

    @property
    def phases(self) -> Sequence[int]:
        """By turn. A move gains nothing by waiting for a later turn of the same phase."""
        turns = range(len(self.seasons))
        return [turn % len(CYCLE) for turn in turns] if self.leaves_perishing else self.seasons

    @property
    def jettison(self) -> bool:
        """Whether fuel can be thrown away.

        If not, more fuel is no longer better, being heavier, and nor is a bonus that saves fuel.
        Then only labels with the same fuel and the same bonuses are compared.
        """
        return all(drive.jettison for drive in self.drives)

    @property
    def prunes_by_goals(self) -> bool:
        """Whether an arrival at a goal rules out every label that has cost as much."""
        if any(drive.bonus for drive in self.drives):
            return False  # of equal arrivals, the one that has kept its isofuel is wanted
        if not self.goals_go_on:
            return bool(self.goals)
        # Ships that go on are alike only at one goal, with the same cards, and free to wait.
        if len(self.goals) != 1 or len(self.dry_indexes) != 1 or not self.jettison:
            return False
        place = self.network.place[self.goals[0]]
        return not any(drive.terrain.marks[place] & PERISHES for drive in self.drives)


class Arrival(NamedTuple):
    """A ship standing at the end of a turn, which no other there beats."""

    turn: int
    variant: int
    strip_index: int
    fuel_steps: int  # spent since its start
    aqua: int  # its start's
    hazards: int
    risk: int
    worst_belt: int
    burns: int  # paid
    label: int


class FoundMove(NamedTuple):
    """The move that led to an arrival."""

    previous: int  # the label that it set out from
    turn: int
    drive: int
    jettison: int
    nodes: tuple[int, ...]  # the start first


class Solution(Protocol):
    """A finished search. A label below `len(problem.starts)` is that start."""

    @property
    def complete(self) -> bool:
        """False if a bound was met, so that better routes may exist."""

    @property
    def settled(self) -> int:
        """How many mid-move labels were expanded."""

    def arrivals(self, node: int) -> list[Arrival]: ...

    def move_to(self, label: int) -> FoundMove | None: ...


class SearchTooLarge(InputError):
    def __init__(self, limit: int) -> None:
        super().__init__(
            f"the search needs more than its limit of {limit // 2**20} MB, or than is free",
            mend="Lower --max-turns or --max-hazards, or leave out --exact.",
        )
