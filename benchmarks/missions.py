"""Missions and rankings of stacks, each as a whole process.

    python benchmarks/missions.py

On a busy machine the elapsed times mislead, so the processor time of each run stands beside them.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
EXAMPLES = Path(__file__).parents[1] / "examples" / "missions"
PROSPECTOR = 'cards = ["NASA", "VASIMR", "Flywheel Compulsator", "MET Steamer"]\n'
THREE_LEGS = {
    "three sites": '["prospect deimos", "refuel at phobos", "return"]',
    "a choice of sites": (
        '["prospect any C site with hydration 3 or more", "refuel at deimos", "return"]'
    ),
}
HANDS = {
    "leo ceres": "nasa,dumbo,nerva,met steamer,hall effect,vasimr,compulsator,amtec,bubble,cvd",
    "leo mars": "esa,heliogyro,mass driver,laval,pebble,marx,cascade photo,qu tube,neutral,froth",
}
STOPS = "route leo mars --card nasa --card vasimr --card compulsator --tanks 4 --return --refuel"


def run(arguments: list[str]) -> tuple[float, float]:
    """Processor and elapsed seconds."""
    before, started = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", "hfplan", *arguments], check=True, capture_output=True)
    elapsed, after = time.perf_counter() - started, os.times()
    used = after.children_user + after.children_system
    return used - before.children_user - before.children_system, elapsed


def measure(name: str, arguments: list[str]) -> None:
    used, elapsed = map(min, zip(*(run(arguments) for _ in range(RUNS)), strict=True))
    print(f"  {name:<20} {elapsed:5.2f} s elapsed, {used:5.2f} s of processor time", flush=True)


def main() -> None:
    print(f"The best of {RUNS} runs.\nThe examples:")
    for path in sorted(EXAMPLES.glob("*.toml")):
        measure(path.stem, ["mission", str(path)])
    print("Three legs (target: under 1 s):")
    with tempfile.TemporaryDirectory() as folder:
        for name, goals in THREE_LEGS.items():
            path = Path(folder, "mission.toml")
            path.write_text(f"{PROSPECTOR}goals = {goals}\n", encoding="utf-8")
            measure(name, ["mission", str(path)])
    print("ship --best with ten cards, the last of which must go (target: under 3 s):")
    for trip, hand in HANDS.items():
        *cards, last = hand.split(",")
        options = [word for card in cards for word in ("--card", card)]
        measure(trip, ["ship", "--best", *trip.split(), *options, "--must", last])
    print("route --refuel:")
    measure("Mars and back", shlex.split(STOPS))


if __name__ == "__main__":
    main()
