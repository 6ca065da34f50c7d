"""What a game in progress adds to a mission, besides the ship and its situation."""

from dataclasses import replace

from hfplan.engine.cards import patent
from hfplan.engine.state import LEO
from hfplan.planning.game_ship import Seat
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.scenes import used_in


def in_game(mission: Mission, seat: Seat) -> Mission:
    """Call it once the mission's first year is settled."""
    state, owner, trip = seat.game.state, seat.stack.owner, mission.trip
    # A situation lists everyone's claims, but a mission takes those that it is given as its own.
    closed = frozenset(
        at
        for at, site in state.sites.items()
        if (site.busted or site.claim not in (None, owner)) and at not in trip.situation.factories
    )
    situation = replace(trip.situation, claims=trip.situation.claims - closed)
    under_way = (state.year, state.active) == (trip.year, owner)
    in_leo = (card for stack in state.stacks_of(owner, LEO) for card in stack.cards)
    return replace(
        mission,
        trip=replace(trip, situation=situation),
        elevators=tuple(dict.fromkeys((*mission.elevators, *_elevators(mission, seat)))),
        aqua=state.aqua(owner) if mission.aqua is None and mission.buys else mission.aqua,
        used=used_in(state.turn) if under_way else 0,
        closed=closed,
        in_leo=frozenset(map(patent, in_leo)),
    )


def _elevators(mission: Mission, seat: Seat) -> list[tuple[str, str]]:
    """Those with a factory that the player may use."""
    state, factories = seat.game.state, mission.trip.situation.factories
    if "1" not in state.rules.modules or mission.trip.situation.edition != state.rules.edition:
        return []
    from hfplan.engine.modules.module_1.elevators import standing

    return [(a, b) for a, b in standing(state) if b and (a in factories or b in factories)]
