"""Why a tour or a mission of Space Diamonds has no plan."""

from dataclasses import replace

from hfplan.engine.editions.diamonds.craft import flies_rockets
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, ChitRace, chits_of
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.engine.state import LEO
from hfplan.files.names import counted, listed
from hfplan.planning.missions.diagnosis import Changes, Refusal, dangers
from hfplan.planning.missions.front import Option
from hfplan.planning.missions.mission import Mission
from hfplan.planning.plans.goal import Goal
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.tour import plans
from hfplan.planning.tour.mission_agenda import MissionAgenda
from hfplan.planning.tour.planner import KnownMoves, Planner
from hfplan.planning.tour.request import TourRequest
from hfplan.planning.tour.search import Solution
from hfplan.rulebook.violation import Violation

_MOST_TURNS = 60


def plain_refusal(mission: Mission) -> Refusal | None:
    """The first fault in the goals that takes no search to see."""
    checker = _GoalChecker(mission)
    for number, goal in enumerate(mission.goals):
        if fault := checker.fault(goal):
            return Refusal(number, None, (fault,), ())
    return None


class _GoalChecker:
    """Follows the goals, keeping track of where the ship may be and what it must hold."""

    def __init__(self, mission: Mission) -> None:
        self._agenda = agenda = MissionAgenda(mission)
        self._state, self._diagnosis = agenda.start, Diagnosis(mission.trip)
        self._places = [mission.trip.origin]
        self._held = len(chits_of(agenda.start, agenda.start.active))
        self._home = self._has_just_discovered = False
        self._wanted: list[list[str]] = []  # for each discovery, the sites that would do
        self._taken: dict[str, int] = {}  # one way to make them all

    def fault(self, goal: Goal) -> Violation | None:
        if self._home and not (goal.verb == "reach" and LEO in goal.places):
            mend = "Put this goal before the return."
            return Violation("iH1a", "A player who is back in LEO takes no more turns", mend)
        places = list(goal.places or self._places)
        closed = {at: self._diagnosis.at_a_glance(at) for at in places}
        if all(closed.values()):
            return self._state.rules.edition.restate(closed[places[0]][0])
        places = [at for at in places if not closed[at]]
        self._has_just_discovered &= not goal.places
        if goal.verb == "discover":
            return self._discover(goal, places)
        return self._refuel(places) if goal.verb == "refuel" else self._reach(places)

    def _reach(self, places: list[str]) -> Violation | None:
        if places == [LEO] and LEO not in self._places:
            self._home = True
            if (lack := CHITS_TO_RETURN - self._held) > 0:
                message = (
                    f"Returning to LEO takes {CHITS_TO_RETURN} chits, and you would hold"
                    f" {self._held}"
                )
                goal = f'"discover {counted(lack, "chit")}"'
                return Violation("iH1", message, f'Add {goal} first, or list yours as "chits".')
        self._places = places
        return None

    def _refuel(self, places: list[str]) -> Violation | None:
        self._places = [at for at in places if at in self._agenda.water_sites]
        if self._places:
            return None
        if not flies_rockets(self._state):
            return Violation("iF3", "A sail has no fuel", "Leave this goal out.")
        mend = "Name a site with hydration 1 or more."
        return Violation("iF3", f"There is no water to be had at {self._names(places)}", mend)

    def _discover(self, goal: Goal, places: list[str]) -> Violation | None:
        self._places = [at for at in places if at in self._agenda.sites]
        if not self._places:
            gone = self._state.part(ChitRace).taken.issuperset(places)
            message = f"There is no chit at {self._names(places)}{' any more' if gone else ''}"
            mend = "Name a site that has one (iC2b)" + (
                ', or write "discover 1 chit"' if not goal.places else ""
            )
            return Violation("iF1", message, f"{mend}.")
        if self._has_just_discovered:
            message = "The chit where the ship stands has just been taken"
            return Violation("iF1", message, 'Name another site, or write "discover 1 chit".')
        self._has_just_discovered = True
        for _ in range(goal.count):
            self._wanted.append(self._places)
            if not self._match(len(self._wanted) - 1, set()):
                message = f"Too few chits are left at {self._names(self._places)}"
                return Violation("iF1", message, "A site has one chit. Name more sites.")
        self._held += goal.count
        return None

    def _match(self, discovery: int, tried: set[str]) -> bool:
        """Give a discovery a site, if need be by moving earlier ones to others."""
        for site in self._wanted[discovery]:
            if site not in tried:
                tried.add(site)
                if site not in self._taken or self._match(self._taken[site], tried):
                    self._taken[site] = discovery
                    return True
        return False

    def _names(self, places: list[str]) -> str:
        few = len(places) <= 3
        return listed(map(self._state.place, places), "or") if few else "those sites"


def diagnose(mission: Mission, known: KnownMoves) -> Refusal:
    """Say why the search has found no plan."""
    goals = mission.goals
    starts = (replace(mission, goals=goals[: number + 1]) for number in range(len(goals) - 1))
    number = next((n for n, each in enumerate(starts) if not _soonest(each, known)), len(goals) - 1)
    if changes := tuple(_ChitChanges(mission, known).each()):
        return Refusal(number, None, (), changes)
    message = f"No way leads there in {max(mission.trip.max_turns, _MOST_TURNS)} turns"
    avoiding = " Or drop an --avoid." if mission.trip.avoid else ""
    reason = Violation("iE1", message, f"Allow more, or change the goals.{avoiding}")
    return Refusal(number, None, (reason,), ())


def _soonest(mission: Mission, known: KnownMoves) -> Solution | None:
    return Planner(MissionAgenda(mission), known).soonest()


class _ChitChanges(Changes):
    """A mission's changes, tried with the solver of Space Diamonds."""

    def __init__(self, mission: Mission, known: KnownMoves) -> None:
        super().__init__(mission)
        self._known = known

    def _options(self, mission: Mission) -> list[Option]:
        return plans.solve(mission, self._known).options

    def _fewest_turns(self, mission: Mission) -> int | None:
        return solution.turns if (solution := _soonest(mission, self._known)) else None

    def each(self) -> list[str]:
        """Each change that is enough alone, or else all of them together."""
        mission, most = self._mission, max(self._trip.max_turns, _MOST_TURNS)
        has_water = bool(MissionAgenda(mission).water_sites)
        found = [*self._more_turns(most), *self._more_risk()]
        found += self._more_stops() if has_water else ()
        if mission.keeps_chits and self._possible(replace(mission, keeps_chits=False)):
            found.append("Let it spend chits (leave out --keep-chits).")
        trip = replace(self._daring, max_turns=most)
        unlimited = replace(mission, trip=trip, refuels_anywhere=has_water)
        if not found and (best := _soonest(unlimited, self._known)):
            stops = " and --refuel" if has_water and not mission.refuels_anywhere else ""
            risk = dangers(best.hazards, float(HAZARD_ODDS**best.hazards))
            found.append(f"Allow {best.turns} turns{stops}, and accept {risk}.")
        return found


def why_no_tour(request: TourRequest) -> str:
    if (left := len(request.sites)) < request.count:
        return f"Chits are left on {counted(left, 'site')}, and it needs {request.count}."
    limit, turns = request.max_hazards, counted(request.max_turns, "turn")
    hazards = "" if limit is None else f" with {counted(limit, 'hazard roll')} at most"
    options = "--max-turns or --max-hazards" if hazards else "--max-turns"
    return f"None gets back to LEO in {turns}{hazards}. Raise {options}."
