"""The program's own commands, run against the game in memory."""

import shlex
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

import typer
from typer.main import get_command

from hfplan.api.courses import LASTING_OPTIONS
from hfplan.board.model import Board
from hfplan.board.places import destination_ids, find_destinations
from hfplan.cli.main import advise_on_stray_words, build, command_names
from hfplan.cli.options.game import InPlay
from hfplan.files.errors import InputError
from hfplan.files.text import noting_inputs
from hfplan.planning.plans.goal import reach
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.trip import Visit
from hfplan.report.console import warn
from hfplan.session.course import Course
from hfplan.session.game import Game

_HELP = ["-h", "--help"]
OF_THE_FILE = ("check", "score")  # these read the game's own file, unless given another
_OF_ONE_PLACE = {"reach": ("from",), "land": ("on", "at")}  # and the words that may lead it


@cache
def names() -> tuple[str, ...]:
    return tuple(name for name in command_names() if name != "play")


@cache
def command(name: str) -> Any:
    """Typer's parser for a command, built once."""
    program: Any = get_command(build([name]))
    return program.commands[name]


class Asked(NamedTuple):
    status: int  # the command's exit status
    course: Course | None = None  # the plan in its answer, if it has one


def ask(name: str, text: str, game: Game) -> Asked:
    """Put a question about the game. The command's parser reads its options.

    A command whose answer is a plan returns it, which makes it the one that `next` follows.
    """
    parser, in_play = command(name), InPlay(game)
    arguments = _arguments(name, text, game.state.board)
    settings = {"obj": in_play, "default_map": _defaults(name, game)}
    try:
        with (
            noting_inputs(),
            parser.make_context(name, arguments, help_option_names=_HELP, **settings) as context,
        ):
            try:
                status, plan = 0, parser.invoke(context)
            except typer.Exit as stop:
                status, plan = stop.exit_code, None
    except typer.Exit as stop:  # after --help
        return Asked(stop.exit_code)
    except typer.TyperException as error:  # the options are misused
        warn(error.format_message())
        advise_on_stray_words(error, name)
        return Asked(error.exit_code)
    has_course = isinstance(plan, Plan) or name == "route"
    return Asked(status, _course(name, plan, context, in_play) if has_course else None)


def _course(name: str, plan: Plan | None, context: typer.Context, in_play: InPlay) -> Course | None:
    """The plan with its question. A route that was not found is kept too, for `replan`."""
    values, board = context.params, in_play.game.state.board
    elsewhere = plan.trip.board.spaces.keys() - board.spaces.keys() if plan else values["map_"]
    if values.get("game", in_play) is not in_play or elsewhere:
        return None
    view = in_play.view(values.get("stack"), values.get("craft"))
    given: dict[str, object] = {
        key: list(value) if isinstance(value, tuple) else value
        for key in LASTING_OPTIONS
        if (source := context.get_parameter_source(key)) and source.name == "COMMANDLINE"
        if (value := values[key]) is not None
    }
    if plan and plan.goals:
        buys = {"aqua": 0} if name == "route" else {}  # a route with fuel stops buys nothing
        return Course.of(plan, view, given | buys)
    if plan and name != "route":
        return Course.of(replace(plan, goals=(reach([plan.end]),)), view, given)
    ends = destination_ids(board, values["destination"])
    via = [Visit(destination_ids(board, place)) for place in values["via"] or ()]
    if values["back"]:
        via, ends = [*via, Visit(ends, stop=True)], destination_ids(board, values["origin"])
    if plan:
        return Course.of(replace(plan, goals=(reach(ends),)), view, given)
    return Course(
        view.stack.owner, (view.stack.name,), (reach(ends).text,), True, tuple(via), given
    )


def _arguments(name: str, text: str, board: Board) -> list[str]:
    """The words of a question. At the prompt, a place of several words needs no quotes."""
    arguments = split(text)
    words = list(takewhile(lambda word: not word.startswith("-"), arguments))
    if "destination" in (parameter.name for parameter in command(name).params):
        arguments[: len(words)] = _two_places(words, board)
    elif words and name in _OF_ONE_PLACE:
        arguments[: len(words)] = [" ".join(words[words[0] in _OF_ONE_PLACE[name] :] or words)]
    return arguments


def split(text: str) -> list[str]:
    """Split words as a shell would, but a backslash or an odd quotation mark is just a letter."""
    for quotes in ("\"'", '"'):
        words = shlex.shlex(text, posix=True)
        words.whitespace_split, words.commenters, words.escape, words.quotes = True, "", "", quotes
        with suppress(ValueError):
            return list(words)
    return text.split()


def _defaults(name: str, game: Game) -> dict[str, object]:
    """The game's values for options, for the commands that have no --game."""
    edition = game.state.rules.edition
    return {
        "rules": edition.name,
        "map_": game.map or edition.board,
        "card_files": list(game.card_files),
        **({"file": game.path} if name in OF_THE_FILE else {}),
    }


def _two_places(words: list[str], board: Board) -> list[str]:
    """Group words into one place or two, as in `route from leo to low mars orbit`."""

    def is_place(text: str) -> bool:
        with suppress(InputError):
            return bool(find_destinations(board, text))
        return False

    if "from" in words[1:] and words[0] == "to" and not is_place(" ".join(words[1:])):
        at = words.index("from", 1)
        words = [*words[at:], *words[:at]]  # "to mars from leo"
    words = words[words[:1] == ["from"] :]
    if "to" in words:
        at = words.index("to")
        return list(filter(None, map(" ".join, (words[:at], words[at + 1 :]))))
    if len(words) < 2 or (len(words) == 2 and all(word in board for word in words)):
        return words
    cuts = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return next((each for each in ([" ".join(words)], *cuts) if all(map(is_place, each))), words)
