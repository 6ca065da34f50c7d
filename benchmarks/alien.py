"""Times `hfplan alien plan` on seven dice and three dice cards, in processor time.

python benchmarks/alien.py            # set cases, then random ones
python benchmarks/alien.py --hunt 200 # climb towards slower ones, from a seed
"""

import argparse
import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from hfplan.alien.game_file import parse_game
from hfplan.alien.pieces import DICE_CARD_FUEL, Card, Territory
from hfplan.alien.planner.plan import Plan
from hfplan.alien.words import read_dice
from hfplan.files.errors import InputError

Case = dict[str, Any]

_LANDS = [land.word for land in Territory]
_CARDS = [card.word for card in Card if card not in DICE_CARD_FUEL]

TYPICAL: Case = {
    "roll": "1 2 3 3 4 5 6",
    "fuel": 3,
    "ore": 2,
    "hub": 2,
    "cards": ["booster", "polarity", "gravity"],
    "colonies": ["burroughs", "lem", "asimov"],
    "display": ["city", "cannon", "warper"],
    "loot": ["decoy"],
    "docked": ["solar 1 2", "mine 3"],
    "crowding": [],
}
SLOWEST = TYPICAL | {
    "roll": "1 2 3 3 4 6 6",
    "fuel": 4,
    "ore": 0,
    "hub": 7,
    "colonies": ["burroughs"],
    "loot": ["teleporter", "warper", "cache", "monument"],
    "docked": ["solar 1 1 1 1 1"],
}
CASES = {
    "mid-game": TYPICAL,
    "slowest found": SLOWEST,
    "with a fourth card on display": SLOWEST | {"display": ["city", "cannon", "stasis"]},
}


def game_text(case: Case) -> str:
    red = {key: case[key] for key in ("fuel", "ore", "hub", "cards", "colonies")}
    players = [
        {"name": "Red", "ships": 6, "relic": True, **red},
        {"name": "Blue", "fuel": 4, "ore": 4, "ships": 6, "docked": case["docked"]},
        {"name": "Green", "cards": case["loot"], "ships": 6, "docked": case["crowding"]},
        {"name": "Yellow"},
    ]
    return tomli_w.dumps({"long_game": True, "display": case["display"], "player": players})


def search_seconds(case: Case) -> float:
    game = parse_game(game_text(case), "case").start
    gc.collect()  # the previous case's search
    start = time.process_time()
    Plan(game, read_dice(case["roll"]))
    return time.process_time() - start


def command_seconds(case: Case, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "case.toml")
        file.write_text(game_text(case))
        line = [sys.executable, "-m", "hfplan", "alien", "plan", str(file), "--roll", case["roll"]]
        start = os.times()
        subprocess.run([*line, *options], check=True, capture_output=True)
        end = os.times()
        return end.children_user + end.children_system - start.children_user - start.children_system


def varied(case: Case, rng: random.Random) -> Case:
    dice = case["roll"].split()
    dice[rng.randrange(7)] = str(rng.randint(1, 6))
    changes = {
        "roll": " ".join(sorted(dice)),
        "fuel": (fuel := rng.randint(0, 8 - case["ore"])),
        "ore": rng.randint(0, 8 - case["fuel"]),
        "hub": rng.randint(0, 7),
        "cards": [card.word for card in rng.sample(list(DICE_CARD_FUEL), 3)],
        "colonies": ["burroughs", *rng.choices(_LANDS, k=rng.randint(0, 6))],
        "display": rng.sample(_CARDS, 3),
        "loot": rng.sample(_CARDS, rng.randint(0, 6)),
        "docked": ["solar" + " 1" * rng.randint(1, 6)][: rng.randint(0, 1)],
        "crowding": rng.sample(
            ["artifact" + " 1" * rng.randint(1, 4), "solar 1 1"], k=rng.randint(0, 2)
        ),
    }
    key = rng.choice([*changes, "roll", "roll", "split"])
    return case | ({"fuel": fuel, "ore": 8 - fuel} if key == "split" else {key: changes[key]})


def hunt(steps: int, seed: int) -> None:
    rng, worst, slowest = random.Random(seed), SLOWEST, 0.0
    for _ in range(steps):
        case = varied(worst, rng)
        try:
            seconds = search_seconds(case)
        except InputError:  # such as a third copy of a card
            continue
        if seconds > slowest:
            worst, slowest = case, seconds
            print(f"{seconds:.2f} s of search: {case}", flush=True)


def sample(size: int, seed: int) -> None:
    rng, case, times = random.Random(seed), TYPICAL, list[float]()
    while len(times) < size:
        for _ in range(30):
            case = varied(case, rng)
        with suppress(InputError):
            times.append(search_seconds(case))
    median, slow = statistics.median(times), sum(seconds >= 1.5 for seconds in times)
    print(
        f"{size} random: search median {median:.2f} s, most {max(times):.2f} s, {slow} over 1.5 s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hunt", type=int, metavar="STEPS")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.hunt:
        hunt(options.hunt, options.seed)
        return
    for name, case in CASES.items():
        search = statistics.median(search_seconds(case) for _ in range(3))
        whole = statistics.median(command_seconds(case) for _ in range(3))
        as_json = statistics.median(command_seconds(case, "--json") for _ in range(3))
        print(f"{name}: search {search:.2f} s, whole command {whole:.2f} s, JSON {as_json:.2f} s")
    sample(50, options.seed)


if __name__ == "__main__":
    main()
