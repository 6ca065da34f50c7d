"""Trips in Space Diamonds: the fastest that collects some chits, and those of a mission.

They are exact over every move, discovery and refuel, and every use of the chits that are held at
the start. Every roll succeeds.
"""

from dataclasses import dataclass
from fractions import Fraction

from hfplan.engine.modules.chits.actions import Discover
from hfplan.engine.modules.chits.pieces import Chit
from hfplan.engine.move import Flight
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.engine.plan.read import Plan, PlanTurn
from hfplan.planning.tour.planner import Planner
from hfplan.planning.tour.play import Deed, Table, from_the_turns_start
from hfplan.planning.tour.quest import Quest, Round


@dataclass(frozen=True)
class Tour:
    quest: Quest
    years: dict[int, tuple[Deed, ...]]

    @property
    def deeds(self) -> list[Deed]:
        return [deed for deeds in self.years.values() for deed in deeds]

    @property
    def flights(self) -> list[Flight]:
        return [deed.move.flight for deed in self.deeds if deed.move]

    @property
    def sites(self) -> list[str]:
        """Where its chits come from, in order."""
        return [deed.craft.at for deed in self.deeds if isinstance(deed.action, Discover)]

    @property
    def spent(self) -> list[Chit]:
        return [chit for deed in self.deeds for chit in deed.spent]

    @property
    def hazards(self) -> int:
        return sum(len(flight.rolls) for flight in self.flights)

    @property
    def odds(self) -> Fraction:
        """That no roll is a 1."""
        return HAZARD_ODDS**self.hazards

    def plan(self, map_: str | None) -> Plan:
        start = self.quest.start
        turns = (
            PlanTurn(tuple(d.action for d in deeds), year) for year, deeds in self.years.items()
        )
        return from_the_turns_start(Plan(start, tuple(turns), lone_player=start.active, map=map_))


def plan_tour(quest: Quest) -> Tour | None:
    if len(quest.sites) < quest.count or quest.least_turns > quest.max_turns:
        return None
    planner, start = Planner(Round(quest)), quest.start
    if not (course := planner.flawless(quest.least_turns) or planner.fastest()):
        return None
    played = Table(start, planner.moves.fuel.activation).follow(course, planner.moves)
    deeds = [each for each in played if isinstance(each, Deed)]
    years = range(start.year, start.year + course.turns)
    return Tour(quest, {y: tuple(d for d in deeds if d.before.year == y) for y in years})
