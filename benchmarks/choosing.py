"""The default route beside the fuel-optimal one, for early-game stacks that leave LEO.

Run: python benchmarks/choosing.py [TRIPS]
"""

import sys
from collections.abc import Iterator
from random import Random
from statistics import mean, median

import hfplan
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.supports import chains

SCREEN = 24  # lines
ZONES = ("mercury", "venus", "earth", "mars", "ceres", "jupiter")


def early_stack(rng: Random) -> list[str]:
    """A white thruster with its supports, most often a crew, and half the time a robonaut."""
    white = [card for card in load_catalogue() if card.side == "white"]
    crews = [card for card in load_catalogue() if card.deck == "crew"]
    while True:
        supports = [
            rng.choice([card for card in white if card.deck == deck])
            for deck in ("generator", "reactor", "radiator")
        ]
        thruster = rng.choice([card for card in white if card.deck == "thruster"])
        if chain := next(chains(thruster, [thruster, *supports]), None):
            cards = list(chain.cards)
            cards += rng.sample(crews, rng.random() < 0.7)
            cards += rng.sample([c for c in white if c.deck == "robonaut"], rng.random() < 0.5)
            return [card.id for card in cards]


def trips(rng: Random) -> Iterator[hfplan.Routes]:
    """Five trips for each stack, to sites that it can reach with 2 to 8 tanks."""
    while True:
        ship = hfplan.load_ship(cards=early_stack(rng), tanks=rng.randint(2, 8))
        year = rng.randint(1, 12)
        in_reach = hfplan.reach("leo", ship, year=year)
        sites = [s.id for s in ship.board.sites if s.zone in ZONES and s.id in in_reach]
        for site in rng.sample(sites, min(5, len(sites))):
            yield hfplan.find_routes("leo", site, ship, year=year, prefer="balanced")


def main(count: int) -> None:
    found = [routes for _, routes in zip(range(count), trips(Random(0)), strict=False)]
    print(f"{count} trips\n{'':10}{'Odds':>6}{'Under 50%':>11}{'Turns':>7}{'Fuel steps':>12}")
    for prefer in ("balanced", "fuel"):
        plans = [plan for routes in found if (plan := routes.best(prefer))]
        odds = [float(plan.known_odds) for plan in plans]
        turns, steps = mean(p.turns for p in plans), mean(p.fuel_steps for p in plans)
        print(
            f"{prefer:10}{mean(odds):6.0%}{sum(o < 0.5 for o in odds):11}{turns:7.1f}{steps:12.1f}"
        )
    lines = [hfplan.to_text(routes).count("\n") + 1 for routes in found]
    fitting = sum(each <= SCREEN for each in lines)
    print(f"Lines: median {median(lines):g}, most {max(lines)}; {fitting} fit in {SCREEN}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 195)
