"""A board as data for other programs: JSON and GraphML."""

from typing import Any

from hfplan.board.describe import describe
from hfplan.board.model import Board, Link, Space

JSON_VERSION = 1


def board_data(board: Board) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "name": board.name,
        "spaces": [space_data(board, space) for space in board],
        "links": [_link_data(link) for link in board.links],
        "roads": [list(road) for road in board.buggy_roads],
        "elevators": [list(elevator) for elevator in board.elevators],
        "signposts": [{"colour": colour, "path": list(path)} for colour, path in board.signposts],
    }


def space_data(board: Board, space: Space) -> dict[str, Any]:
    figures = ("size", "spectral", "hydration", "body", "group") if space.is_site else ()
    return {
        "id": space.id,
        "name": space.name,
        "kind": space.kind,
        "zone": space.zone,
        **{field: getattr(space, field) for field in figures},
        "hazard": space.hazard,
        "lander": space.lander,
        "flyby": "oberth" if space.oberth else space.flyby,
        "flyby_season": space.flyby_season,
        "season": space.season,
        "tags": sorted(space.tags),
        "aliases": list(space.aliases),
        "grid": str(space.grid) if space.grid else None,
        "hint": space.hint,
        "description": describe(board, space.id),
    }


def _link_data(link: Link) -> dict[str, Any]:
    return {field: getattr(link, field) for field in ("a", "b", "one_way", "line_a", "line_b")}


def board_graphml(board: Board) -> str:
    """A directed graph with an edge for each way that a link may be flown."""
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph(name=board.name, version=JSON_VERSION)
    for space in board:
        data = space_data(board, space)
        del data["id"]
        # GraphML has no lists or nulls, and one type for each key.
        data |= {"flyby": space.flyby, "oberth": space.oberth}
        data |= {key: "; ".join(data[key]) or None for key in ("tags", "aliases")}
        if space.grid:
            data["x"], data["y"] = (round(along, 2) for along in space.grid.point)
        graph.add_node(space.id, **_without_nulls(data))
    for link in board.links:
        for a, b in [(link.a, link.b), (link.b, link.a)][: 1 if link.one_way else 2]:
            lines = {"line_source": link.line_at(a), "line_target": link.line_at(b)}
            graph.add_edge(a, b, one_way=link.one_way, **_without_nulls(lines))
    rows = ['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph)]
    return "\n".join(rows) + "\n"


def _without_nulls(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}
