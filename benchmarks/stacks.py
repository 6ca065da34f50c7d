"""How long the search takes for random stacks of real cards, with full tanks and 48 turns.

Run: python benchmarks/stacks.py [STACKS OF EACH SIZE]
"""

import sys
import time
from fractions import Fraction
from random import Random

from hfplan.board.maps import load_board
from hfplan.engine.cards import patent
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search.kernel import search as kernel
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import MAX_DRY, MAX_WET
from hfplan.ship.thrust import activations

DECKS = (
    *["thruster"] * 3,
    *["generator", "reactor", "radiator"] * 2,
    *("robonaut", "crew", "gw-thruster", "colonist"),
)


def random_trip(rng: Random, size: int) -> Trip:
    """A stack with a working thruster and the best fuel, at LEO or on a site of size 1."""
    board, faces = load_board(), list(load_catalogue())
    situation = Situation((Ability(Effect.POWERSAT),) * rng.randint(0, 1))
    while True:
        decks = rng.choices(DECKS, k=size)
        chosen = [rng.choice([card for card in faces if card.deck == deck]) for deck in decks]
        cards = tuple({patent(card): card for card in chosen}.values())
        mass = sum(card.mass for card in cards)
        if len(cards) == size and 0 < mass <= MAX_DRY:
            ship = Ship(cards, mass, Fraction(MAX_WET), "isotope")
            if any(activations(ship, situation)):
                origin = rng.choice(("leo", rng.choice([s.id for s in board.sites if s.size == 1])))
                return Trip(board, ship, origin, situation, year=rng.randint(1, 12), max_turns=48)


def measure(trip: Trip) -> tuple[float, float]:
    start = time.perf_counter()
    found = kernel.solve(CompiledTrip(trip).problem)
    return time.perf_counter() - start, found.memory_used / 2**20


def main() -> None:
    count, rng = int(sys.argv[1]) if sys.argv[1:] else 200, Random(1)
    print(f"{'Cards':>5}{'median ms':>11}{'95% ms':>9}{'most ms':>9}{'over 1 s':>10}{'most MB':>9}")
    for size in (4, 8, 12, 16):
        runs = [measure(random_trip(rng, size)) for _ in range(count)]
        ms = sorted(1000 * seconds for seconds, _ in runs)
        print(
            f"{size:>5}{ms[count // 2]:>11.0f}{ms[count * 95 // 100]:>9.0f}{ms[-1]:>9.0f}"
            f"{sum(each > 1000 for each in ms):>10}{max(mb for _, mb in runs):>9.0f}"
        )


if __name__ == "__main__":
    main()
