"""How often `hfplan rule` finds the right rule, and what a look-up adds to start-up.

    python benchmarks/rules.py tuning --misses
    python benchmarks/rules.py situations_held_out
    python benchmarks/rules.py start-up

The held-out questions measure the look-up only while nobody tunes on them, so for those sets this
prints totals and nothing else.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from hfplan.planning.explain.answers import consult
from hfplan.rulebook.lookup.book import Rulebook, rulebook
from hfplan.rulebook.lookup.record import Record, id_key

QUESTIONS = Path(__file__).parents[1] / "tests" / "rulebook" / "questions"
TUNING_SETS = ("tuning", "tuning_a", "tuning_b", "situations_tuning", "situations_tuning_b")
HELD_OUT_SETS = ("held_out", "situations_held_out")
RUNS = 15

# The processor time of a whole command, after one with nothing to do has loaded typer and rich.
_TIMER = """
import sys, time, typer
from hfplan.cli.main import run
from hfplan.report.console import show
from hfplan.report.prose import Line
app = typer.Typer(rich_markup_mode=None)
@app.command()
def idle(text: str) -> None:
    show(Line(text))
app(["idle"], standalone_mode=False)
start = time.process_time()
run(["rule", sys.argv[1]])
print(1000 * (time.process_time() - start))
"""
_TIMED = (
    "H5e",
    "do I need fuel to land on a small asteroid?",
    "can I slingshto twice with a broken engnie?",
    "how many tanks does ISRU 2 get on Ceres?",
)


@dataclass(frozen=True)
class Result:
    question: str
    wanted: list[str]
    answers: tuple[Record, ...]

    def right_within(self, places: int, *, aliases: bool = False) -> bool:
        """Whether one of the first answers has an id that the question lists."""
        ids = [i for r in self.answers[:places] for i in (r.id, *(r.also if aliases else ()))]
        return not set(map(id_key, ids)).isdisjoint(map(id_key, self.wanted))


def ask_all(book: Rulebook, file: Path) -> list[Result]:
    questions = tomllib.loads(file.read_text(encoding="utf-8"))["questions"]
    return [Result(q["ask"], q["rules"], consult(book, q["ask"])[0].records) for q in questions]


def print_totals(results: list[Result]) -> None:
    answerable = [result for result in results if result.wanted]
    for label, places in (("first", 1), ("top three", 3)):
        right = sum(result.right_within(places) for result in answerable)
        by_alias = sum(result.right_within(places, aliases=True) for result in answerable)
        share = f"{right}/{len(answerable)} ({right / len(answerable):.1%})"
        print(f"{label:<17}{share}; {by_alias} counting a record's other ids")
    print(f"{'wrongly declined':<17}{sum(not r.answers for r in answerable)}/{len(answerable)}")
    others = [result for result in results if not result.wanted]
    print(f"{'declined':<17}{sum(not result.answers for result in others)}/{len(others)}")


def print_misses(results: list[Result]) -> None:
    for result in results:
        if not (result.right_within(1) if result.wanted else not result.answers):
            print(result.question, result.wanted, "got", [record.id for record in result.answers])


def print_start_up(bytecode_folder: str) -> None:
    # An installed hfplan runs from bytecode, so the first run writes that, and fills the cache.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode_folder}
    for text in _TIMED:
        command = [sys.executable, "-c", _TIMER, text]
        outputs = (subprocess.check_output(command, text=True, env=env) for _ in range(1 + RUNS))
        times = [float(output.split()[-1]) for output in outputs][1:]
        print(f"median {statistics.median(times):4.0f} ms, least {min(times):4.0f} ms: {text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=[*TUNING_SETS, *HELD_OUT_SETS, "start-up"])
    parser.add_argument("--misses", action="store_true", help="list them; for tuning only")
    arguments = parser.parse_args()
    if arguments.misses and arguments.what not in TUNING_SETS:
        parser.error("--misses is for the tuning sets only")
    if arguments.what == "start-up":
        with tempfile.TemporaryDirectory() as folder:
            print_start_up(folder)
        return
    results = ask_all(rulebook("hf4"), QUESTIONS / f"{arguments.what}.toml")
    if arguments.misses:
        print_misses(results)
    print_totals(results)


if __name__ == "__main__":
    main()
