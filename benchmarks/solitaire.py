"""Plays seeded solitaire games by the advice, with each crew in turn.

python benchmarks/solitaire.py altruism|ceo|hermes-fall FIRST_SEED GAMES [--show]

The advice was tuned on seeds below 100. docs/performance.md reports seeds 2000 to 2039.
"""

import sys
import time
from statistics import median
from typing import NamedTuple

from hfplan.planning.advice.estimates import Cache
from hfplan.planning.advice.points import total
from hfplan.report.auto import turn_line
from hfplan.report.prose import plain
from hfplan.session.auto import AutoPlayer, is_decided
from hfplan.session.dealer import DealtGame
from hfplan.ship.catalogue import load_catalogue


class Result(NamedTuple):
    won: bool
    points: int
    first_factory: int | None
    seconds: float


def play(module: str, seed: int, show: bool, cache: Cache) -> Result:
    crews = [card.id for card in load_catalogue() if card.deck == "crew"]
    crew = crews[seed % len(crews)]
    game, start, first = DealtGame(seed, [crew], [module]), time.process_time(), None
    player = AutoPlayer(game, cache)
    while not is_decided(game.view):
        turn = player.play_turn()
        if turn.after.owned(turn.after.active, "factory"):
            first = first or turn.before.year
        if show:
            print(plain([turn_line(turn)], 200), f"[{turn.after.aqua(turn.after.active)}]")
    state = game.view
    objective = state.rules.objective(state)
    won = objective is not None and objective.result == "won"
    result = Result(won, total(state), first, time.process_time() - start)
    factories = len(state.owned(state.active, "factory"))
    figures = f"{result.points} VP, {factories} factories from year {first}, {result.seconds:.0f} s"
    print(f"Seed {seed}, {crew}: {'won' if won else 'lost'}, {figures}", flush=True)
    return result


def main(module: str, first: int, games: int, show: bool) -> None:
    results = [play(module, seed, show, Cache()) for seed in range(first, first + games)]
    points = sorted(result.points for result in results)
    years = [result.first_factory for result in results if result.first_factory]
    seconds = [result.seconds for result in results]
    print(f"{module}: won {sum(result.won for result in results)} of {games}.")
    quartiles = (points[(games - 1) * part // 4] for part in range(5))
    print("VP, least, quartiles and most:", *quartiles)
    print(
        f"A factory in {len(years)} games, the first in year {median(years or [0])} at the median."
    )
    print(f"Seconds for a game: median {median(seconds):.0f}, most {max(seconds):.0f}.")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), "--show" in sys.argv)
