"""Directions must lead a reader along the path that was meant, and along no other."""

import random
from itertools import pairwise

import pytest
from support.follower import Follower
from support.small_maps import disguised

from hfplan.board.directions import directions
from hfplan.board.maps import load_board

BOARDS = {
    "hf4": lambda: load_board("hf4"),
    "poster": lambda: load_board("poster"),
    "no grid, few names": lambda: disguised(load_board("hf4")),
}


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("leo cycler", "to the Cycler"),
        ("leo cycler earth-r1 geo sol-earth-l2", "red line to Sol-Earth L2"),
        (
            "sol-earth-l1 earth-x1 earth-luna-l3",
            "south towards Sol-Earth L5 until the violet-blue line; pivot east to Earth-Luna L3",
        ),
        (  # the purple line forks twice on the way
            "nysa-b2 nysa-x4 flora-x3 flora-x4 kleopatra-x2 sol-jupiter-l1",
            "purple line towards Callisto Valhalla until Sol-Jupiter L1",
        ),
        ("earth-r1 cycler", "south-west directly to the Cycler"),  # not by the parachute and LEO
    ],
)
def test_wording(path, words):
    assert directions(load_board(), path.split()) == words


def test_each_signposted_route_is_one_clause():
    board = load_board()
    for colour, path in board.signposts:
        assert directions(board, path) == f"{colour} line to {board[path[-1]].name}"


def every_choice(board):
    """Each way into each space with each way out, and each stop on the line that follows."""
    reader = Follower(board)
    for here in board.spaces:
        for first in board.exits(here):
            line = reader.line(here, first)
            yield from (tuple(line[:stop]) for stop in range(2, len(line) + 1))
            if not board[first].is_site:
                yield from ((here, first, after) for after in board.exits(first, here))


def wanderings(board, count):
    chance = random.Random(1)
    on_colours = [space for _, path in board.signposts for space in path]
    for _ in range(count):
        path = [
            chance.choice(chance.choice([list(board.spaces), on_colours or list(board.spaces)]))
        ]
        for _ in range(chance.randint(3, 25)):
            exits = board.exits(path[-1], path[-2] if path[1:] else None)
            if not exits or (path[1:] and board[path[-1]].is_site):
                break
            weights = [4 if board.link(path[-1], there) in board.colours else 1 for there in exits]
            path += chance.choices(exits, weights)
        if path[1:]:
            yield tuple(path)


def stretches_of_colour(board):
    for _, route in board.signposts:
        for start in range(len(route)):
            for end in range(start + 2, len(route) + 1):
                yield route[start:end]
                if not any(map(board.in_aerobrake_path, route[start:end])):
                    back = route[start:end][::-1]
                    if all(b in board.exits(a) for a, b in pairwise(back)):
                        yield back


@pytest.mark.parametrize("name", BOARDS)
def test_over_the_whole_board_directions_fit_exactly_one_path(name):
    board = BOARDS[name]()
    reader = Follower(board)
    paths = {*every_choice(board), *stretches_of_colour(board), *wanderings(board, 300)}
    assert len(paths) > 10_000
    paths = sorted(paths)[:: 1 if name == "hf4" else 5]
    told = {path: directions(board, path) for path in paths}
    lost = {path: words for path, words in told.items() if reader.paths(path[0], words) != {path}}
    assert not lost
