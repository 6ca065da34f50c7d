"""What the kernel and the reference take and give: numbers only.

A *place* is a space of the board. A *node* is a place at one stage of a trip that must visit
others on the way; a trip with no such stages has one node for each place. An *arc* is a link in one
direction. A *strip index* is a position on the fuel strip, in black-line steps from its light end.
A *variant* is the ship with one set of cards and chits still aboard.
"""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import log2
from typing import NamedTuple, Protocol

from hfplan.files.errors import InputError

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
REPAIRS = 1 << 17  # a ship that stops here loses its glitch
AEROBRAKE_PATH = 1 << 18  # a stop here is legal, but is avoided among equal routes
ENDS_MOVE = 1 << 19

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
MAG_SAIL_RIVALS = 4  # see Problem.mag_sail_rivals
LABEL_LIMIT = 200_000

# Chances multiply, so risks are logarithms and add. Each chance is a ratio of numbers up to 18, and
# at this many units to a halving the logarithm of each prime in those is within 0.03 of a whole
# number. So equal odds get equal sums, and unequal ones keep their order to one part in a million.
HALVING = 493924
MAX_RISK = 1 << 30


def risk_of_ratio(safe: int, outcomes: int) -> int:
    """The risk of a roll that is safe in so many of its outcomes."""
    return round(HALVING * log2(outcomes / safe))


RISK = (0, *(risk_of_ratio(faces, 6) for faces in range(1, 7)))  # by safe faces; none bars the way

# The tie-break cost. A route's spaces never add up to a roll, nor its rolls to a stop, and so on.
PER_SPACE = 1
PER_ROLL = 1 << 9
PER_AEROBRAKE_STOP = 1 << 15
PER_REPEATED_FLYBY = 1 << 18
MAX_TIE_BREAK_COST = (1 << 21) - 1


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
    repaired_as: int  # the variant if it stops at a place that REPAIRS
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
    # The fuel steps that must be aboard as the move starts, after any jettison.
    fewest_steps: int = 0
    most_steps: int = TOP_INDEX
    one_space: bool = False  # its move ends in the first space
    unpowered: bool = False  # it takes only ONE_WAY arcs, and gains no bonus
    acetylene_pays_burn: bool = False  # the lander burn of an acetylene liftoff is free

    def with_terrains(self, change: Callable[[Terrain], Terrain]) -> "Drive":
        return replace(self, terrain=change(self.terrain), burnt=self.burnt and change(self.burnt))


class Start(NamedTuple):
    """A ship that stands ready at the end of a turn, after any flare; 0 is before the first."""

    node: int
    strip_index: int
    turn: int = 0
    variant: int = 0
    hazards: int = 0
    risk: int = 0
    aqua: int = 0  # spent so far: see Problem.counts_aqua


class Bound(NamedTuple):
    """The costs of a plan that is known already."""

    turn: int
    hazards: int
    risk: int
    fuel_steps: int = 0
    aqua: int = 0
    tie_break_cost: int = MAX_TIE_BREAK_COST  # in a search for ties, costlier ones may be left out


