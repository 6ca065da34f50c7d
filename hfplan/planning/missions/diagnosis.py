"""Why a mission has no plan: the goal that fails, and the smallest change that would help."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from hfplan.board.describe import describe
from hfplan.files.names import counted
from hfplan.planning.missions.front import Choice, Planned, plan_mission
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.optimiser import Progress, Stuck
from hfplan.planning.missions.scenes import Scene
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import MAX_TURNS

_LONG_GAME = 84  # years, with Futures (M1a)


@dataclass(frozen=True)
class Hindrance:
    goal: int | None  # its index; None if the plans only fall short of the odds asked for
    origin: str | None  # of the leg that fails
    reasons: tuple[Violation, ...]
    changes: tuple[str, ...]  # each is enough for the whole mission


def hindrance(planned: Planned, progress: Progress | None = None) -> Hindrance:
    stuck = None if planned.optimiser.finished else planned.optimiser.stuck
    if stuck and stuck.refusals:
        return Hindrance(stuck.task.number, None, tuple(stuck.refusals), ())
    changes = _Changes(planned.mission, progress)
    number = stuck.task.number if stuck else None
    origin, reasons = _leg(stuck) if stuck and stuck.labels else (None, [])
    if limits := list(changes.of_limits()):
        return Hindrance(number, origin, (), tuple(limits))
    return Hindrance(number, origin, tuple(reasons), tuple(changes.of_the_ship()))


def _leg(stuck: Stuck) -> tuple[str, list[Violation]]:
    """Where the fullest ship sets out from, and what stops it."""
    task, world = stuck.task, stuck.task.world

    def targets(scene: Scene) -> list[str]:
        return [at for at in task.places(scene) if task.possible(scene, at)]

    able = {scene for scene in {each.scene for each in stuck.labels} if targets(scene)}
    label = max(stuck.labels, key=lambda s: (s.scene in able, s.wet - s.scene.empty, -s.turn))
    scene, origin = label.scene, world.place(label.node)
    if scene.craft.is_empty and not task.launches(scene):
        return origin, world.fault("E2", "Nothing is left of the ship", "Keep a thruster aboard.")
    if stuck.task.goal.tanks:
        fuel = counted(stuck.task.goal.tanks, "whole tank")
        if stuck.arrived:
            return origin, world.fault("G2b", f"The ship cannot arrive with {fuel} to leave")
    places = targets(scene)
    if stuck.arrived or not places:
        message = f"There is no turn left for this at {describe(world.board, origin)}"
        return origin, world.fault("D1b", message)
    ship = replace(scene.ship, wet=max(scene.ship.strip.positions[label.wet], scene.ship.wet))
    trip = replace(
        world.flown_by(ship, scene.situation),
        origin=origin,
        year=world.trip.year + label.turn - 1,
        max_turns=world.trip.max_turns - label.turn + 1,
    )
    return origin, Diagnosis(trip, places).why(*places)


class _Changes:
    def __init__(self, mission: Mission, progress: Progress | None) -> None:
        self._mission, self._trip = mission, mission.trip
        self._plan = partial(plan_mission, progress=progress)

    def of_limits(self) -> Iterator[str]:
        """Each limit that is enough to lift alone, or else all of them together."""
        mission, trip = self._mission, self._trip
        years = min(max(2 * trip.max_turns, _LONG_GAME - trip.year + 1), MAX_TURNS)
        daring = replace(trip, max_hazards=None, min_odds=Fraction(0))
        unlimited = replace(mission, aqua=None, trip=replace(daring, max_turns=years))
        if not self._possible(unlimited):
            return
        found = [
            *self._least(replace(mission, aqua=None), "aqua", "Allow {} Aqua (--aqua)."),
            *self._least(
                replace(mission, trip=replace(trip, max_turns=years)),
                "turns",
                "Allow {} turns (--max-turns).",
            ),
        ]
        if daring != trip and (bold := self._plan(replace(mission, trip=daring)).front):
            found.append(f"Accept {_dangers(min(bold, key=lambda choice: choice.danger))}.")
        if not found:
            best = self._plan(unlimited).front[0]
            found = [f"Allow {best.aqua} Aqua and {best.turns} turns, and accept {_dangers(best)}."]
        yield from found

    def _possible(self, mission: Mission) -> bool:
        return bool(self._plan(replace(mission, hurried=True)).front)

    def _least(self, eased: Mission, measure: str, words: str) -> list[str]:
        front = self._plan(eased).front if eased != self._mission else []
        return [words.format(min(getattr(each, measure) for each in front))] if front else []

    def of_the_ship(self) -> Iterator[str]:
        mission, ship = self._mission, self._trip.ship
        if ship.craft != "rocket":
            return
        cuts = range(1, ship.mass)
        if cuts and self._works_lighter(cuts[-1]):
            least = cuts[bisect_left(cuts, True, hi=len(cuts) - 1, key=self._works_lighter)]
            yield f"Make the ship {least} mass lighter."
        stopping = replace(mission, refuels_anywhere=True)
        if stopping != mission and self._possible(stopping):
            yield "Let it refuel wherever it can (--refuel)."

    def _works_lighter(self, cut: int) -> bool:
        ship = self._trip.ship
        lighter = replace(self._trip, ship=ship.carrying(ship.cards, -cut))
        return self._possible(replace(self._mission, trip=lighter))


def _dangers(choice: Choice) -> str:
    return f"{counted(choice.label.hazards, 'hazard roll')} and odds of {int(choice.odds * 100)}%"
