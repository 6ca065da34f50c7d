"""Why a tour or a mission of Space Diamonds has no plan."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from hfplan.engine.editions.diamonds.craft import flies_rockets
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, ChitRace, chits_of
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.engine.state import LEO
from hfplan.files.names import counted, listed
from hfplan.planning.missions.diagnosis import Refusal, dangers
from hfplan.planning.missions.mission import Mission
from hfplan.planning.plans.goal import Goal
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.tour.mission_agenda import MissionAgenda
from hfplan.planning.tour.planner import KnownMoves, Planner
from hfplan.planning.tour.request import TourRequest
from hfplan.planning.tour.search import Solution
from hfplan.rulebook.violation import Violation

_MOST_TURNS = 60  # turns


def plain_refusal(mission: Mission) -> Refusal | None:
    """The first fault in the goals that takes no search to see."""
    walk = _Walk(mission)
    for number, goal in enumerate(mission.goals):
        if fault := walk.fault(goal):
            return Refusal(number, None, (fault,), ())
    return None


class _Walk:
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
            message = f"There is no chit at {self._names(places)}{' any more' * gone}"
            mend = "Name a site that has one (iC2b)" + ', or write "discover 1 chit"' * (
                not goal.places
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
    changes = tuple(_changes(mission, known))
    message = f"No way leads there in {max(mission.trip.max_turns, _MOST_TURNS)} turns"
    mend = "Allow more, or change the goals." + " Or drop an --avoid." * bool(mission.trip.avoid)
    return Refusal(number, None, () if changes else (Violation("iE1", message, mend),), changes)


def _soonest(mission: Mission, known: KnownMoves) -> Solution | None:
    return Planner(MissionAgenda(mission), known).soonest()


def _changes(mission: Mission, known: KnownMoves) -> Iterator[str]:
    """Each change that is enough alone, or else all of them together."""
    trip = mission.trip
    longer = replace(trip, max_turns=max(trip.max_turns, _MOST_TURNS))
    bold = replace(trip, max_hazards=None, min_odds=Fraction(0))
    refuelling = replace(mission, refuels_anywhere=bool(MissionAgenda(mission).water_sites))
    found = []
    if longer != trip and (solution := _soonest(replace(mission, trip=longer), known)):
        found.append(f"Allow {solution.turns} turns (--max-turns).")
    if bold != trip and (
        front := Planner(MissionAgenda(replace(mission, trip=bold)), known).front()
    ):
        found.append(f"Accept {_dangers(min(each.hazards for each in front))}.")
    if refuelling.refuels_anywhere > mission.refuels_anywhere and _soonest(refuelling, known):
        found.append("Let it refuel wherever it can (--refuel).")
    if mission.keeps_chits and _soonest(replace(mission, keeps_chits=False), known):
        found.append("Let it spend chits (leave out --keep-chits).")
    unlimited = replace(refuelling, trip=replace(bold, max_turns=longer.max_turns))
    if not found and (solution := _soonest(unlimited, known)):
        stops = " and --refuel" * (refuelling.refuels_anywhere > mission.refuels_anywhere)
        found.append(
            f"Allow {solution.turns} turns{stops}, and accept {_dangers(solution.hazards)}."
        )
    yield from found


def _dangers(hazards: int) -> str:
    return dangers(hazards, float(HAZARD_ODDS**hazards))


def why_no_tour(request: TourRequest) -> str:
    if (left := len(request.sites)) < request.count:
        return f"Chits are left on {counted(left, 'site')}, and it needs {request.count}."
    limit, turns = request.max_hazards, counted(request.max_turns, "turn")
    hazards = "" if limit is None else f" with {counted(limit, 'hazard roll')} at most"
    options = "--max-turns or --max-hazards" if hazards else "--max-turns"
    return f"None gets back to LEO in {turns}{hazards}. Raise {options}."
