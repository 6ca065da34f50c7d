"""Whole processes: `hfplan route` beside a bare typer, rich and pydantic program.

Run: python benchmarks/startup.py
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 15
BARE = """
import pydantic, typer
from rich.console import Console
from rich.table import Table

class Row(pydantic.BaseModel):
    place: str
    steps: int

def main(place: str = "Ceres") -> None:
    table = Table("Place", "Steps")
    table.add_row(*map(str, Row(place=place, steps=7).model_dump().values()))
    Console().print(table)

typer.run(main)
"""
COMMANDS = (
    "route leo ceres --thruster 3x1 --thruster 14x8,afterburn=2 --dry 4 --tanks 6",
    "route leo deimos --card 'hall effect' --card 'cascade photovoltaic' --tanks 3",
    "reach leo --thruster 3x1 --dry 4 --tanks 4",
    "rule 'can I stop on a lander burn?'",
    "rule 'how many tanks does ISRU 2 get on Ceres?'",
    "check examples/whole-game.toml",
)


def main() -> None:
    programs = {"bare typer, rich and pydantic": ["-c", BARE]}
    programs |= {f"hfplan {line}": ["-m", "hfplan", *shlex.split(line)] for line in COMMANDS}
    times: dict[str, list[float]] = {name: [] for name in programs}
    with tempfile.TemporaryDirectory() as scratch:
        # As once installed: with bytecode and the cache written by a first run.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": scratch, "HFPLAN_CACHE": scratch}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for _ in range(RUNS + 1):  # in turn, so that noise falls on all alike
            for name, arguments in programs.items():
                start = time.perf_counter()
                subprocess.run(
                    [sys.executable, *arguments], check=True, capture_output=True, env=environment
                )
                times[name].append(time.perf_counter() - start)
    medians = {name: statistics.median(runs[1:]) for name, runs in times.items()}
    bare = next(iter(medians.values()))
    for name, median in medians.items():
        print(f"{median * 1000:5.0f} ms {median / bare:5.2f}x  {name[:62]}")


if __name__ == "__main__":
    main()
