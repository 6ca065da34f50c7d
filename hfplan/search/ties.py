"""Of the routes that cost the same, the plainest. Finding it takes a second search."""

from array import array
from collections.abc import Iterable
from dataclasses import replace

from hfplan.search import backend
from hfplan.search.problem import (
    AEROBRAKE_PATH,
    MAG_SAIL_RIVALS,
    NO_STOP,
    OPTIONAL_WORK,
    Arrival,
    Bound,
    FoundMove,
    Problem,
    SearchTooLarge,
    Solution,
    Terrain,
)


def moves_to(solution: Solution, label: int) -> list[FoundMove]:
    """The moves that led to an arrival, in order."""
    moves = []
    while move := solution.move_to(label):
        moves.append(move)
        label = move.previous
    return moves[::-1]


def is_roundabout(problem: Problem, moves: list[FoundMove]) -> bool:
    """Whether a route enters a flyby twice in a move, or stops on its way in an aerobrake path."""
    network = problem.network
    for move in moves:
        places = [network.place[node] for node in move.nodes]
        season = problem.seasons[move.turn - 1]
        flybys = [place for place in places[1:] if network.flyby[3 * place + season]]
        stopped = problem.drives[move.drive].terrain.marks[places[0]] & AEROBRAKE_PATH
        if len(set(flybys)) < len(flybys) or (stopped and move is not moves[0]):
            return True
    return False


def search_for_ties(problem: Problem, costs: Iterable[Bound]) -> Solution | None:
    """Search again within these costs, with the tie-break cost as one more criterion."""
    ties = replace(problem, ties_with=list(costs), bounds=(), counts_aqua=False)
    return _solve_briefly(ties)


def search_without_detours(problem: Problem) -> Solution | None:
    """Search again with flybys that pay once, and no stop in an aerobrake path.

    For the whole board this is several times quicker than a search for ties.
    """

    def without_stops(terrain: Terrain) -> Terrain:
        marks = (mark | NO_STOP if mark & AEROBRAKE_PATH else mark for mark in terrain.marks)
        return replace(terrain, marks=array("i", marks))

    drives = [drive.with_terrains(without_stops) for drive in problem.drives]
    # With no jettison, each set of flybys would be a search of its own.
    once = problem.flyby_once or problem.jettison
    return _solve_briefly(replace(problem, drives=drives, flyby_once=once))


def _solve_briefly(problem: Problem) -> Solution | None:
    """None if it would take more than about a second, which a tie is not worth."""
    brief = replace(problem, mag_sail_rivals=MAG_SAIL_RIVALS, max_work=OPTIONAL_WORK)
    try:
        return backend.solve(brief)
    except SearchTooLarge:
        return None


def plainest(
    solution: Solution | None, nodes: Iterable[int], found: Arrival
) -> list[FoundMove] | None:
    """The moves of a second search's best arrival that costs what `found` does, if it has one."""

    def figures(a: Arrival) -> tuple[int, ...]:
        return a.turn, a.variant, a.strip_index, a.fuel_steps, a.hazards, a.risk

    if solution is None:
        return None
    equal = (a for node in nodes for a in solution.arrivals(node) if figures(a) == figures(found))
    best = min(equal, key=lambda arrival: arrival.tie_break_cost, default=None)
    return None if best is None else moves_to(solution, best.label)
