"""Processor time for `hfplan tour` on the real board, without the program's start-up."""

import contextlib
import io
import shlex
import time

from hfplan.cli.main import run

QUESTIONS = (
    "",
    "8",
    "--visit eureka --visit eros",
    "--thruster 3x1",
    "8 --thruster 3x1",
    "--thruster 4x2 --dry 4 --visit ceres --visit vesta",
    "8 --thruster 5x3 --dry 5 --max-hazards 0",
    "--thruster 3x1 --from pluto --wet 3",
    "--thruster 3x1 --house flyby-once",
)


def main() -> None:
    for question in QUESTIONS:
        start, out = time.process_time(), io.StringIO()
        with contextlib.redirect_stdout(out):
            run(["tour", *shlex.split(question)])
        answer = out.getvalue().partition("\n")[0].rpartition(": ")[2]
        print(f"{time.process_time() - start:5.1f} s  tour {question}: {answer}", flush=True)


if __name__ == "__main__":
    main()
