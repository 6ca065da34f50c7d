"""Times commands on a map at the limits: a mesh of 10,000 spaces and about 28,500 links."""

import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SIDE = 100
KINDS = ("burn", "lagrange", "crossing", "crossing", "belt", "lagrange skull")
SHIP = "--thruster 9x1 --dry 4 --tanks 4 --map mesh.hfmap"
PLAN = 'map = "mesh.hfmap"\n[rocket]\nthrusters = "9x0"\ndry = 4\n[[turn]]\ndo = "move to {}"\n'
FILES = {
    "near.toml": PLAN.format("near"),
    "far.toml": PLAN.format("far"),
    "bare.toml": 'thrusters = "9x1"\ndry = 4\ngoals = ["go to far", "return"]\n',
    "cards.toml": (
        'cards = ["NASA", "Hall Effect", "Cascade Photovoltaic", "MET Steamer"]\n'
        'goals = ["prospect far", "refuel", "return"]\n'
    ),
}
COMMANDS = (
    "map check mesh.hfmap",
    "check near.toml",
    "check far.toml",
    f"route leo far {SHIP}",
    f"reach leo --all-spaces {SHIP}",
    "map export --map mesh.hfmap",
    "mission bare.toml --map mesh.hfmap",
    "mission cards.toml --map mesh.hfmap",
)


def mesh() -> str:
    chance = random.Random(1)
    ids = {(x, y): f"s{x}-{y}" for x in range(SIDE) for y in range(SIDE)} | {(0, 0): "leo"}
    fixed = {
        (0, 0): 'lagrange "LEO"',
        (3, 3): 'site "Near" 1C water=4',
        (SIDE - 1, SIDE - 1): 'site "Far" 1C water=4',
    }
    rows: list[str] = []
    for at, id_ in ids.items():
        site = f'site "Rock {len(rows)}" 2C water=3'
        kind = site if chance.random() < 0.05 else chance.choice(KINDS)
        rows.append(f"{id_} {fixed.get(at, kind)}")
    lines = [
        *([(x, y) for y in range(SIDE)] for x in range(SIDE)),
        *([(x, y) for x in range(SIDE)] for y in range(SIDE)),
        *([(x, x + up) for x in range(SIDE) if (x, x + up) in ids] for up in range(-64, 65)),
    ]
    return "\n".join([*rows, *(f"line {' - '.join(ids[at] for at in line)}" for line in lines)])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"mesh.hfmap": mesh(), **FILES}.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        for command in COMMANDS:
            before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            line = [sys.executable, "-m", "hfplan", *command.split()]
            with open(os.devnull, "wb") as nowhere:
                status = subprocess.call(line, cwd=folder, stdout=nowhere, stderr=nowhere)
            seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
            print(f"{seconds:5.1f} s, exit status {status}: {command}")


if __name__ == "__main__":
    main()
