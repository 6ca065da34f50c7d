"""Options that many commands share."""

from typing import Annotated, Any

import typer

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