@dataclass(frozen=True)
class Problem:
    network: Network
    class_tops: Sequence[int]  # the highest strip index of each class, from wisp (+2) to tug (-2)
    dry_indexes: Sequence[int]  # by variant
    drives: Sequence[Drive]
    starts: Sequence[Start]
    # These three are by turn, from turn 1, and repeat every 12. Their length is the limit on turns.
    seasons: Sequence[int]
    perishing_turns: Sequence[bool]  # see PERISHES
    flare_turns: Sequence[bool]
    # By variant and place: the risk of standing there as one of the flare turns ends.
    flare_risks: Sequence["array[int]"]
    odds_known: bool  # risk is a sum of logarithms; otherwise it is the worst belt result
    flyby_once: bool = False
    max_hazards: int = MAX_HAZARDS
    max_risk: int = MAX_RISK
    roll_risks: Sequence[int] = RISK  # of a belt or glitch roll, by its safe faces
    # Aqua has bought the fuel, so the cost is the start's Aqua and not the fuel steps spent.
    counts_aqua: bool = False
    # Given goals, only the front of their arrivals with `reserve` steps aboard is complete.
    goals: Sequence[int] = ()
    reserve: int = 0
    # Another leg follows, so an arrival at a goal is beaten only by one with as much fuel left.
    # This is for problems that count Aqua.
    goals_go_on: bool = False
    # Where the ship must get to in the end, if the goals are only stops. The bounds apply there.
    final_goals: Sequence[int] = ()
    bounds: Sequence[Bound] = ()  # a ship that could at best match one of these is dropped
    # Given these, it is a search for ties: a ship that could match none of them is dropped, and the
    # tie-break cost is one more criterion. Such a search does not count Aqua.
    ties_with: Sequence[Bound] = ()
    # The ship must leave a perishing place again, so a later turn of the same season may be better.
    leaves_perishing: bool = False
    # The Mag Sail's bound: drop a label once this many beat it in all but the belts it has used.
    # Past LABEL_LIMIT labels one is enough, and the kernel cuts more: see docs/search.md.
    mag_sail_rivals: int | None = None
    max_memory: int = MAX_MEMORY
    max_work: int | None = None  # the kernel gives up after comparing so many pairs of labels

    def without_danger(self) -> "Problem":
        """The same problem with no hazards or risk, so that fronts are only of fuel and turns.

        A roll that is certain to cost a card still bars the way.
        """

        def safe(terrain: Terrain) -> Terrain:
            marks = array("i", (mark & ~(ROLL | FACTORY_ROLL) for mark in terrain.marks))
            return replace(terrain, marks=marks)

        return replace(
            self,
            drives=[drive.with_terrains(safe) for drive in self.drives],
            odds_known=True,
            roll_risks=[0] * len(RISK),
            flare_turns=[False] * len(self.flare_turns),
        )

    @property
    def periods(self) -> list[int]:
        """Number each turn by its period: a run of turns through which a ship may wait for free."""
        perishing = (ends and self.leaves_perishing for ends in self.perishing_turns)
        return list(accumulate(map(any, zip(self.flare_turns, perishing, strict=True)), initial=0))

    @property
    def jettison(self) -> bool:
        """Whether fuel can be thrown away.

        If not, more fuel is no longer better, being heavier, and nor is a bonus that saves fuel.
        Then only labels with the same fuel and the same bonuses are compared.
        """
        return all(drive.jettison for drive in self.drives)

    @property
    def may_gain_fuel(self) -> bool:
        """Whether the ship may come by more fuel steps: at a stop, or by losing mass."""
        terrains = (each for drive in self.drives for each in (drive.terrain, drive.burnt))
        return self._stops_on_the_way or any(terrain and terrain.shift for terrain in terrains)

    @property
    def _stops_on_the_way(self) -> bool:
        return bool(self.final_goals) and not set(self.goals) <= set(self.final_goals)

    @property
    def prunes_by_goals(self) -> bool:
        """Whether an arrival at a goal rules out every label that has cost as much."""
        if self.ties_with or any(drive.bonus for drive in self.drives):
            return False  # of equal arrivals, the plainest or the one with most isofuel is wanted
        if self._stops_on_the_way:
            return False
        if not self.goals_go_on:
            return bool(self.goals)
        # Ships that go on are alike only at one goal, with the same cards, and free to wait.
        if len(self.goals) != 1 or len(self.dry_indexes) != 1 or not self.jettison:
            return False
        place = self.network.place[self.goals[0]]
        perishes = any(drive.terrain.marks[place] & PERISHES for drive in self.drives)
        return not perishes and not self.flare_risks[0][place]


class Arrival(NamedTuple):
    """A ship standing at the end of a turn, after any flare, which no other there beats."""

    turn: int
    variant: int
    strip_index: int
    fuel_steps: int  # spent since its start
    aqua: int  # its start's
    hazards: int
    risk: int
    worst_belt: int
    burns: int  # paid
    tie_break_cost: int  # 0 except in a search for ties
    label: int


class FoundMove(NamedTuple):
    """The move that led to an arrival."""

    previous: int  # the label that it set out from
    turn: int
    drive: int
    jettison: int
    nodes: tuple[int, ...]  # the start first
    free_burn: bool  # it lifts off by acetylene, which pays for the lander burn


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
