"""A plan of whole turns that the engine has played."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import prod

from hfplan.engine.action import Action
from hfplan.engine.plan.read import Plan as PlanFile
from hfplan.engine.plan.read import PlanTurn
from hfplan.engine.state import Stack, State
from hfplan.planning.missions.deeds import Act, Fill, Ride
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.opening import ME
from hfplan.planning.missions.refuelling import AQUA
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.risk import Risk


@dataclass(frozen=True)
class Entry:
    """One thing to do, which may take several actions."""

    year: int
    deed: Act | Fill | Ride | PlannedMove
    actions: tuple[Action, ...]
    before: State
    after: State
    craft: Stack  # afterwards
    place: str  # likewise, even if nothing is left of the craft
    odds: Fraction
    aqua: int
    bought: int = 0  # hazard rolls


@dataclass(frozen=True)
class Itinerary:
    mission: Mission
    start: State
    entries: tuple[Entry, ...]
    turns: int
    aqua: int
    hazards: int  # the rolls that are left to the dice

    @property
    def odds(self) -> Fraction:
        """That every roll succeeds: no card harmed and every site claimed."""
        return prod((entry.odds for entry in self.entries), start=Fraction(1))

    @cached_property
    def moves(self) -> list[PlannedMove]:
        return [entry.deed for entry in self.entries if isinstance(entry.deed, PlannedMove)]

    @property
    def craft(self) -> Stack:
        """As the plan leaves it."""
        return self.entries[-1].craft

    @property
    def tanks_bought(self) -> int:
        fills = (entry.deed for entry in self.entries if isinstance(entry.deed, Fill))
        return sum(fill.tanks for fill in fills if fill.method == AQUA)

    @property
    def fuel_steps(self) -> int:
        """All that are gone: burnt or jettisoned."""
        fills = (e for e in self.entries if isinstance(e.deed, Fill) and e.deed.dump)
        dumped = sum(entry.before.stacks[ME, entry.craft.name].fuel_steps for entry in fills)
        return self.route.fuel_steps + dumped

    @cached_property
    def route(self) -> Plan:
        """The moves alone."""
        return Plan(self.mission.trip, tuple(self.moves))

    @property
    def risk(self) -> Risk:
        return self.route.risk

    @cached_property
    def years(self) -> dict[int, list[Entry]]:
        """Those in which anything is done."""
        return {year: list(each) for year, each in groupby(self.entries, lambda e: e.year)}

    def plan(self, map_: str | None = None, card_files: tuple[str, ...] = ()) -> PlanFile:
        turns = (
            PlanTurn(tuple(action for entry in entries for action in entry.actions), year)
            for year, entries in self.years.items()
        )
        played, box = tuple(t for t in turns if t.actions), self.mission.trip.situation.box_file
        return PlanFile(self.start, played, False, ME, map_, card_files, box=box)
