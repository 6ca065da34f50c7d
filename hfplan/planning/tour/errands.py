"""A mission's goals as an agenda, and the position that it starts from."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hfplan.engine.modules.chits.pieces import Hunt
from hfplan.engine.state import LEO, State
from hfplan.planning.missions.mission import Goal, Mission
from hfplan.planning.missions.opening import opening
from hfplan.planning.tour.agenda import Agenda, Need, Progress, Step, Verb


class Errand(NamedTuple):
    """One step of a goal."""

    verb: Verb
    places: frozenset[str] | None
    stays: bool  # it is done where the ship stands
    goal: int | None  # that it completes
    refuels: bool = False  # the ship may first refuel as often as it likes


def start_of(mission: Mission) -> State:
    state = opening(mission, aqua=0)[0].with_part(mission.hunt or Hunt())
    return replace(state, turn=mission.turn)


class Errands(Agenda):
    def __init__(self, mission: Mission) -> None:
        start, self._mission = start_of(mission), mission
        steps = sum(self._size(number) for number in range(len(mission.goals)))
        super().__init__(start, mission.trip, Progress(steps), keeps_chits=mission.keeps_chits)
        self._errands = [e for n, goal in enumerate(mission.goals) for e in self._split(n, goal)]

    @property
    def may_end_at_home(self) -> bool:
        return any(LEO in goal.places for goal in self._mission.goals)

    def stays(self, progress: Progress) -> bool:
        return self._errands[-progress.steps].stays

    def steps_from(self, need: Need) -> Iterator[Step]:
        errand = self._errands[-need.progress.steps]
        yield Step(errand.verb, errand.places, Progress(need.progress.steps - 1), errand.goal)
        if errand.refuels or self._mission.refuels_anywhere:
            yield Step("refuel", self.wells, need.progress)

    def _size(self, number: int) -> int:
        goals = self._mission.goals
        return goals[number].count + (goals[number].verb == "refuel" and number < len(goals) - 1)

    def _split(self, number: int, goal: Goal) -> Iterator[Errand]:
        stays = not goal.places
        if goal.verb == "reach":
            yield Errand("arrive", frozenset(goal.places), stays, number)
        elif goal.verb == "discover":
            sites = self.sites.intersection(goal.places or self.sites)
            yield from [Errand("discover", sites, stays, None)] * (goal.count - 1)
            yield Errand("discover", sites, stays, number)
        elif self._size(number) == 1:
            yield Errand(
                "refuel", self.wells.intersection(goal.places or self.wells), stays, number
            )
        else:
            yield Errand("arrive", self.wells.intersection(goal.places or self.wells), stays, None)
            yield Errand("arrive", None, True, number, refuels=True)
