"""The flights of an outline: a rough guess at their years and fuel, to rank outlines by."""

from dataclasses import replace
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from hfplan.board.model import Board
from hfplan.engine.cards import why_not_operational
from hfplan.engine.core.stacks import title_of
from hfplan.engine.draft import Draft
from hfplan.engine.isru import isru_yield
from hfplan.engine.modules.module_1 import cubes
from hfplan.engine.modules.module_1.isotope import isotope_type
from hfplan.engine.movement.launch import all_activations, overweight, usable_fuel
from hfplan.engine.state import LEO, Stack, State
from hfplan.planning.futures.outline import Errand, Fuel, Lacking, Outline, any_of
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import flying_ship, stack_of
from hfplan.ship.card import Grade
from hfplan.ship.ship import Ship
from hfplan.ship.strip import MAX_WET, Mass
from hfplan.ship.thrust import Activation

_COASTING = 0.1  # what a space that is no burn adds to a distance, for pivots and waiting
_PAID_SHARE = 0.7  # of a distance, that a good route pays fuel for
_FLYBY_SHARE = 0.5  # of that fuel, that the very best flybys might save
_DOUBTFUL = 30  # years, added for a flight that depends on those
_STRANDED = 20  # years, added for a landing from which there is no liftoff
_MOST_STOPS = 2  # that are tried for fuel
_MOST_BURNS_A_YEAR = 4
LARGEST_ASSISTED = 5  # a larger site has lander burns, which bar factory-assist (H6c)


@lru_cache(maxsize=256)
def distances(board: Board, origin: str) -> dict[str, float]:
    """Roughly the burns from a space to each other, by Dijkstra's algorithm."""
    settled: dict[str, float] = {}
    queue = [(0.0, origin)]
    while queue:
        distance, space = heappop(queue)
        if space not in settled:
            settled[space] = distance
            for other, link in board.neighbours[space].items():
                if other not in settled and not (link.one_way and link.b == space):
                    length = 1 if board[other].kind == "burn" else _COASTING
                    heappush(queue, (distance + length, other))
    return settled


def distance(state: State, origin: str, end: str) -> float:
    return distances(state.board, origin).get(end, inf)


def has_fuel_at(state: State, stack: Stack, place: str, grade: Grade) -> bool:
    """Whether a stack could well load fuel at this place, for a thruster of this grade."""
    space, me = state.board[place], state.active
    factory = state.site(place).factory == me
    if grade == "isotope":
        return factory and space.spectral == isotope_type(state, me)
    miners = (card.isru for card in stack.cards if card.isru is not None and space.is_site)
    mined = any(grade == "dirt" or isru_yield(isru, space.hydration) for isru in miners)
    return factory or mined or place == state.bank(me).at


def drives(state: State, stack: Stack) -> list[Activation]:
    """The ways in which a stack could be moved. It raises `Lacking` if there is none."""
    ship = flying_ship(state, stack)
    # Whatever is aboard now, it may yet load the fuel that its afterburner takes.
    found = all_activations(replace(ship, grade="isotope"), state.rules.situation(state, stack))
    found = tuple(each for each in found if not each.is_unpowered)
    if not found:
        for card in ship.thrusters:
            if why := why_not_operational(card, stack.cards, False, state.rules.edition):
                raise Lacking("J3", f"{card.name} {why}")
        raise Lacking("H2", f"{title_of(stack)} has no thruster")
    for fault in overweight(replace(ship, wet=Mass(ship.dry)), found[0].thruster):
        raise Lacking.of(fault)
    return list(found)


def fly(outline: Outline, craft: str, place: str, isotope: int = 0) -> list[Outline]:
    """Move a stack, by way of a fuel stop if that helps. `isotope` tanks are to be left over."""
    state, stack = outline.state, stack_of(outline.state, craft)
    if stack.at == place and not isotope:
        return [outline]
    grades = {drive.triangle.grade for drive in drives(state, stack)}
    try:
        direct = _leg(outline, stack, place, isotope)
        if not (direct.fuel and (direct.fuel.is_slow or direct.years - outline.years > _DOUBTFUL)):
            return [direct]
    except Lacking:
        if stack.role == cubes.FREIGHTER:
            raise
    stops = [*state.owned(state.active, "factory"), state.bank(state.active).at]
    stops = [at for at in stops if any(has_fuel_at(state, stack, at, each) for each in grades)]
    stops.sort(key=lambda at: distance(state, stack.at, at) + distance(state, at, place))

    def by_way_of(stop: str | None) -> list[Outline]:
        stopped = _leg(outline, stack, stop, 0) if stop else outline
        return [_leg(stopped, stack_of(stopped.state, craft), place, isotope)]

    others = [at for at in stops if at not in (stack.at, place)]
    return any_of([None, *others[:_MOST_STOPS]], by_way_of)[:1]


