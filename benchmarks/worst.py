"""The stacks of real cards whose `reach` takes longest, and the hill-climb that finds them.

Run: python benchmarks/worst.py                      (times each stack of worst.toml)
     python benchmarks/worst.py NAME SECONDS [SEED]  (climbs on from one of them)
"""

import os
import subprocess
import sys
import time
import tomllib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from hfplan.board.maps import load_board
from hfplan.files.errors import InputError
from hfplan.planning.routes.best_routes import BestRoutes
from hfplan.planning.routes.trip import Trip
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.build import MAX_CARDS, build_ship
from hfplan.ship.catalogue import load_catalogue
from hfplan.ship.situation import Situation


class Stack(NamedTuple):
    """With a full strip of the best fuel, for 48 turns."""

    cards: Sequence[str]
    origin: str = "leo"
    year: int = 1
    powersat: bool = True
    cargo: int = 0
    most_cards: int = MAX_CARDS

    def trip(self) -> Trip:
        ship = build_ship(self.cards, cargo=self.cargo, wet=32, grade="isotope")
        situation = Situation((Ability(Effect.POWERSAT),) * self.powersat)
        return Trip(load_board(), ship, self.origin, situation, year=self.year, max_turns=48)

    def command(self) -> list[str]:
        return [
            *("reach", self.origin, f"--year={self.year}", f"--cargo={self.cargo}"),
            *("--wet=32", "--grade=isotope", "--max-turns=48", *["--powersat"] * self.powersat),
            *(f"--card={card}" for card in self.cards),
        ]


def worst_found() -> dict[str, Stack]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: Stack(**table) for name, table in tables.items()}


def seconds(stack: Stack) -> float:
    """To compile the ship, search, and list each site's best routes. 0 if it is refused."""
    try:
        trip = stack.trip()
        start = time.perf_counter()
        survey = BestRoutes(trip, [site.id for site in trip.board.sites], "fuel")
    except InputError:
        return 0
    for site in trip.board.sites:
        if survey.front(site.id):
            survey.fastest(site.id)
    return time.perf_counter() - start


def changed(rng: Random, stack: Stack) -> Stack:
    """A Mag Sail is neither added nor lost."""
    change = rng.choices(("add", "swap", "drop", "start", "load"), (4, 4, 1, 2, 1))[0]
    if change == "start":
        origin = rng.choice((stack.origin, rng.choice(load_board().sites).id))
        return stack._replace(origin=origin, year=rng.randint(1, 12))
    if change == "load":
        return stack._replace(powersat=rng.random() < 0.7, cargo=rng.randint(0, 2))
    cards = list(stack.cards)
    loose = [card for card in cards if card != "mag-sail"]
    if loose and (change != "add" or len(cards) == stack.most_cards):
        cards.remove(rng.choice(loose))
    if change != "drop":  # light cards leave more fuel, and room for more cards
        faces = [card for card in load_catalogue() if not card.has(Effect.MAG_SAIL)]
        (new,) = rng.choices(faces, [1 / (1 + card.mass) ** 2 for card in faces])
        cards.append(f"{new.id} {new.orientation}" if new.orientation else new.id)
    return stack._replace(cards=cards)


def climb(worst: Stack, duration: float, rng: Random) -> None:
    deadline, slowest, tried = time.monotonic() + duration, seconds(worst), 0
    while time.monotonic() < deadline:
        stack, tried = changed(rng, worst), tried + 1
        if (taken := seconds(stack)) >= slowest:
            # The machine's speed drifts, so the two are timed again side by side.
            slowest, taken = seconds(worst), min(taken, seconds(stack))
            if taken >= slowest:
                worst, slowest = stack, taken
                print(f"{tried:>5} {slowest:5.2f} s  {worst}", flush=True)
    print(f"Of {tried} stacks, the worst is:\nhfplan", *worst.command())


def run(arguments: Sequence[str]) -> tuple[float, float]:
    """The whole command's seconds, and its peak memory in MB."""
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "hfplan", *arguments], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"hfplan {' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    if sys.argv[1:]:
        name, duration, *seed = sys.argv[1:]
        climb(worst_found()[name], float(duration), Random(int(seed[0]) if seed else 1))
        return
    print(f"{'The best of 2':<14}{'table s':>9}{'MB':>6}{'JSON s':>9}{'MB':>6}")
    for name, stack in worst_found().items():
        best = (min(run([*stack.command(), *flag]) for _ in range(2)) for flag in ([], ["--json"]))
        print(f"{name:<14}", *(f"{taken:>9.1f}{mb:>6.0f}" for taken, mb in best), sep="")


if __name__ == "__main__":
    main()
