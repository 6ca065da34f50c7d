"""Of the routes that cost the same, the plainest. Finding it takes a second search."""

from array import array
from collections.abc import Iterable
from dataclasses import replace

from hfplan.search import backend
from hfplan.search import problem as p
from hfplan.search.problem import Arrival, Bound, FoundMove, Problem, Solution, Terrain

WORK_LIMIT = 100_000_000  # about half a second of the kernel's time: see Problem.max_work


def moves_to(solution: Solution, label: int) -> list[FoundMove]:
    """The moves that led to an arrival, in order."""
    moves = []
    while move := solution.move_to(label):
        moves.append(move)
        label = move.previous
    return moves[::-1]


def is_roundabout(problem: Problem, moves: list[FoundMove]) -> bool:
    """Whether a route enters a flyby twice in a move, or stops on its way in an aerobrake path."""
    return _most_tie_break_cost(problem, moves) >= p.PER_AEROBRAKE_STOP


def _most_tie_break_cost(problem: Problem, moves: list[FoundMove]) -> int:
    """An upper bound on a route's tie-break cost, without that of its last stop."""
    network, cost = problem.network, 0
    for move in moves:
        drive, season = problem.drives[move.drive], problem.seasons[move.turn - 1]
        places = [network.place[node] for node in move.nodes[1:]]
        marks = [drive.terrain.marks[place] for place in places]
        flybys = [place for place in places if network.flyby[3 * place + season]]
        rolls = sum(bool(mark & p.BELT) for mark in marks)
        if drive.terrain.glitch_faces < 6 or (drive.burnt and drive.burnt.glitch_faces < 6):
            rolls += sum(bool(mark & (p.FLYBY | p.OBERTH)) for mark in marks)
        cost += p.PER_SPACE * len(places) + p.PER_ROLL * rolls
        cost += p.PER_REPEATED_FLYBY * (len(flybys) - len(set(flybys)))
        if marks[-1] & p.AEROBRAKE_PATH and move is not moves[-1]:
            cost += p.PER_AEROBRAKE_STOP
    return cost


def search_for_ties(
    problem: Problem, routes: Iterable[tuple[Arrival, list[FoundMove]]]
) -> Solution | None:
    """Search again within the costs of these routes, with the tie-break cost as a criterion."""
    bounds = []
    for found, moves in routes:
        last = problem.network.place[moves[-1].nodes[-1]]
        cost = _most_tie_break_cost(problem, moves)
        if problem.drives[moves[-1].drive].terrain.marks[last] & p.AEROBRAKE_PATH:
            cost += p.PER_AEROBRAKE_STOP
        most = min(cost, p.MAX_TIE_BREAK_COST)
        bounds.append(Bound(found.turn, found.hazards, found.risk, found.fuel_steps, 0, most))
    return _solve_briefly(replace(problem, ties_with=bounds, bounds=(), counts_aqua=False))


def search_without_detours(problem: Problem) -> Solution | None:
    """Search again with flybys that pay once, and no stop in an aerobrake path.

    For the whole board this is several times quicker than a search for ties.
    """

    def without_stops(terrain: Terrain) -> Terrain:
        marks = (mark | p.NO_STOP if mark & p.AEROBRAKE_PATH else mark for mark in terrain.marks)
        return replace(terrain, marks=array("i", marks))

    drives = [drive.with_terrains(without_stops) for drive in problem.drives]
    # With no jettison, each set of flybys would be a search of its own.
    once = problem.flyby_once or problem.jettison
    return _solve_briefly(replace(problem, drives=drives, flyby_once=once))


def _solve_briefly(problem: Problem) -> Solution | None:
    """None if it would take longer than a tie is worth."""
    brief = replace(problem, mag_sail_rivals=p.MAG_SAIL_RIVALS, max_work=WORK_LIMIT)
    try:
        return backend.solve(brief)
    except p.SearchTooLarge:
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
