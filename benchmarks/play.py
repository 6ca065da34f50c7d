"""How long the `play` prompt takes over a line, from Enter to the last of its answer.

python benchmarks/play.py
"""

import io
import statistics
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from hfplan.cli.prompt.keyboard import get_ready
from hfplan.cli.prompt.table import Table
from hfplan.planning.game_sitting import Sitting

SHIP = "set rocket 3x1; dry 4; wet 8"
PLACES = ("deimos", "geo", "mars", "phobos", "lmo", "eureka", "venus", "ceres", "vesta")
RUNS = 9
MOST_MS = 50


def timed(table: Table, line: str) -> float:
    """In milliseconds of processor time, which a busy machine does not swell."""
    started = time.process_time()
    with redirect_stdout(io.StringIO()):
        if table.take(line):
            raise SystemExit(f'"{line}" was refused')
    return 1000 * (time.process_time() - started)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sitting = Sitting(str(Path(folder, "game.toml")))
        get_ready(sitting.game)
        table = Table(sitting, lambda _: "6", asks_again=False)
        timed(table, SHIP)
        print(f"{SHIP}\n{'':16}first  median of {RUNS} more (target for a route: {MOST_MS} ms)")
        rounds = [[f"route {place}"] for place in PLACES]
        for lines in [*rounds, ["route deimos", "next", "undo"], ["land vesta"], ["reach"]]:
            first, *later = ([timed(table, line) for line in lines] for _ in range(RUNS + 1))
            for line, once, *again in list(zip(lines, first, *later, strict=True))[
                len(lines) > 1 :
            ]:
                print(f"{line:<14}{once:7.1f}{statistics.median(again):8.1f}")


if __name__ == "__main__":
    main()
