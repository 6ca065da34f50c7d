"""`hfplan map`: the board as data or as a picture."""

import json
import os
from typing import Annotated

import typer

from hfplan.board.export import board_data, board_graphml
from hfplan.board.lint import lint
from hfplan.board.maps import SUFFIX, load_board
from hfplan.board.writer import write_board
from hfplan.cli.options.common import Json, Map, answer_no
from hfplan.cli.options.picture import Open
from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.files.output import check_save, export_text, save_text
from hfplan.report import maps as report
from hfplan.report.console import show, show_json, show_text, warn

FORMATS = ("json", "graphml")

app = typer.Typer(
    no_args_is_help=True,
    help="Check, compare, draw, import and export boards.\n\nExample: hfplan map check hf4",
    rich_markup_mode=None,
)

Tables = Annotated[
    list[str] | None,
    typer.Option("--table", metavar="CSV", help="Facts that the trace lacks; repeatable."),
]


@app.command()
def check(
    name: Annotated[
        str | None, typer.Argument(metavar="[MAP]", help="A built-in map or a file; default hf4.")
    ] = None,
    map_: Map = None,
    as_json: Json = False,
) -> None:
    """Look for faults in a map, such as flyby loops that gain burns.

    Example: hfplan map check my-board.hfmap
    """
    if name and map_:
        raise InputError("two maps are given", mend="Give MAP or --map, not both.")
    board = load_board(name or map_)
    problems = lint(board)
    if as_json:
        show_json(report.check_data(board, problems))
    else:
        show(*report.check_lines(board, problems))
    if problems:
        raise answer_no()


@app.command()
def diff(
    a: Annotated[str, typer.Argument(metavar="A", help="A map's name, a map file or a trace.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    tables: Tables = None,
    as_json: Json = False,
) -> None:
    """Compare two boards by structure, whatever ids they use.

    Example: hfplan map diff hf4 my-board.hfmap
    """
    from hfplan.board.diff import compare, read_any_board

    result = compare(read_any_board(a, tables or ()), read_any_board(b, tables or ()))
    if tables and not (result.a.points or result.b.points):
        raise InputError("--table adds to a trace, and neither board is one", mend="Leave it out.")
    if as_json:
        show_json(report.diff_data(result))
    else:
        show(*report.diff_lines(result))
    if result.differences:
        raise answer_no()


@app.command()
def draw(
    output: Annotated[
        str, typer.Option("--output", metavar="FILE", help="The picture to write: .svg or .html.")
    ],
    around: Annotated[
        str | None, typer.Option("--around", metavar="PLACE", help="Frame this part of the board.")
    ] = None,
    map_: Map = None,
    open_: Open = False,
) -> None:
    """Draw a schematic of a board. An HTML page can be panned, zoomed and searched.

    Example: hfplan map draw --around mars --output mars.svg
    """
    from hfplan.report.pictures import open_picture, save_map_picture

    save_map_picture(output, load_board(map_), around)
    warn(f"Wrote {output}.")
    if open_:
        open_picture(output)


@app.command()
def export(
    map_: Map = None,
    output: Annotated[
        str | None, typer.Option("--output", metavar="FILE", help="Write here, not to the screen.")
    ] = None,
    format_: Annotated[
        str | None,
        typer.Option("--format", metavar="json|graphml", help="Default: by extension, else json."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a board as JSON or GraphML.

    Example: hfplan map export --output hf4.graphml
    """
    extension = os.path.splitext(output or "")[1][1:]
    chosen = one_of(format_ or ("json" if as_json else extension) or "json", FORMATS, "format")
    if as_json and chosen != "json":
        raise InputError("--json and --format disagree", mend="Give one of them.")
    board = load_board(map_)
    if chosen == "json":
        text = json.dumps(board_data(board), indent=2) + "\n"
    else:
        text = board_graphml(board)
    if output:
        export_text(output, text, of_map=True)
        warn(f"Wrote {output}.")
    else:
        show_text(text)


@app.command("import")
def import_(
    trace: Annotated[str, typer.Argument(metavar="TRACE", help="Your copy of a trace, in JSON.")],
    output: Annotated[str, typer.Option("--output", metavar="FILE", help="The map to write.")],
    tables: Tables = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Make a map file from a trace in the format of hf-mission-planner.

    Example: hfplan map import data-hf4.json --output my-board.hfmap
    """
    from hfplan.board.trace import import_trace

    if output.lower().endswith((".json", ".csv", ".graphml")):
        raise InputError("a map is written in the map notation", file=output, mend=f"Use {SUFFIX}.")
    check_save(output, force=force)
    imported = import_trace(trace, tables or ())
    remarks = [f"Imported from {os.path.basename(trace)}.", *imported.notes]
    save_text(output, write_board(imported.board, remarks), force=force)
    if as_json:
        show_json(report.import_data(imported, output))
    else:
        show(*report.import_lines(imported, output))
