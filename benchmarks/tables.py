"""Every site to every site, as a whole process, on one core and on two.

    python benchmarks/tables.py

On a busy machine the elapsed times mislead, so the processor time of each run stands beside them.
"""

import filecmp
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TABLE = "table --matrix --thruster 3x1 --thruster 14x8,afterburn=2 --dry 4 --wet 16"
RUNS = 3
MOST_SECONDS = 5
LEAST_SPEED_UP = 1.7


def run(jobs: int, output: Path) -> tuple[float, float]:
    """Elapsed and processor seconds."""
    options = [*TABLE.split(), "--jobs", str(jobs), "--output", str(output)]
    before, started = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", "hfplan", *options], check=True, capture_output=True)
    elapsed, after = time.perf_counter() - started, os.times()
    used = after.children_user + after.children_system
    return elapsed, used - before.children_user - before.children_system


def main() -> None:
    print(f"hfplan {TABLE}\nThe best of {RUNS} runs:")
    with tempfile.TemporaryDirectory() as folder:
        outputs = {jobs: Path(folder, f"{jobs}.csv") for jobs in (1, 2)}
        best = {jobs: min(run(jobs, path) for _ in range(RUNS)) for jobs, path in outputs.items()}
        if not filecmp.cmp(outputs[1], outputs[2], shallow=False):
            sys.exit("The two tables differ.")
    for jobs, (elapsed, used) in best.items():
        print(f"  --jobs {jobs}: {elapsed:5.2f} s elapsed, {used:5.2f} s of processor time")
    one, two = best[1][0], best[2][0]
    print(f"Two cores take {two:.2f} s (target: {MOST_SECONDS} or less),")
    print(f"at {one / two:.2f} times the speed of one (target: {LEAST_SPEED_UP} or more).")


if __name__ == "__main__":
    main()
