"""Where each space is drawn: on its ninth of the grid or, lacking one, by its links."""

import random
from collections.abc import Iterator
from itertools import count
from math import inf

from hfplan.board.model import Board
from hfplan.report.pictures.geometry import NINTH, SQUARE, unit

_LINK = 2 * NINTH  # the length at which a link is at rest
_NEAR = 8  # in links
_MOST_NEAR = 20
_LANDMARKS = 16
_ROUNDS = 24

_Spring = tuple[str, str, float]  # two spaces, and how many links apart they should lie


def positions(board: Board) -> dict[str, complex]:
    """The centre of a ninth for each space, no two the same."""
    fixed = {space.id: complex(*space.grid.point) * SQUARE for space in board if space.grid}
    loose = _relaxed(board, fixed) if len(fixed) < len(board.spaces) else {}
    taken: dict[complex, str] = {}
    for space_id, point in (fixed | loose).items():
        # A space that may go anywhere leaves a ninth free on each side, for lines and names.
        needs = (0,) if space_id in fixed else (0, NINTH, -NINTH, NINTH * 1j, -NINTH * 1j)
        free = (n for n in _ninths_round(point) if all(n + step not in taken for step in needs))
        taken[next(free)] = space_id
    return {space_id: point for point, space_id in taken.items()}


def _ninths_round(point: complex) -> Iterator[complex]:
    home = complex(point.real // NINTH + 0.5, point.imag // NINTH + 0.5) * NINTH
    yield home
    for ring in count(1):
        side = [complex(ring, step) for step in range(-ring, ring)]
        ninths = (home + step * turn * NINTH for step in side for turn in (1, 1j, -1, -1j))
        yield from sorted(ninths, key=lambda ninth: abs(ninth - point))


def _relaxed(board: Board, fixed: dict[str, complex]) -> dict[str, complex]:
    """Stress layout by stochastic descent. The layouts of networkx would all need numpy."""
    chance = random.Random(0)
    at = {s.id: fixed.get(s.id, complex(chance.random(), chance.random()) * _LINK) for s in board}
    springs = _springs(board)
    longest = max((hops for _, _, hops in springs), default=1)
    for done in range(_ROUNDS):
        heat = longest**2 * (0.1 / longest**2) ** (done / (_ROUNDS - 1))
        chance.shuffle(springs)
        for a, b, hops in springs:
            apart = at[b] - at[a]
            pull = (apart - unit(apart) * hops * _LINK) * min(1, heat / hops**2) / 2
            if a not in fixed:
                at[a] += pull
            if b not in fixed:
                at[b] -= pull
    return at


def _springs(board: Board) -> list[_Spring]:
    """The wanted distances from each space to those near it and to a few far landmarks."""
    import networkx as nx

    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(board.spaces)
    for link in board.links:  # busy spaces need more room than those of a chain
        busy = len(board.neighbours[link.a]) + len(board.neighbours[link.b])
        graph.add_edge(link.a, link.b, weight=min(max(busy / 2 - 1, 1), 4))
    springs: list[_Spring] = []
    for here in graph:
        near = nx.single_source_dijkstra_path_length(graph, here, _NEAR)
        springs += [(here, there, near[there]) for there in list(near)[1:_MOST_NEAR]]
    nearest_landmark = dict.fromkeys(graph, inf)
    for _ in range(min(_LANDMARKS, len(graph))):
        landmark = max(nearest_landmark, key=nearest_landmark.__getitem__)
        hops = nx.single_source_dijkstra_path_length(graph, landmark)
        unjoined = max(*hops.values(), round(len(graph) ** 0.5)) + 1
        springs += [(landmark, s, hops.get(s, unjoined)) for s in graph if s != landmark]
        nearest_landmark = {s: min(far, hops.get(s, far)) for s, far in nearest_landmark.items()}
    return springs
