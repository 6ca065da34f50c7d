"""The tour, against trying every turn that the engine accepts."""

import os
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from hfplan.board.loops import gaining_loops
from hfplan.board.model import Board, Link, Space
from hfplan.engine.assembly import assemble
from hfplan.engine.editions.diamonds.actions import Fly, Refuel
from hfplan.engine.modules.chits.actions import Discover
from hfplan.engine.modules.chits.pieces import Hunt
from hfplan.engine.move import Flight
from hfplan.engine.plan.check import check_plan
from hfplan.engine.state import State, Turn
from hfplan.engine.step import step
from hfplan.planning.tour import plan_tour
from hfplan.planning.tour.quest import Quest, new_game, with_chits, with_craft

SEEDS = range(int(os.environ.get("TOUR_SEEDS", "40")))
MAX_TURNS = 6
CRAFT = [
    ("sail", None, None),
    ("sail", None, None),
    ("3x1", 3, "3 1/2"),
    ("1x1", 7, "8 1/2"),  # too heavy to burn until it is lighter, which it cannot get
    ("2x1", 7, "9"),  # just over the edge of a weight class
    ("4x2", 4, "5"),
    ("5x3", 6, "8"),
    ("3x2", 22, "25"),  # where the strip forks
]


def random_board(rng):
    size, zones = rng.randint(7, 9), rng.choice((["earth"], ["venus", "earth", "mars", "ceres"]))
    kinds = ["site"] * 4 + rng.choices(["site", "hohmann", "lagrange", "burn", "burn"], k=size - 5)
    rng.shuffle(kinds)
    spaces = [Space("leo", "lagrange", "earth")]
    for number, kind in enumerate(kinds):
        skull = "crash" if kind in ("burn", "lagrange") and rng.random() < 0.4 else None
        water = rng.choice((0, 0, 0, 1)) if kind == "site" else 0
        flyby = rng.choice((0, 1, 2)) if kind == "lagrange" else 0
        zone = rng.choice(zones)
        spaces.append(Space(f"s{number}", kind, zone, hazard=skull, hydration=water, flyby=flyby))
    pairs = {(rng.randrange(max(i - 3, 0), i), i) for i in range(1, size)}
    pairs |= {tuple(sorted(rng.sample(range(size), 2))) for _ in range(size // 3)}
    lines = [[1, 1, 2, 2] if space.kind == "hohmann" else [] for space in spaces]

    def line(end):
        return lines[end].pop(rng.randrange(len(lines[end]))) if lines[end] else None

    links = [
        Link(spaces[a].id, spaces[b].id, rng.random() < 0.05, line(a), line(b))
        for a, b in sorted(pairs)
    ]
    board = Board("random", spaces, links)
    return random_board(rng) if gaining_loops(board) else board


def random_quest(seed):
    rng = Random(seed)
    board, count = random_board(rng), rng.randint(1, 4)
    state = replace(new_game(None, ()), rules=assemble("diamonds", board=board))
    place = rng.choice(["leo", rng.choice(list(board.spaces))])
    sites = [site.id for site in rng.sample(board.sites, min(len(board.sites), count + 1))]
    state = with_chits(with_craft(state, place, *rng.choice(CRAFT)), 4 - count, sites, ())
    turn = rng.choice([Turn()] * 4 + [Turn(("scan",)), Turn((), frozenset({"move rocket"}))])
    visits = frozenset(sites[: rng.choice((0, 0, 1))])
    return Quest(
        replace(state, turn=turn), count, visits, MAX_TURNS, rng.choice((None, None, 0, 1))
    )


def exhaustive(quest):
    """The fewest turns, then hazards. It uses the engine alone, and drops only equal states."""
    start = quest.start
    anyone_may_land = with_chits(replace(start, turn=Turn()), 4, (), ())

    @cache
    def moves(craft):
        state, paths, seen, found = anyone_may_land.with_stack(craft), [()], set(), {}
        for path in paths:
            for space in state.board.neighbours[path[-1] if path else craft.at]:
                move = Fly(via=path, end=space)
                flight = move.flight(state, craft)
                if not isinstance(flight, Flight) or flight.move.path[1:] != (*path, space):
                    continue
                bonus = sum(each.gained - each.bonus_burns for each in flight.steps)
                way = (flight.move.path[-2:], flight.paid_burns, bonus)
                if not any((*way, rolls) in seen for rolls in range(len(flight.rolls) + 1)):
                    seen.add((*way, len(flight.rolls)))
                    paths.append((*path, space))
                    found.setdefault((space, flight.fuel_steps, len(flight.rolls)), move)
        return [(move, rolls) for (_, _, rolls), move in found.items()]

    def key(state):
        return state.stacks["you", "rocket"], state.part(Hunt).taken, state.turn

    known, layer = {key(start): 0}, [(start, 0)]
    for turn in range(1, quest.max_turns + 1):
        home, following = [], []
        for state, hazards in layer:  # grows as the turn goes on
            options = [(Discover(), 0), (Refuel(), 0)] if not state.turn.operations else []
            options += moves(state.stacks["you", "rocket"]) if not state.turn.used else []
            for action, rolls in [*options, (None, 0)]:
                after = step(state, action) if action else replace(state, turn=Turn())
                total = hazards + rolls
                limit = total if quest.max_hazards is None else quest.max_hazards
                if not isinstance(after, State) or total > limit:
                    continue
                if after.part(Hunt).returned:
                    home += [total] * (quest.visits <= after.part(Hunt).taken)
                elif total < known.get(key(after), total + 1):
                    known[key(after)] = total
                    (layer if action else following).append((after, total))
        if home:
            return turn, min(home)
        layer = following
    return None


@cache
def answer(seed):
    return plan_tour(random_quest(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_legal_tour_is_faster_or_as_fast_and_safer(seed):
    tour = answer(seed)
    assert (tour and (len(tour.years), tour.hazards)) == exhaustive(random_quest(seed))
    if tour:
        verdict = check_plan(tour.plan(None))
        assert verdict.legal
        assert (verdict.state.part(Hunt).returned, verdict.odds) == (("you",), tour.odds)


def test_those_boards_reach_the_cases_that_matter():
    tours = [tour for tour in map(answer, SEEDS) if tour]
    seen = Counter(deed.action.verb for tour in tours for deed in tour.deeds)
    assert len(SEEDS) > len(tours) > len(SEEDS) / 3
    assert seen["refuel"] > 0
    assert any(tour.hazards for tour in tours)
    assert any(flight.emergency_sail for tour in tours for flight in tour.flights)
