"""How long the `play` prompt takes over a line, from Enter to the last of its answer.

python benchmarks/play.py
"""

import io
import statistics
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from hfplan.cli.prompt.asking import PipedAnswers
from hfplan.cli.prompt.interpreter import Interpreter
from hfplan.cli.prompt.keyboard import get_ready
from hfplan.session.session import Session

SHIP = "set rocket 3x1; dry 4; wet 8"
RUNS = 3
MOST_MS = 50


def timed(prompt: Interpreter, line: str) -> float:
    """In milliseconds of processor time, which a busy machine does not swell."""
    started = time.process_time()
    with redirect_stdout(io.StringIO()):
        if prompt.take(line):
            raise SystemExit(f'"{line}" was refused')
    return 1000 * (time.process_time() - started)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        session = Session(str(Path(folder, "game.toml")))
        get_ready(session.game)
        prompt = Interpreter(session, PipedAnswers(lambda _: "6"))
        timed(prompt, SHIP)
        print(f"{SHIP}\nThe first route, to Deimos: {timed(prompt, 'route deimos'):.0f} ms")
        moves = [(timed(prompt, "next"), timed(prompt, "undo"))[0] for _ in range(RUNS)]
        print(f"next: {statistics.median(moves):.0f} ms")
        found: dict[str, list[float]] = {"a route": [], "no route, with its reasons": []}
        for site in session.game.state.board.sites:
            took = min(timed(prompt, f"route {site.id}") for _ in range(RUNS))
            reached = session.course and session.course.steps
            found["a route" if reached else "no route, with its reasons"].append(took)
    for answer, times in found.items():
        late = sum(took > MOST_MS for took in times)
        print(
            f"{len(times)} sites with {answer}: median {statistics.median(times):.0f} ms,"
            f" slowest {max(times):.0f} ms, {late} over the target of {MOST_MS} ms"
        )


if __name__ == "__main__":
    main()
