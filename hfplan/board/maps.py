"""Finds a board: one that ships with hfplan, or a user's file."""

import os
from functools import cache

from hfplan.board.compiled import pack, unpack
from hfplan.board.model import Board
from hfplan.files.cache import cached, package_files, package_folder
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.files.text import read_text

DEFAULT_MAP = "hf4"
SUFFIX = ".hfmap"
_MAPS = "hfplan.maps"


@cache
def built_in_names() -> tuple[str, ...]:
    files = sorted(os.listdir(package_folder(_MAPS)))
    return tuple(file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX))


def load_board(name_or_path: str | os.PathLike[str] | None = None) -> Board:
    """A built-in board by name (HF4 by default), a map file, or the JSON of `map export`."""
    source = DEFAULT_MAP if name_or_path is None else name_or_path
    if name := built_in_name(source):
        return _built_in(name)
    text = read_map_file(source)
    if not is_json(text):
        return _parse(text, source)
    from hfplan.board.json_map import board_from_json, parse_json  # pydantic is slow to import

    return board_from_json(parse_json(text, source), source)


def built_in_name(source: str | os.PathLike[str]) -> str | None:
    """The built-in board that a string names. A path object always means a file."""
    name = source.strip().lower() if isinstance(source, str) else None
    return name if name in built_in_names() else None


def read_map_file(path: str | os.PathLike[str]) -> str:
    if not os.path.exists(path):
        mend = f"Give the path of a map file, or a built-in map: {listed(built_in_names(), 'or')}."
        raise InputError(f'there is no map "{os.fspath(path)}"', mend=mend)
    return read_text(path)


def is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


@cache
def _built_in(name: str) -> Board:
    path = package_folder(_MAPS) / f"{name}{SUFFIX}"
    sources = package_files(_MAPS, SUFFIX, deep=True)
    return unpack(
        cached(f"board-{name}", sources.values(), lambda: pack(_parse(read_text(path), path)))
    )


def _parse(text: str, file: str | os.PathLike[str]) -> Board:
    from hfplan.board.notation import parse_board  # not needed for a cached board

    return parse_board(text, file)
