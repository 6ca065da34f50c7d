"""Processor time for Space Diamonds' trips on the real board, without the program's start-up."""

import contextlib
import io
import shlex
import time
from pathlib import Path

from hfplan.cli.main import run

_EIGHT = ("deimos", "ceres", "eureka", "eros", "vesta", "apophis", "hygiea", "luna")
QUESTIONS = (
    "tour",
    "tour 8",
    "tour --visit eureka --visit eros",
    "tour --thruster 3x1",
    "tour --thruster 3x1 --house flyby-once",
    "tour --thruster 3x1 --from pluto --wet 3",
    "tour --thruster 4x2 --dry 4 --visit ceres --visit vesta",
    "tour --thruster 3x1 --visit ceres --visit vesta --holding ice --holding isofuel",
    "tour 8 --thruster 3x1",
    "tour 8 --thruster 5x3 --dry 5 --max-hazards 0",
    "tour 8 --thruster 3x1 --visit ceres --visit vesta --visit hygiea",
    "tour 8 --thruster 3x1 " + " ".join(f"--chit {site}" for site in _EIGHT),
    "mission examples/missions/diamonds.toml --keep-chits",
    "mission examples/missions/diamonds.toml",
    "route leo ceres --return --refuel --rules diamonds --card 5x3 --dry 5 --prefer turns",
)


def main() -> None:
    with contextlib.chdir(Path(__file__).parents[1]):
        for question in QUESTIONS:
            start, out = time.process_time(), io.StringIO()
            with contextlib.redirect_stdout(out):
                run(shlex.split(question))
            answer = out.getvalue().partition("\n")[0].rpartition(": ")[2]
            print(f"{time.process_time() - start:5.1f} s  {question}: {answer}", flush=True)


if __name__ == "__main__":
    main()
