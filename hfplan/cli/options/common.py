"""Options that many commands share."""

import os
from typing import Annotated, Any

import typer

from hfplan.files.errors import InputError

Texts = list[str] | None

Json = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
Rules = Annotated[str, typer.Option("--rules", metavar="EDITION", help="The rulebook to follow.")]
Map = Annotated[
    str | None,
    typer.Option("--map", metavar="NAME|FILE", help="The board, if not the rulebook's own."),
]


def option(flag: str, metavar: str | None, help: str, **settings: Any) -> Any:
    """One whose default goes without saying."""
    return typer.Option(flag, metavar=metavar, help=help, show_default=False, **settings)


def answer_no() -> typer.Exit:
    """Raise this once the reason has been shown."""
    return typer.Exit(1)


def spare(plan_file: str | None, path: str | None, what: str) -> None:
    """Refuses to save a plan over a file that the command has read."""
    if plan_file and path and os.path.realpath(plan_file) == os.path.realpath(path):
        raise InputError(f"the plan would overwrite the {what}", file=path, mend="Name another.")
