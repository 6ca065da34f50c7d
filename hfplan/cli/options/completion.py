"""Completion of places and cards in the shell. Nothing is loaded until Tab is pressed."""

from collections.abc import Iterable

import typer

from hfplan.board.maps import load_board
from hfplan.board.model import Board
from hfplan.board.places import names_of
from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.rulebook.editions import HF4, find_edition
from hfplan.ship.catalogue import load_catalogue


def place_names(board: Board) -> list[str]:
    """Bodies, then every name of every space."""
    bodies = (site.body for site in board.sites if site.body)
    return list(dict.fromkeys([*bodies, *(name for space in board for name in names_of(space))]))


def one_word(name: str) -> str:
    """A spelling that needs no quotes: `mars-north-pole`."""
    return fold(name).replace(" ", "-")


def places(ctx: typer.Context, incomplete: str) -> list[str]:
    """Complete a place on the board that the options so far choose."""
    map_, rules, in_play = map(ctx.params.get, ("map_", "rules", "game"))
    try:
        if in_play and not map_:
            board = in_play.game.state.board
        else:
            board = load_board(map_ or find_edition(rules or HF4.name).board)
    except InputError:
        return []
    return _continuing(incomplete, place_names(board))


def cards(ctx: typer.Context, incomplete: str) -> list[str]:
    """Complete a printed card, or one of the player's own."""
    files, in_play = ctx.params.get("card_files") or (), ctx.params.get("game")
    try:
        catalogue = load_catalogue([*files, *(in_play.game.card_files if in_play else ())])
    except InputError:
        return []
    return _continuing(incomplete, (card.name for card in catalogue))


def _continuing(typed: str, names: Iterable[str]) -> list[str]:
    """Keep the case of the letters typed, since a shell offers only exact prefixes."""
    start = typed.lower().replace(" ", "-")
    words = sorted({word for word in map(one_word, names) if word.startswith(start)})
    return [typed + word[len(start) :] for word in words]
