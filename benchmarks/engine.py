"""Times `hfplan check` on a five-player game of 48 years. The target is under 1 s."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from hfplan.engine.action import parse_action
from hfplan.engine.core.decks import whereabouts
from hfplan.engine.plan.check import check_plan, opening
from hfplan.engine.plan.read import PlanTurn, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.engine.state import State
from hfplan.engine.step import step

CREWS = ("un", "taikonauts", "nasa", "esa", "spacex")
RUNS = 7


def lines_for(state: State) -> list[str]:
    """Each player buys and sells a card by turns, while their crew shuttles to GEO and back."""
    name = state.rules.decks()[state.year // 2 % 3]
    unseen = (card for card in state.rules.catalogue.deck(name) if not whereabouts(state, card))
    if state.player.hand:
        lines = [f"sell {state.player.hand[0].id}"]
    else:
        lines = [f"research {(state.decks[name][0] or next(unseen)).id}"]
    lines += {
        1: [f"load {state.active}", "fuel 4", "move to geo"],
        2: ["drain", "unload all", "swap outpost to rocket"],
        3: ["move via earth-p1 to leo"],
        0: ["unload all"],
    }[state.year % 4]
    event_due = state.year % 2 and state.active == state.order[-1]
    return [*lines, "event 1" if event_due else "end"]


def whole_game() -> str:
    seats = "".join(f'[[player]]\nname = "{crew}"\ncrew = "{crew}"\n' for crew in CREWS)
    plan = parse_plan(f"setup = true\n{seats}")
    state, turns = opening(plan).state, []
    while not state.rules.is_over(state):
        actions = tuple(parse_action(line, state) for line in lines_for(state))
        turns.append(PlanTurn(actions, player=state.active))
        for action in actions:
            after = step(state, action)
            assert isinstance(after, State), (str(action), after)
            state = after
    return plan_text(replace(plan, turns=tuple(turns)))


def main() -> None:
    text = whole_game()
    plan = parse_plan(text)
    print(f"{len(plan.turns)} turns, {sum(len(turn.actions) for turn in plan.turns)} actions")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.toml")
        path.write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "hfplan", "check", str(path)]
        # An installed program starts from cached bytecode.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        run = partial(subprocess.run, command, check=True, capture_output=True, env=env)
        run()
        jobs: dict[str, Callable[[], object]] = {
            "read and check, in a running program": lambda: check_plan(parse_plan(text)),
            "hfplan check": run,
        }
        for label, job in jobs.items():
            times, cpu = [], sum(os.times()[:4])
            for _ in range(RUNS):
                start = time.perf_counter()
                job()
                times.append(time.perf_counter() - start)
            cpu = (sum(os.times()[:4]) - cpu) / RUNS
            print(f"{label}: median {statistics.median(times):.2f} s, CPU {cpu:.2f} s")


if __name__ == "__main__":
    main()
