"""The kernel beside the Python reference: time, labels settled and peak memory.

Run: python benchmarks/search.py [--quick]   (--quick leaves out the reference, which is slow)
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from hfplan.board.maps import load_board
from hfplan.board.model import Board, Link
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import reference
from hfplan.search.kernel import search as kernel
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.build import build_ship
from hfplan.ship.situation import Situation


def ship_a() -> Trip:
    return Trip(load_board(), build_ship(thrusters=["3x1"], dry=4, wet=8), "leo")


def ship_b() -> Trip:
    ship = build_ship(thrusters=["7x2,pivots=1", "5x1,solar"], dry=4, wet=24)
    return Trip(load_board(), ship, "lmo", year=5)


def tenfold() -> Trip:
    """Ship A on ten copies of the board, each joined to the first at LEO, so all are searched."""
    trip, copies = ship_a(), range(10)
    spaces = [replace(space, id=f"{space.id}/{n}") for n in copies for space in trip.board]
    links = [replace(k, a=f"{k.a}/{n}", b=f"{k.b}/{n}") for n in copies for k in trip.board.links]
    seams = [Link("leo/0", f"leo/{n}") for n in copies[1:]]
    return replace(trip, board=Board("tenfold", spaces, links + seams), origin="leo/0")


def stack(cards: str) -> Trip:
    """Real cards with a full strip of the best fuel and a push, for 48 turns."""
    ship = build_ship(cards.split(", "), wet=32, grade="isotope")
    return Trip(load_board(), ship, "leo", Situation((Ability(Effect.POWERSAT),)), max_turns=48)


def four_thrusters() -> Trip:
    return stack("crossfire, colliding beam, photon kite, nasa, superconducting adductor, ether")


def mag_sail() -> Trip:
    return stack("mag sail, esa, ion drive, buckyball")


CASES: dict[str, tuple[Callable[[], Trip], bool]] = {
    "A": (ship_a, True),
    "B": (ship_b, True),
    "A, tenfold board": (tenfold, False),
    "four thrusters": (four_thrusters, False),
    "Mag Sail, bounded": (mag_sail, False),
}


def measure(case: str, compiled: bool) -> tuple[float, int, float]:
    """The best time of several, the labels settled, and the growth in peak memory, in MB."""
    problem = CompiledTrip(CASES[case][0]()).problem
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    times: list[float] = []
    while sum(times) < 2:
        start = time.process_time()
        settled = (kernel.solve(problem) if compiled else reference.solve(problem)).settled
        times.append(time.process_time() - start)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    if compiled and len(times) > 1:  # a small search fits in memory that the process has already
        grown = max(grown, kernel.solve(problem).memory_used // 1024)
    return min(times), settled, grown / 1024


def main() -> None:
    print(f"{'All places':<20}{'search':<11}{'ms':>9}{'settled':>11}{'MB':>7}")
    for case, (_, compare) in CASES.items():
        seconds = []
        for compiled in (True, False)[: 1 + (compare and "--quick" not in sys.argv)]:
            with ProcessPoolExecutor(1) as fresh:  # so that each has its own peak
                best, settled, megabytes = fresh.submit(measure, case, compiled).result()
            seconds.append(best)
            ratio = "" if compiled else f"  {best / seconds[0]:.0f} times the kernel's"
            name = "kernel" if compiled else "reference"
            print(f"{case:<20}{name:<11}{best * 1000:>9.1f}{settled:>11,}{megabytes:>7.1f}{ratio}")


if __name__ == "__main__":
    main()
