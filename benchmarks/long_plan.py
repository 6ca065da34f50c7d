"""Checks a plan, then one ten times as long. The target is at most 15 times the time and memory."""

import os
import tempfile
import time
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

from hfplan.cli.main import run

TURNS = 96, 960
RUNS = 3
START = '[rocket]\nat = "leo"\ncards = ["hall effect", "cascade photovoltaic"]\n'
# Each move leaves a belt roll to chance, so the plan's odds are an ever longer fraction.
ROUND_TRIP = """
[[turn]]
do = ["set aqua = 9; rocket.tanks = 0", "fuel 3", "move to geo", "income"]
[[turn]]
do = ["move via cycler to leo", "income"]
"""


def check(path: Path) -> float:
    """Processor seconds to read the plan, check it and print its turns."""
    start = time.process_time()
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        assert run(["check", str(path)]) == 0
    return time.process_time() - start


def measure(turns: int) -> tuple[float, int]:
    """Start-up and the board are left out of both figures, since they would flatter the ratio."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "plan.toml")
        path.write_text(START + ROUND_TRIP * (turns // 2), encoding="utf-8")
        seconds = min(check(path) for _ in range(RUNS))
        tracemalloc.start()
        check(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    print(f"{turns} turns: {seconds:.2f} s, {peak / 2**20:.1f} MB")
    return seconds, peak


def main() -> None:
    short, long = map(measure, TURNS)
    print(f"{long[0] / short[0]:.1f} times the time, {long[1] / short[1]:.1f} times the memory")


if __name__ == "__main__":
    main()
