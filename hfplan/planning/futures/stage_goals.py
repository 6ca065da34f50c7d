"""Cuts an outline into stages, and gives each as goals for the mission planner."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hfplan.engine.modules.module_1.cubes import FREIGHTER
from hfplan.engine.state import ROCKET, Site, State, Turn
from hfplan.engine.step import attempt
from hfplan.engine.words import StackName
from hfplan.planning.futures.flights import drives, has_fuel_at
from hfplan.planning.futures.outline import Errand
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import new_action, stack_of
from hfplan.ship.card import Grade

_TRAVELLING = ("collect", "produce", "boost", "industrialize")  # goals that know their place


def stage_length(state: State, errands: Sequence[Errand]) -> int:
    """A stage runs to the last flight that depends on the fuel that its craft sets out with."""
    first, count = errands[0], 1
    for index, errand in enumerate(errands if not first.action else ()):
        if not errand.goal or (errand.action and not errand.craft):
            break
        if not errand.action and errand.craft == first.craft:
            count = index + 1
            if first.craft == FREIGHTER or errand.reserve or _is_a_depot(state, errand):
                break
    return count


def _is_a_depot(state: State, flight: Errand) -> bool:
    """Whether the craft can fill its tanks at the end of this flight."""
    place = flight.place
    stocked = state.site(place).factory or place == state.bank(state.active).at
    return bool(stocked and _fuels(state, flight.craft or ROCKET, place))


def stage_goals(state: State, errands: Sequence[Errand]) -> Iterator[Goal]:
    """A stage's goals, with a refuel where it sets out and at each factory that it builds."""
    me = state.active
    craft = first = errands[0].craft or ROCKET

    def refuel(state: State, site: str) -> list[Goal]:
        fuels = _fuels(state, first, site) if state.board[site].is_site else set()
        if errands[-1].reserve and "isotope" in fuels:  # water would not do
            return [Goal("refuel isotope", "refuel", method="isotope", tanks=1)]
        return [Goal("refuel", "refuel")] if fuels else []

    yield from refuel(state, stack_of(state, craft).at)
    for errand, following in zip(errands, [*errands[1:], None], strict=True):
        assert errand.goal
        assert errand.craft
        if errand.craft != craft:
            craft = errand.craft
            yield Goal(f"use {craft}", "use", craft=craft)
        implied = following and following.goal and following.goal.verb in _TRAVELLING
        if errand.action or not implied:
            yield errand.goal
        if errand.goal.verb == "industrialize" and craft == first:
            yield from refuel(state.with_site(errand.place, Site(me, me)), errand.place)


def _fuels(state: State, craft: str, place: str) -> set[Grade]:
    """The grades of a craft's thrusters for which the engine lets it load fuel at a place."""
    stack = stack_of(state, craft)
    there = replace(state.with_stack(replace(stack, at=place, wet=None)), turn=Turn())

    def is_allowed(grade: Grade) -> bool:
        if grade != "isotope" and place == state.bank(state.active).at:
            return True
        values = {"site": place, "isotope": grade == "isotope", "target": StackName(craft)}
        verbs = ("refuel", "dirt") if grade == "dirt" else ("refuel",)
        return any(not attempt(there, new_action(state, v, **values)).violations for v in verbs)

    grades = {drive.triangle.grade for drive in drives(state, stack) if stack.role != FREIGHTER}
    return {g for g in grades if has_fuel_at(state, stack, place, g) and is_allowed(g)}