def _leg(outline: Outline, stack: Stack, place: str, isotope: int) -> Outline:
    state, ship = outline.state, flying_ship(outline.state, stack)
    is_factory = state.part(cubes.Fleet).factory.get(state.active) == stack.at
    if stack.role == cubes.FREIGHTER and is_factory and state.site(stack.at).colony:
        raise Lacking("1B6d", f"The freighter is the factory under {state.place(stack.at)}'s dome")
    outline.trials.add()
    guesses = [_guess(outline, stack, ship, each, place, isotope) for each in drives(state, stack)]
    if not (possible := [guess for guess in guesses if not isinstance(guess, str)]):
        way = f"from {state.place(stack.at)} to {state.place(place)}"
        raise Lacking(
            "H5", f"{title_of(stack)}, of dry mass {stack.dry}, {min(map(str, guesses))} {way}"
        )
    years, fuel = min(possible, key=lambda guess: guess[0])
    moved = replace(stack, at=place)
    if isotope:
        moved = replace(moved, wet=Mass(stack.dry + isotope), grade="isotope")
    cubes.settle(draft := Draft(state.with_stack(moved)))
    words = f"fly {stack} to {state.place(place)}"
    words += f" with {isotope} tanks of isotope" if isotope else ""
    reserve = moved.fuel_steps if isotope else 0
    errand = Errand(words, place, stack.name, None, Goal(words, "reach", (place,)), reserve, years)
    return replace(
        outline,
        state=draft.state,
        errands=(*outline.errands, errand),
        years=outline.years + years,
        craft=stack.name,
        fuel=fuel,
    )


def _guess(
    outline: Outline, stack: Stack, ship: Ship, drive: Activation, place: str, isotope: int
) -> tuple[float, Fuel | None] | str:
    """The years of a flight with this drive, refuelling included, and the fuel afterwards.

    If the flight is clearly impossible, it gives the words for why.
    """
    state, triangle, strip = outline.state, drive.triangle, stack.strip
    situation, lightest = state.rules.situation(state, stack), min(stack.dry + isotope, MAX_WET)
    thrust = drive.net_thrust(Mass(lightest), state.board[stack.at], situation).total
    burns = distance(state, stack.at, place)
    years = 1 + burns / min(max(thrust, 1), _MOST_BURNS_A_YEAR)
    lifts, lands = (_has_thrust_for(state, stack, thrust, at) for at in (stack.at, place))
    if place != stack.at and not (lifts and (lands or "atmospheric" in state.board[place].tags)):
        return "has too little thrust to fly"
    years += 0 if lands else _STRANDED
    if ship.craft != "rocket":
        return years, None
    empty, aboard = strip.index(stack.dry), usable_fuel(ship, drive.thruster)
    room = strip.index(MAX_WET) - empty

    def tanks(steps: float) -> float:
        return float(strip.positions[empty + round(min(steps, room))])

    grade, fuel = triangle.grade, outline.fuel if outline.craft == stack.name else None
    if not (fuel and triangle.burns(fuel.grade)):
        fuel = Fuel(ship.grade, 0, 0) if fuel else Fuel(ship.grade, aboard, aboard)
    if has_fuel_at(state, stack, stack.at, grade):
        fuel = Fuel(grade, max(fuel.loaded - fuel.burnt, 0), room, 0, grade == "isotope")
    burnt = fuel.burnt + _PAID_SHARE * burns * float(drive.chain.consumption)
    burnt += drive.afterburn_steps
    loaded = max(burnt + strip.index(lightest) - empty, fuel.loaded)
    years += tanks(loaded) - tanks(fuel.loaded) if fuel.is_slow else 0
    # A ship that is under way may have just the fuel for its plan, which no guess can judge.
    under_way = not (outline.errands or state.board[stack.at].is_site or stack.at == LEO)
    short = loaded - _FLYBY_SHARE * burnt > fuel.most and not under_way
    if short or (isotope and grade != "isotope"):
        return "has too little fuel to fly"
    years += _DOUBTFUL * (loaded > fuel.most and not under_way)
    return years, fuel._replace(loaded=loaded, burnt=burnt)


def _has_thrust_for(state: State, stack: Stack, thrust: int, place: str) -> bool:
    """Whether a stack could well land on a place or lift off it, with no aerobrake (H6)."""
    size, pieces = state.board[place].size, state.site(place)
    assisted = pieces.factory or (pieces.claim and stack.role == cubes.FREIGHTER)
    return not size or size < thrust or bool(assisted and size <= LARGEST_ASSISTED)
