"""Reads a user's own copy of a board in the trace format of nornagon/hf-mission-planner."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from hfplan.board import builder
from hfplan.board.builder import BoardBuilder, clean_text, whole_number
from hfplan.board.json_map import is_trace, parse_json, reading
from hfplan.board.marks import TAGS, parse_size
from hfplan.board.model import GRID_COLUMNS, GRID_ROWS, Board, Grid, Link, Space
from hfplan.board.notation import STATEMENTS
from hfplan.board.side_tables import read_side_tables
from hfplan.files.documents import ANY_CASE, Table
from hfplan.files.errors import InputError
from hfplan.files.names import counted, fold
from hfplan.files.text import read_text
from hfplan.rulebook.seasons import Season

_File = str | os.PathLike[str]
_Type = Literal["site", "burn", "hohmann", "lagrange", "radhaz", "venus", "decorative"]
_KINDS = {"radhaz": "belt", "venus": "lagrange"}
_LANDERS = {0: None, 0.5: "half", 1: "full"}
_ONE_WAY = "0"  # a label at the upstream end of a link
_BLANK = BeforeValidator(lambda value: None if value == "" else value)
_COMMA = BeforeValidator(lambda value: value.replace(",", ".") if isinstance(value, str) else value)
_Decimal = Annotated[float, Field(allow_inf_nan=False), _COMMA]

_ASSUMED = {
    "zone": "The zone of {} is unknown. Assumed Earth, so solar thrust and flares will be wrong.",
    "hazard": (
        "Skull or parachute is unknown for {}. Assumed a parachute on each ring that a one-way "
        "link leaves, and a skull elsewhere."
    ),
    "season": "The synodic colour of {} (all but the sites) is unknown. Assumed none.",
    "size": "The size of {} is unknown. Assumed 1C, so landings will be wrong.",
    "hydration": "The hydration of {} is unknown. Assumed 0.",
}


class _Point(Table):
    type: Annotated[_Type, ANY_CASE]
    x: _Decimal | None = None
    y: _Decimal | None = None
    hazard: bool | None = None
    landing: _Decimal | None = None
    flyby: Any = Field(None, alias="flybyBoost")  # a figure, or "thrust"
    name: Annotated[str | None, _BLANK] = Field(None, alias="siteName")
    size: Annotated[str | None, _BLANK] = Field(None, alias="siteSize")
    water: Annotated[int | None, _BLANK] = Field(None, alias="siteWater")
    season: Annotated[Season | None, _BLANK, ANY_CASE] = Field(None, alias="siteSynodic")


class _Trace(Table):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    points: dict[str, Any]
    edges: list[str]
    labels: dict[str, dict[str, str]] = Field({}, alias="edgeLabels")


@dataclass(frozen=True)
class ImportedBoard:
    """A board read from any source, with the facts that had to be assumed or left out."""

    board: Board
    assumed: frozenset[tuple[str, str]] = frozenset()  # a space's id and a field of Space
    assumptions: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()  # what was left out or passed over
    points: dict[str, str] = field(default_factory=dict)  # from a trace: each space's point

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.assumptions, *self.omissions)


def import_trace(path: _File, tables: Iterable[_File] = ()) -> ImportedBoard:
    return board_from_trace(parse_json(read_text(path), path), path, tables)


def board_from_trace(
    data: dict[str, Any], file: _File, tables: Iterable[_File] = ()
) -> ImportedBoard:
    if not is_trace(data):
        mend = 'A trace is JSON with "points" and "edges". An exported map needs no import.'
        raise InputError("this is not a trace", file=file, mend=mend)
    importer = _Importer(data, file, tables)
    for point_id, point in importer.points.items():
        if point.type != "decorative":
            with reading(file, f"point {point_id:.40}"):
                importer.add_space(point_id, point)
    with reading(file):
        for link in importer.links():
            importer.builder.add_link(link)
        board = importer.builder.board(Path(file).stem)
    points = {space_id: point for point, space_id in importer.ids.items()}
    notes = tuple(importer.assumptions()), tuple(importer.passed_over())
    return ImportedBoard(board, frozenset(importer.assumed), *notes, points)


class _Importer:
    def __init__(self, data: dict[str, Any], file: _File, tables: Iterable[_File]) -> None:
        with reading(file):
            trace = _Trace.model_validate(data)
        self.labels = trace.labels
        self.points: dict[str, _Point] = {}
        for point_id, point in trace.points.items():
            with reading(file, f"point {point_id:.40}"):
                self.points[point_id] = _Point.model_validate(point)
        with reading(file, "edges"):
            self.beside = _adjacent(trace.edges, self.points)
        self.tables = read_side_tables(tables, self.points)
        self.builder = BoardBuilder()
        self.ids: dict[str, str] = {}
        self.assumed: set[tuple[str, str]] = set()
        self.omissions: Counter[str] = Counter()
        self.stems: Counter[str] = Counter()
        self.grids: set[Grid] = set()

    def label(self, at: str, towards: str) -> str | None:
        return self.labels.get(at, {}).get(towards)

    def add_space(self, point_id: str, point: _Point) -> None:
        fields = self.printed(point_id, point)
        told = self.tables.facts.get(point_id, {})
        fields |= {key: value for key, value in told.items() if key not in TAGS}
        space_id = self.ids[point_id] = self.new_id(fields.get("name"), fields["kind"])
        site = point.type == "site"
        unknown = {
            "zone": True,
            "tags": True,
            "hazard": point.hazard,
            "season": not site,
            "size": site and not point.size,
            "hydration": site and point.water is None,
        }
        self.assumed |= {(space_id, key) for key in unknown if unknown[key] and key not in told}
        tags = frozenset(tag for tag in TAGS if told.get(tag))
        self.builder.add_space(Space(space_id, grid=self.free_grid(point), tags=tags, **fields))

    def printed(self, point_id: str, point: _Point) -> dict[str, Any]:
        """The fields of a space, as far as the trace alone gives them."""
        if (point.landing or 0) not in _LANDERS:
            raise InputError(f"landing cannot be {point.landing}", mend="Use 1 or 0.5.")
        fields: dict[str, Any] = {"kind": _KINDS.get(point.type, point.type), "zone": "earth"}
        if point.name:
            fields["name"] = clean_text(point.name.replace(":", " "))
        if point.type == "site":
            size = parse_size((point.size or "1C").strip())
            if not size:
                raise InputError(f'siteSize cannot be "{point.size:.40}"', mend="Write it like 6C.")
            body, colon, _ = (point.name or "").partition(":")
            return fields | {
                **size,
                "hydration": whole_number(point.water or 0, "siteWater", 0, builder.MAX_HYDRATION),
                "season": point.season,
                "body": clean_text(body) if colon else None,
            }
        oberth = fold(str(point.flyby)) == "thrust"
        dashed = point.type == "lagrange" and _ONE_WAY in self.labels.get(point_id, {}).values()
        return fields | {
            "hazard": ("aerobrake" if dashed else "crash") if point.hazard else None,
            "lander": _LANDERS[point.landing or 0] if point.type == "burn" else None,
            "oberth": oberth,
            "flyby": 0
            if oberth
            else whole_number(point.flyby or 0, "flybyBoost", 0, builder.MAX_FLYBY),
            "flyby_season": "blue" if point.type == "venus" else None,  # H8c
        }

    def new_id(self, name: str | None, kind: str) -> str:
        stem = re.sub(r"\W+", "-", fold(name or ""))[:60].strip("-") or kind
        space_id = stem
        while space_id in self.builder.spaces or space_id in (kind, *STATEMENTS):
            self.stems[stem] += 1
            space_id = f"{stem}-{self.stems[stem]}"
        return space_id

    def free_grid(self, point: _Point) -> Grid | None:
        """The nearest ninth of a square that no other space has taken."""
        if point.x is None or point.y is None or not (0 <= point.x <= 1 and 0 <= point.y <= 1):
            return None
        at = (point.x * GRID_COLUMNS, point.y * GRID_ROWS)
        across, down = int(at[0] * 3), int(at[1] * 3)
        near = {
            Grid(y // 3, x // 3, y % 3 * 3 + x % 3 + 1)
            for x in range(max(across - 1, 0), min(across + 2, GRID_COLUMNS * 3))
            for y in range(max(down - 1, 0), min(down + 2, GRID_ROWS * 3))
        }
        grid = min(sorted(near - self.grids or near), key=lambda grid: dist(grid.point, at))
        self.grids.add(grid)
        return grid

    def links(self) -> Iterator[Link]:
        """One link for each run of edges between two spaces. Decorative points only bend it."""
        done: set[tuple[str, str]] = set()
        joined: set[frozenset[str]] = set()
        for start in self.ids:
            for first in self.beside[start]:
                run = None if (start, first) in done else self.run(start, first)
                if not run:
                    continue
                done.add((run[-1], run[-2]))
                ends = frozenset((start, run[-1]))
                pair = f"{self.ids[start]} and {self.ids[run[-1]]}"
                # A map can hold neither of these, and leaving one out allows no illegal move.
                if len(ends) == 1 or ends in joined:
                    self.omissions[f"Further links between {pair}, left out"] += 1
                elif self.one_way(run) and self.one_way(run[::-1]):
                    self.omissions[f"Links between {pair} barred in both directions, left out"] += 1
                else:
                    joined.add(ends)
                    yield self.link(run[::-1] if self.one_way(run[::-1]) else run)

    def one_way(self, run: list[str]) -> bool:
        return any(self.label(a, b) == _ONE_WAY for a, b in pairwise(run))

    def run(self, start: str, first: str) -> list[str] | None:
        run = [start, first]
        while run[-1] not in self.ids:
            onward = [point for point in self.beside[run[-1]] if point != run[-2]]
            if len(onward) > 1:
                cause = f"the decorative point {run[-1]} joins more than two edges"
                raise InputError(cause, mend="Make it a hohmann or a lagrange.")
            if not onward:
                self.omissions["Lines that end at no space, left out"] += 1
                return None
            run += onward
        return run

    def link(self, run: list[str]) -> Link:
        lines = self.line(run[0], run[1]), self.line(run[-1], run[-2])
        return Link(self.ids[run[0]], self.ids[run[-1]], self.one_way(run), *lines)

    def line(self, at: str, towards: str) -> int | None:
        label = self.label(at, towards)
        labelled = label not in (None, _ONE_WAY)
        if self.points[at].type != "hohmann":
            self.omissions["Line labels away from any Hohmann, ignored"] += labelled
            return None
        if not labelled:
            self.omissions["Links with no line label at a Hohmann, taken as pivots"] += 1
            return self.beside[at].index(towards) + 1
        return [self.label(at, point) for point in self.beside[at]].index(label) + 1

    def assumptions(self) -> Iterator[str]:
        counts = Counter(key for _, key in self.assumed)
        for key, note in _ASSUMED.items():
            if counts[key]:
                yield note.format(counted(counts[key], "space"))
        yield (
            "A trace has no buggy roads, elevators, site icons, home orbits or flare shelters. "
            "The map has only those marks that a table gave."
        )

    def passed_over(self) -> Iterator[str]:
        yield from (f"{oddity}: {count}." for oddity, count in self.omissions.items() if count)
        yield from self.tables.notes


def _adjacent(edges: list[str], points: Iterable[str]) -> dict[str, list[str]]:
    beside: dict[str, dict[str, None]] = {point: {} for point in points}
    for edge in edges:
        a, _, b = edge.partition(":")
        if a not in beside or b not in beside or a == b:
            mend = 'Write it as "a:b", with the ids of two points.'
            raise InputError(f'the edge "{edge:.60}" does not join two points', mend=mend)
        beside[a][b] = beside[b][a] = None
    return {point: list(others) for point, others in beside.items()}
