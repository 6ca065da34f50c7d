"""`hfplan check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hfplan.cli.options.common import Json, answer_no
from hfplan.files.errors import InputError
from hfplan.report.console import show, show_json


def command(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="The plan.")] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the turns.")] = False,
    actions: Annotated[
        bool, typer.Option("--actions", help="List the actions: FILE's, or the core game's.")
    ] = False,
    schema: Annotated[bool, typer.Option("--schema", help="Print the JSON Schema.")] = False,
    json: Json = False,
) -> None:
    """Say whether a plan of whole turns is legal, and where each turn leaves you.

    Example: hfplan check examples/deimos.toml

    \b
    A plan is a position, then turns:
      aqua = 8
      hand = ["Hall Effect", "Cascade Photovoltaic"]
      [[turn]]
      do = ["boost hall effect, cascade photovoltaic", "fuel 2", "move to geo"]
    """
    from hfplan.engine.plan.schema import shipped_schema

    if schema:
        sys.stdout.write(shipped_schema())
        return
    from rich.console import Group

    from hfplan.engine.assembly import assemble
    from hfplan.engine.plan.check import check_plan
    from hfplan.engine.plan.read import read_plan
    from hfplan.report.check import action_lines, actions_json, check_json, check_lines

    if actions:
        rules = read_plan(file).start.rules if file else assemble()
        show_json(actions_json(rules)) if json else show(*action_lines(rules))
        return
    if file is None:
        raise InputError("check needs a plan file", mend="See hfplan check --help.")
    verdict = check_plan(read_plan(file))
    if json:
        show_json(check_json(verdict, brief=brief))
    else:
        show(Group(*check_lines(verdict, brief=brief)))  # one print: a whole game is long
    if not verdict.legal:
        raise answer_no()
