"""The first row against every stack, load, launch year and route, on small boards."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from hfplan.api.advice import advise, new_position, position
from hfplan.board.model import Board, Link, Space
from hfplan.planning.advice.measure import Measure
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.ship.build import build_ship
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.loading import LoadedShip
from hfplan.ship.situation import Situation
from hfplan.ship.supports import is_operational

HANDS = (
    ("hall effect", "cascade photovoltaic", "tungsten resistojet", "cvd molding"),
    ("re solar moth", "flywheel tractor", "photon tether", "carbo-chlorination", "dumbo"),
    ("nuclear drill", "cermet nerva", "basalt fiber", "monatomic plug"),
    ("met steamer", "radioisotope stirling", "cvd molding", "re solar moth"),
)
YEARS = 12
FACTORY = 1 + 1 + 8  # the claim, the cube and the stock of a first factory (M2)


def small_board(rng):
    """A line of burns from LEO. Each site hangs from a space of its own, so none has a fallback."""
    spaces, links, last = (
        [Space("leo", "lagrange", "earth", tags=frozenset({"shelter"}))],
        [],
        "leo",
    )
    for number in range(3):
        zone = rng.choice(("earth", "mars"))
        site = Space(f"s{number}", "site", zone, name=f"S{number}")
        figures = {"size": rng.randint(1, 2 + number), "hydration": rng.randint(3 - number // 2, 4)}
        skull = rng.choice((None, None, "crash"))
        spaces += [
            Space(f"b{number}", "burn", zone),
            Space(f"n{number}", rng.choice(("lagrange", "lagrange", "belt")), zone),
            replace(site, spectral=rng.choice("CSM"), hazard=skull, **figures),
        ]
        way = (last, f"b{number}", f"n{number}", f"s{number}")
        links += map(Link, way, way[1:])
        last = f"n{number}"
    return Board("small", spaces, links)


def funds(aqua, spare, operations):
    """Spare cards sell for 3 (I3a), and income is 1 (I1)."""
    return aqua + operations + 2 * min(spare, operations)


def factory_stacks(hand):
    for cards in (each for size in range(3, 6) for each in combinations(hand, size)):
        working = [card for card in cards if is_operational(card, cards)]
        if {"robonaut", "refinery"} <= {card.deck for card in working}:
            isru = min(card.isru for card in working if card.isru is not None)
            yield cards, isru, 2 if any("buggy" in card.platforms for card in working) else 1


def factory_values(state):
    """The value of every route of every front, for each stack, load and year of launch."""
    hand, aqua = state.player.hand, state.aqua(state.active)
    for (cards, isru, rolls), earning in product(factory_stacks(hand), range(YEARS - 2)):
        mass, spare = sum(card.mass for card in cards), len(hand) - len(cards)
        for tanks in range(funds(aqua, spare, earning) - mass + 1):
            ship, year = build_ship(cards, tanks=tanks), state.year + earning
            result = SearchResult(Trip(state.board, ship, "leo", year=year, max_turns=YEARS))
            for site in (site for site in state.board.sites if isru <= site.hydration):
                claim = 1 - (1 - site.size / 6) ** rolls
                for cost in result.front(site.id):
                    # The boost takes the first turn's operation, and the work two more.
                    years = earning + max(cost.turns, 2) + 1
                    left = funds(aqua, spare, earning + max(cost.turns - 2, 0)) - mass - tanks
                    for bought in range(min(cost.hazards, left // 4) + 1) if years <= YEARS else ():
                        odds = result.odds(cost) / (5 / 6) ** bought * claim
                        yield Measure(YEARS).value(odds * FACTORY, years, mass + tanks + 4 * bought)


@pytest.mark.parametrize("seed", range(12))
def test_the_first_row_is_the_best_of_all_factory_missions(seed):
    rng = Random(seed)
    start = new_position(LoadedShip(small_board(rng), None, Situation(), load_catalogue()))
    year = rng.randint(1, 12)
    hand, aqua = HANDS[seed % len(HANDS)], rng.randint(4, 10)
    state = position(start, cards=hand, aqua=aqua, year=year, last_year=year + YEARS - 1)
    best = max(factory_values(state))
    assert advise(state, rows=1).missions[0].value == pytest.approx(best, rel=1e-4)
