"""Reads back the JSON that `map export` writes."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ValidationError

from hfplan.board import builder
from hfplan.board.builder import BoardBuilder, clean_text, parse_grid, whole_number
from hfplan.board.export import JSON_VERSION
from hfplan.board.model import Board, Hazard, Kind, Lander, Link, Space, Spectral, Tag
from hfplan.files.documents import ANY_CASE, Table, explain
from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.files.versions import check_version
from hfplan.rulebook.seasons import Season
from hfplan.rulebook.zones import Zone

_CAPITAL = BeforeValidator(lambda value: fold(value).upper() if isinstance(value, str) else value)
_HYPHENED = BeforeValidator(lambda value: fold(str(value)).replace(" ", "-"))
_Id = Annotated[str, AfterValidator(str.lower)]


class _Space(Table):
    id: _Id
    kind: Annotated[Kind, ANY_CASE]
    zone: Annotated[Zone, ANY_CASE] = "earth"
    name: str | None = None
    size: int | None = None
    spectral: Annotated[Spectral | None, _CAPITAL] = None
    hydration: int | None = None
    body: str | None = None
    group: str | None = None
    hazard: Annotated[Hazard | None, ANY_CASE] = None
    lander: Annotated[Lander | None, ANY_CASE] = None
    flyby: Any = 0  # a figure, or "oberth"
    flyby_season: Annotated[Season | None, ANY_CASE] = None
    season: Annotated[Season | None, ANY_CASE] = None
    tags: frozenset[Annotated[Tag, _HYPHENED]] = frozenset()
    aliases: tuple[str, ...] = ()
    grid: str | None = None
    hint: str | None = None
    description: str | None = None  # worked out afresh

    def space(self) -> Space:
        grid = parse_grid(self.grid) if self.grid else None
        if self.grid and not grid:
            raise InputError(f'"{self.grid:.40}" is not on the grid', mend="Write it like H34.4.")
        oberth = fold(str(self.flyby)) == "oberth"
        fields: dict[str, Any] = {
            **self.model_dump(exclude={"description"}),
            "grid": grid,
            "oberth": oberth,
            "flyby": 0 if oberth else whole_number(self.flyby or 0, "flyby", 0, builder.MAX_FLYBY),
            "size": whole_number(self.size or 0, "size", 0, builder.MAX_SIZE),
            "hydration": whole_number(self.hydration or 0, "hydration", 0, builder.MAX_HYDRATION),
            "aliases": tuple(map(clean_text, self.aliases)),
        }
        for key in ("name", "hint", "body", "group"):
            fields[key] = clean_text(fields[key]) if fields[key] else None
        return Space(**fields)


class _Link(Table):
    a: _Id
    b: _Id
    one_way: bool = False
    line_a: int | None = None
    line_b: int | None = None


class _Signpost(Table):
    colour: str
    path: tuple[_Id, ...]


class _Map(Table):
    version: Any = JSON_VERSION
    name: str | None = None
    spaces: list[Any]
    links: list[Any]
    roads: tuple[tuple[_Id, _Id], ...] = ()
    elevators: tuple[tuple[_Id, _Id | None], ...] = ()
    signposts: tuple[_Signpost, ...] = ()


def parse_json(text: str, file: str | os.PathLike[str]) -> dict[str, Any]:
    mend = "Look for a missing quote, comma or bracket, or make the file afresh."
    try:
        data = json.loads(text, object_pairs_hook=_table)
    except InputError as error:
        raise error.at(file) from None
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg.lower()})"
        raise InputError(cause, file=file, line=error.lineno, mend=mend) from None
    except (RecursionError, ValueError):
        data = None
    if not isinstance(data, dict):
        raise InputError("this JSON is not a map", file=file, mend="Check the file's name.")
    return data


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, refusing a repeated key: json would silently keep the last."""
    table = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f'the key "{key}" is given twice', mend="Remove one of them.")
        table[key] = value
    return table


@contextmanager
def reading(file: str | os.PathLike[str], place: str | None = None) -> Iterator[None]:
    """Gives any complaint about the input its file, and its place in that file."""
    try:
        yield
    except ValidationError as error:
        fault = explain(error)
        where = ", ".join(filter(None, [place, fault.place]))
        raise InputError(fault.cause, mend=fault.mend, file=file, place=where) from None
    except InputError as error:
        raise error.at(file, place=place) from None


def is_trace(data: dict[str, Any]) -> bool:
    return "points" in map(fold, data)


def board_from_json(data: dict[str, Any], file: str | os.PathLike[str]) -> Board:
    if is_trace(data):
        mend = "Make a map of it first: hfplan map import TRACE --output FILE."
        raise InputError("this is a trace, not a map", file=file, mend=mend)
    with reading(file):
        for key in data:
            if fold(key) == "version":
                check_version(data[key], JSON_VERSION)
        content = _Map.model_validate(data)
    board = BoardBuilder()
    for number, entry in enumerate(content.spaces, 1):
        with reading(file, f"space {number}"):
            board.add_space(_Space.model_validate(entry).space())
    for number, entry in enumerate(content.links, 1):
        with reading(file, f"link {number}"):
            link = Link(**_Link.model_validate(entry).model_dump())
            board.add_link(link)
            _check_lines(board, link)
    with reading(file, "roads"):
        for road in content.roads:
            board.add_road(*road)
    with reading(file, "elevators"):
        for elevator in content.elevators:
            board.add_elevator(*elevator)
    with reading(file, "signposts"):
        for signpost in content.signposts:
            board.add_signpost(signpost.colour, signpost.path)
    with reading(file):
        return board.board(clean_text(content.name or Path(file).stem))


def _check_lines(board: BoardBuilder, link: Link) -> None:
    for end in (link.a, link.b):
        if (board.spaces[end].kind == "hohmann") == (link.line_at(end) is None):
            mend = "line_a and line_b are numbers at a Hohmann end, and null at any other."
            raise InputError(f"the line at {end} is wrong", mend=mend)
