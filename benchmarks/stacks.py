"""How long players wait, for seeded stacks of 4 to 12 real cards with up to 20 tanks.

Run: python benchmarks/stacks.py [search|refuel|mag-sail] [STACKS]

  search    the searches of `reach` and `route`, and all that `route` does to choose its answer
  refuel    `route --return --refuel`, from the ship to the chosen plan
  mag-sail  how often the exact search ends by default, and how often the bound loses a route
"""

import sys
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from random import Random

from hfplan.api.missions import choose_stopovers, find_stopovers
from hfplan.board.maps import load_board
from hfplan.engine.cards import patent
from hfplan.files.errors import InputError
from hfplan.planning.missions.stopovers import refuelling_mission
from hfplan.planning.routes.front import Routes, there_and_back
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import backend
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.card import Card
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


def random_trip(rng: Random, aboard: tuple[Card, ...] = ()) -> Trip:
    """A stack with a working thruster and the best fuel, at LEO or on a site of size 1."""
    board, faces, size = load_board(), list(load_catalogue()), rng.randint(4, 12)
    situation = Situation((Ability(Effect.POWERSAT),) * rng.randint(0, 1))
    while True:
        decks = rng.choices(DECKS, k=size - len(aboard))
        chosen = [rng.choice([card for card in faces if card.deck == deck]) for deck in decks]
        cards = tuple({patent(card): card for card in (*chosen, *aboard)}.values())
        mass = sum(card.mass for card in cards)
        if len(cards) == size and 0 < mass <= MAX_DRY:
            ship = Ship(cards, mass, Fraction(min(mass + rng.randint(2, 20), MAX_WET)), "isotope")
            if any(activations(ship, situation)):
                origin = rng.choice(("leo", rng.choice([s.id for s in board.sites if s.size == 1])))
                return Trip(board, ship, origin, situation, year=rng.randint(1, 12))


def trips(aboard: tuple[Card, ...] = ()) -> Iterator[tuple[Trip, str, float]]:
    """Each trip, with a site in its reach and the seconds that it took to find them all."""
    rng = Random(1)
    while True:
        trip = random_trip(rng, aboard)
        start = time.process_time()
        result = SearchResult(trip)
        seconds = time.process_time() - start
        sites = [s.id for s in trip.board.sites if s.id != trip.origin and result.front(s.id)]
        if sites:
            yield trip, rng.choice(sites), seconds


def may_be_owned(trip: Trip) -> bool:
    """Refuelling is played in a game, which limits a player's crew, colonists and GW thrusters."""
    try:
        refuelling_mission(trip, (trip.origin,), load_catalogue(), None)
    except InputError:
        return False
    return True


def timed(work: Callable[[Trip, str], object], trip: Trip, site: str) -> float:
    start = time.process_time()
    work(trip, site)
    return time.process_time() - start


def route(trip: Trip, site: str) -> object:
    return backend.solve(CompiledTrip(trip, [site]).problem)


def answer(trip: Trip, site: str) -> object:
    """With the second searches: for ties, and for a Mag Sail's exact routes."""
    return Routes(trip, (site,)).best()


def refuel(trip: Trip, site: str) -> object:
    return choose_stopovers(find_stopovers(Routes(*there_and_back(trip, [site])), load_catalogue()))


def report(name: str, seconds: list[float]) -> None:
    seconds = sorted(seconds)
    shares = (seconds[len(seconds) * share // 100 - 1] for share in (50, 95, 99, 100))
    print(f"{name:<8}" + "".join(f"{each:>9.2f}" for each in shares))


def mag_sail(count: int) -> None:
    exact = lost = 0
    for trip, site, _ in islice(trips((load_catalogue().find("mag sail"),)), count):
        result, compiled = SearchResult(trip, [site]), CompiledTrip(trip, [site])
        bounded = backend.solve(compiled.problem).arrivals(compiled.goal(site))
        found = {(each.fuel_steps, each.turn, each.hazards, each.risk) for each in bounded}
        exact += result.complete
        lost += result.complete and any(cost[:4] not in found for cost in result.front(site))
    print(f"Of {count} routes, {exact} were exact by default; the bound lost a route in {lost}.")


def main() -> None:
    what, count = [*sys.argv[1:], "search"][0], int([*sys.argv[2:], "200"][0])
    if what == "mag-sail":
        return mag_sail(count)
    print(f"{'CPU s':<8}{'median':>9}{'95%':>9}{'99%':>9}{'most':>9}")
    if what == "refuel":
        owned = islice((case for case in trips() if may_be_owned(case[0])), count)
        report("refuel", [timed(refuel, trip, site) for trip, site, _ in owned])
    else:
        cases = list(islice(trips(), count))
        report("reach", [seconds for _, _, seconds in cases])
        report("route", [timed(route, trip, site) for trip, site, _ in cases])
        report("answer", [timed(answer, trip, site) for trip, site, _ in cases])
    return None


if __name__ == "__main__":
    main()
