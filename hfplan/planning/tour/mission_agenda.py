"""A mission's goals as an agenda."""

from collections.abc import Iterator
from typing import NamedTuple

from hfplan.engine.state import LEO
from hfplan.planning.missions.mission import Mission
from hfplan.planning.plans.goal import Goal
from hfplan.planning.tour.agenda import Agenda, AgendaStep, Progress, Remaining, Verb


class Subgoal(NamedTuple):
    """One step of a goal."""

    verb: Verb
    places: frozenset[str] | None
    stays: bool  # it is done where the ship stands
    goal: int | None  # that it completes
    refuels: bool = False  # the ship may first refuel as often as it likes


class MissionAgenda(Agenda):
    def __init__(self, mission: Mission) -> None:
        start, self._mission = mission.start, mission
        steps = sum(self._size(number) for number in range(len(mission.goals)))
        super().__init__(start, mission.trip, Progress(steps), keeps_chits=mission.keeps_chits)
        self._subgoals = [e for n, goal in enumerate(mission.goals) for e in self._split(n, goal)]

    @property
    def may_end_at_home(self) -> bool:
        return any(LEO in goal.places for goal in self._mission.goals)

    def stays(self, progress: Progress) -> bool:
        return self._subgoals[-progress.steps].stays

    def steps_from(self, left: Remaining) -> Iterator[AgendaStep]:
        subgoal = self._subgoals[-left.progress.steps]
        yield AgendaStep(
            subgoal.verb, subgoal.places, Progress(left.progress.steps - 1), subgoal.goal
        )
        if subgoal.refuels or self._mission.refuels_anywhere:
            yield AgendaStep("refuel", self.water_sites, left.progress)

    def _size(self, number: int) -> int:
        goals = self._mission.goals
        return goals[number].count + (goals[number].verb == "refuel" and number < len(goals) - 1)

    def _split(self, number: int, goal: Goal) -> Iterator[Subgoal]:
        stays = not goal.places
        water = self.water_sites.intersection(goal.places or self.water_sites)
        if goal.verb == "reach":
            yield Subgoal("arrive", frozenset(goal.places), stays, number)
        elif goal.verb == "discover":
            sites = self.sites.intersection(goal.places or self.sites)
            yield from [Subgoal("discover", sites, stays, None)] * (goal.count - 1)
            yield Subgoal("discover", sites, stays, number)
        elif self._size(number) == 1:
            yield Subgoal("refuel", water, stays, number)
        else:
            yield Subgoal("arrive", water, stays, None)
            yield Subgoal("arrive", None, True, number, refuels=True)
