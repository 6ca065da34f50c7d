"""Why a mission of Space Diamonds has no plan."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from hfplan.engine.editions.diamonds.craft import flies_rockets
from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN, Hunt, chits_of
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.engine.state import LEO
from hfplan.files.names import counted, listed
from hfplan.planning.missions.diagnosis import Hindrance
from hfplan.planning.missions.mission import Goal, Mission
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.tour.errands import Errands
from hfplan.planning.tour.planner import Planner
from hfplan.planning.tour.search import Course
from hfplan.rulebook.violation import Violation

_PATIENT = 60  # turns


def plain_fault(mission: Mission) -> Hindrance | None:
    """What takes no search to see."""
    walk = _Walk(mission)
    for number, goal in enumerate(mission.goals):
        if fault := walk.fault(goal):
            return Hindrance(number, None, (fault,), ())
    return None


class _Walk:
    """Follows the goals, keeping track of where the ship may be and what it must hold."""

    def __init__(self, mission: Mission) -> None:
        self._agenda = agenda = Errands(mission)
        self._state, self._obstacles = agenda.start, Diagnosis(mission.trip)
        self._places = [mission.trip.origin]
        self._held = len(chits_of(agenda.start, agenda.start.active))
        self._home = self._stands_on_its_find = False
        self._wanted: list[list[str]] = []  # for each discovery, the sites that would do
        self._taken: dict[str, int] = {}  # one way to make them all

    def fault(self, goal: Goal) -> Violation | None:
        if self._home and not (goal.verb == "reach" and LEO in goal.places):
            mend = "Put this goal before the return."
            return Violation("iH1a", "A player who is back in LEO takes no more turns", mend)
        places = list(goal.places or self._places)
        closed = {at: self._obstacles.at_a_glance(at) for at in places}
        if all(closed.values()):
            return self._state.rules.edition.restate(closed[places[0]][0])
        places = [at for at in places if not closed[at]]
        self._stands_on_its_find &= not goal.places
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
        self._places = [at for at in places if at in self._agenda.wells]
        if self._places:
            return None
        if not flies_rockets(self._state):
            return Violation("iF3", "A sail has no fuel", "Leave this goal out.")
        mend = "Name a site with hydration 1 or more."
        return Violation("iF3", f"There is no water to be had at {self._names(places)}", mend)

    def _discover(self, goal: Goal, places: list[str]) -> Violation | None:
        self._places = [at for at in places if at in self._agenda.sites]
        if not self._places:
            gone = self._state.part(Hunt).taken.issuperset(places)
            message = f"There is no chit at {self._names(places)}{' any more' * gone}"
            mend = "Name a site that has one (iC2b)" + ', or write "discover 1 chit"' * (
                not goal.places
            )
            return Violation("iF1", message, f"{mend}.")
        if self._stands_on_its_find:
            message = "The chit where the ship stands has just been taken"
            return Violation("iF1", message, 'Name another site, or write "discover 1 chit".')
        self._stands_on_its_find = True
        for _ in range(goal.count):
            self._wanted.append(self._places)
            if not self._match(len(self._wanted) - 1, set()):
                message = f"Too few chits are left at {self._names(self._places)}"
                return Violation("iF1", message, "A site has one chit. Name more sites.")
        self._held += goal.count
        return None

    def _match(self, discovery: int, tried: set[str]) -> bool:
        """Gives it a site, if need be by moving earlier ones to others."""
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


def hindrance(mission: Mission) -> Hindrance:
    """For one that the search has found no plan for."""
    goals = mission.goals
    starts = (replace(mission, goals=goals[: number + 1]) for number in range(len(goals) - 1))
    number = next((n for n, each in enumerate(starts) if not _soonest(each)), len(goals) - 1)
    changes = tuple(_changes(mission))
    message = f"No way leads there in {max(mission.trip.max_turns, _PATIENT)} turns"
    mend = "Allow more, or change the goals." + " Or drop an --avoid." * bool(mission.trip.avoid)
    return Hindrance(number, None, () if changes else (Violation("iE1", message, mend),), changes)


def _soonest(mission: Mission) -> Course | None:
    return Planner(Errands(mission)).soonest()


def _changes(mission: Mission) -> Iterator[str]:
    """Each that is enough alone, or else all of them together."""
    trip = mission.trip
    longer = replace(trip, max_turns=max(trip.max_turns, _PATIENT))
    bold = replace(trip, max_hazards=None, min_odds=Fraction(0))
    refuelling = replace(mission, refuels_anywhere=bool(Errands(mission).wells))
    found = []
    if longer != trip and (course := _soonest(replace(mission, trip=longer))):
        found.append(f"Allow {course.turns} turns (--max-turns).")
    if bold != trip and (front := Planner(Errands(replace(mission, trip=bold))).front()):
        found.append(f"Accept {_dangers(min(course.hazards for course in front))}.")
    if refuelling.refuels_anywhere > mission.refuels_anywhere and _soonest(refuelling):
        found.append("Let it refuel wherever it can (--refuel).")
    if mission.keeps_chits and _soonest(replace(mission, keeps_chits=False)):
        found.append("Let it spend chits (leave out --keep-chits).")
    unlimited = replace(refuelling, trip=replace(bold, max_turns=longer.max_turns))
    if not found and (course := _soonest(unlimited)):
        stops = " and --refuel" * (refuelling.refuels_anywhere > mission.refuels_anywhere)
        found.append(f"Allow {course.turns} turns{stops}, and accept {_dangers(course.hazards)}.")
    yield from found


def _dangers(hazards: int) -> str:
    return f"{counted(hazards, 'hazard roll')} and odds of {int(HAZARD_ODDS**hazards * 100)}%"
