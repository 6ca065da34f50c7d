"""Missions and rankings of stacks, each as a whole process.

    python benchmarks/missions.py

On a busy machine the elapsed times mislead, so the processor time of each run stands beside them.
"""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

RUNS = 3
EXAMPLES = Path(__file__).parents[1] / "examples" / "missions"
SCOUT = "--card 'nasa, vasimr, compulsator, met steamer'"
BUILDER = "--card 'nasa, hall, cascade photo, tungsten, cvd'"
PLANS = {
    "three named sites": f"prospect deimos, refuel at phobos, return {SCOUT}",
    "a choice of C sites": (
        f"prospect any C site with hydration 3 or more, refuel at deimos, return {SCOUT}"
    ),
    "a factory and glory": f"prospect hygiea, industrialize, glory, return {BUILDER}",
    "six named sites": (
        "land on deimos, land on phobos, land on eros, land on apophis, reach geo, return"
        " --card 'nasa, vasimr, compulsator'"
    ),
    "a factory anywhere": f"prospect any site, industrialize, return {BUILDER}",
    "two long refuels": f"land on mars, refuel, land on ceres, refuel, return {SCOUT}",
}
REFUSALS = {
    "too little Aqua": f"{PLANS['a factory and glory']} --aqua 9",
    "too few turns": f"{PLANS['three named sites']} --max-turns 2",
    "out of reach": f"land on titan, land on mercury, return {BUILDER}",
}
HANDS = {
    "leo ceres": "nasa,dumbo,nerva,met steamer,hall effect,vasimr,compulsator,amtec,bubble,cvd",
    "leo mars": "esa,heliogyro,mass driver,laval,pebble,marx,cascade photo,qu tube,neutral,froth",
}
STOPS = "route leo mars --card nasa --card vasimr --card compulsator --tanks 4 --return --refuel"


def run(arguments: list[str], status: int) -> tuple[float, float]:
    """Processor and elapsed seconds."""
    before, started = os.times(), time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "hfplan", *arguments], capture_output=True)
    if done.returncode != status:
        sys.exit(f"{shlex.join(arguments)} ended with status {done.returncode}")
    elapsed, after = time.perf_counter() - started, os.times()
    used = after.children_user + after.children_system
    return used - before.children_user - before.children_system, elapsed


def measure(name: str, arguments: list[str], status: int = 0) -> None:
    used, elapsed = map(min, zip(*(run(arguments, status) for _ in range(RUNS)), strict=True))
    print(f"  {name:<20} {elapsed:5.2f} s elapsed, {used:5.2f} s of processor time", flush=True)


def main() -> None:
    print(f"The best of {RUNS} runs.\nThe examples:")
    for path in sorted(EXAMPLES.glob("*.toml")):
        measure(path.stem, ["mission", str(path)])
    print("Plans (targets: three legs under 1 s, and six under 3 s):")
    for name, words in PLANS.items():
        measure(name, ["mission", *shlex.split(words)])
    print("Refusals (the same targets):")
    for name, words in REFUSALS.items():
        measure(name, ["mission", *shlex.split(words)], status=1)
    print("ship --best with ten cards, the last of which must go (target: under 3 s):")
    for trip, hand in HANDS.items():
        *cards, last = hand.split(",")
        options = [word for card in cards for word in ("--card", card)]
        measure(trip, ["ship", "--best", *trip.split(), *options, "--must", last])
    print("route --refuel:")
    measure("Mars and back", shlex.split(STOPS))


if __name__ == "__main__":
    main()
