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
    """An option whose default is left out of the help."""
    return typer.Option(flag, metavar=metavar, help=help, show_default=False, **settings)


def answer_no() -> typer.Exit:
    """The exit for an answer of "no". Raise it once the reason has been shown."""
    return typer.Exit(1)
