"""The program's own commands, run against the game in memory."""

import shlex
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import Any

from typer.main import get_command

from hfplan.board.model import Board
from hfplan.board.places import find_destinations
from hfplan.cli.main import build, command_names, exit_status
from hfplan.cli.options.game import InPlay
from hfplan.files.errors import InputError
from hfplan.files.text import noting_inputs
from hfplan.session.game import Game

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


def run(name: str, text: str, in_play: InPlay) -> int:
    """Returns the command's exit status."""
    parser, game = command(name), in_play.game
    arguments = split(text)
    words = list(takewhile(lambda word: not word.startswith("-"), arguments))
    if "destination" in (parameter.name for parameter in parser.params):
        arguments[: len(words)] = _two_places(words, game.state.board)
    elif words and name in _OF_ONE_PLACE:
        arguments[: len(words)] = [" ".join(words[words[0] in _OF_ONE_PLACE[name] :] or words)]
    settings = {"obj": in_play, "default_map": _defaults(name, game)}
    try:
        with noting_inputs():
            parser.main(arguments, name, help_option_names=["-h", "--help"], **settings)
    except SystemExit as stop:
        return exit_status(stop, name)
    return 0


def split(text: str) -> list[str]:
    """As a shell would, but a backslash or an odd quotation mark is just a letter."""
    for quotes in ("\"'", '"'):
        words = shlex.shlex(text, posix=True)
        words.whitespace_split, words.commenters, words.escape, words.quotes = True, "", "", quotes
        with suppress(ValueError):
            return list(words)
    return text.split()


def _defaults(name: str, game: Game) -> dict[str, object]:
    """For the commands that have no --game, which sets defaults of its own."""
    edition = game.state.rules.edition
    return {
        "rules": edition.name,
        "map_": game.map or edition.board,
        "card_files": list(game.card_files),
        **({"file": game.path} if name in OF_THE_FILE else {}),
    }


def _two_places(words: list[str], board: Board) -> list[str]:
    """`route mars north pole` and `route from leo to low mars orbit` need no quotes."""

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
