"""A user's map may be far larger and denser than a printed one. The engine must not hang on it."""

from pathlib import Path

import pytest
from support.playing import game, notes, outcome, play, stack

from hfplan.board.describe import describe
from hfplan.board.notation import parse_board
from hfplan.engine.isru import adjacent, road_network
from hfplan.files.errors import InputError


def mesh(side, kind):
    """A square of spaces, each joined to six others. Its corners are leo and far."""
    ids = {(x, y): f"s{x}.{y}" for x in range(side) for y in range(side)}
    ids |= {(0, 0): "leo", (side - 1, side - 1): "far"}
    rows = [f"{id_} {kind}" for id_ in ids.values()]
    for (x, y), id_ in ids.items():
        beside = (ids.get(at) for at in ((x + 1, y), (x, y + 1), (x + 1, y + 1)))
        rows += [f"line {id_} - {other}" for other in beside if other]
    return "\n".join(rows) + "\n"


def on_map(folder, text, rocket):
    Path(folder, "own.hfmap").write_text(text)
    return game(map=str(Path(folder, "own.hfmap")), rocket=rocket)


def test_a_move_across_a_vast_mesh_needs_waypoints(tmp_path):
    state = on_map(tmp_path, mesh(70, "lagrange"), stack("leo", thrusters=["3x1"], dry=4))
    with pytest.raises(InputError, match=r'too many ways.*"via"'):
        play(state, "move to far")
    diagonal = ", ".join(f"s{n}.{n}" for n in range(1, 69))
    assert play(state, f"move via {diagonal} to far").stacks["you", "rocket"].at == "far"


def test_a_landing_beside_a_mesh_of_lander_burns_is_judged(tmp_path):
    """Off the rock there is only LEO, whose one-way link leads in, or 7 lander burns of mesh."""
    text = mesh(8, "lander") + "change leo lagrange\nrock site 1C\nline leo > rock - far\n"
    result = outcome(on_map(tmp_path, text, stack("leo", "nasa")), "move to rock")
    assert "56 fuel steps short" in notes(result, "warning")  # NASA burns 8 steps a burn


def test_adjacency_through_a_mesh_of_lander_burns_has_a_limit():
    assert len(adjacent(parse_board(mesh(10, "lander")), "leo")) == 99
    with pytest.raises(InputError, match="limit of 200 spaces are adjacent to leo"):
        adjacent(parse_board(mesh(20, "lander")), "leo")


def test_a_long_buggy_road_joins_all_its_sites():
    sites = "".join(f"s{n} site 1C\n" for n in range(3000))
    roads = "".join(f"road s{n} s{n + 1}\n" for n in range(2998))
    assert road_network(parse_board(sites + roads), "s7") == {f"s{n}" for n in range(2999)}


def test_on_a_large_map_only_near_landmarks_describe_a_space():
    board = parse_board(mesh(70, "burn") + 'change leo lagrange "LEO"\nchange s1.0 belt\n')
    assert describe(board, "s1.0") == "the belt next to LEO"
    assert describe(board, "s30.30") == "the burn s30.30"
