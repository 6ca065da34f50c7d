"""What a trip would cost along the coloured line that the board prints for it (B7i)."""

from dataclasses import replace
from typing import NamedTuple

from hfplan.board.model import Colour
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.front import Routes


class Signposted(NamedTuple):
    colour: Colour
    plan: Plan


def signposted(routes: Routes, chosen: Plan) -> Signposted | None:
    """The preferred way to fly a coloured line to or from its site, if the chosen plan does not.

    None if no line serves the trip, or if the ship cannot fly it within the trip's limits.
    """
    trip = routes.trip
    for colour, line in () if trip.via else trip.board.signposts:
        if trip.origin in line[:-1] and line[-1] in routes.destinations:
            path = line[line.index(trip.origin) :]
        elif trip.origin == line[-1] and line[0] in routes.destinations:
            path = line[::-1]
        else:
            continue
        if _path(chosen) != path:
            elsewhere = trip.board.spaces.keys() - path
            along = replace(trip, avoid=trip.avoid | elsewhere)
            for plan in Routes(along, path[-1:], routes.prefer).front:
                if _path(plan) == path:
                    return Signposted(colour, plan)
    return None


def _path(plan: Plan) -> tuple[str, ...]:
    return (plan.trip.origin, *(space for move in plan.moves for space in move.path[1:]))
