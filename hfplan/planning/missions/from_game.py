"""What a game in progress adds to a mission, besides the ship and its situation."""

from dataclasses import replace

from hfplan.engine.cards import patent
from hfplan.engine.state import LEO
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.planning.missions.labels import MOVE
from hfplan.planning.missions.mission import FREIGHTER, Goal, Mission
from hfplan.planning.missions.products import products_in
from hfplan.planning.missions.scenes import used_in
from hfplan.planning.stack_view import StackView


def in_game(mission: Mission, view: StackView) -> Mission:
    """Call it once the mission's first year is settled."""
    state, owner, trip = view.game.state, view.stack.owner, mission.trip
    # A situation lists everyone's claims, but a mission takes those that it is given as its own.
    closed = frozenset(
        at
        for at, site in state.sites.items()
        if (site.busted or site.claim not in (None, owner)) and at not in trip.situation.factories
    )
    situation = replace(trip.situation, claims=trip.situation.claims - closed)
    under_way = (state.year, state.active) == (trip.year, owner)
    used = used_in(state.turn) | MOVE * (view.year > state.year)
    _check_no_freighter(mission, view)
    products = {**products_in(replace(state, active=owner)), **dict(mission.products)}
    in_leo = (card for stack in state.stacks_of(owner, LEO) for card in stack.cards)
    return replace(
        mission,
        trip=replace(trip, situation=situation),
        elevators=tuple(dict.fromkeys((*mission.elevators, *_elevators(mission, view)))),
        aqua=state.aqua(owner) if mission.aqua is None and mission.buys else mission.aqua,
        products=tuple(products.items()),
        used=used if under_way else 0,
        closed=closed,
        in_leo=frozenset(map(patent, in_leo)),
    )


def first_year(goal: Goal, view: StackView) -> int:
    """That of the ship's next move, unless this turn's operation can still meet the first goal."""
    state = view.game.state
    on_the_spot = not goal.places or view.place in goal.places or goal.craft == FREIGHTER
    operates = goal.verb in ("prospect", "industrialize", "produce", "refuel")
    free = view.stack.owner == state.active and not state.turn.operations
    return state.year if on_the_spot and operates and free else view.year


def game_notes(mission: Mission, view: StackView) -> list[str]:
    held = (*view.game.state.players[view.stack.owner].hand, *mission.trip.ship.cards)
    made = (card for goal in mission.goals if goal.verb == "produce" for card in goal.cards)
    missing = [card.name for card in made if patent(card) not in map(patent, held)]
    return [f"Not in your hand, as this plan needs: {listed(missing)}."] * bool(missing)


def _check_no_freighter(mission: Mission, view: StackView) -> None:
    other = view.game.state.stacks.get((view.stack.owner, FREIGHTER))
    launches = any(goal.craft == FREIGHTER for goal in mission.goals)
    if other and launches and mission.trip.ship.craft != FREIGHTER:
        cause = f"you have a freighter already, at {view.game.state.place(other.at)}"
        raise InputError(cause, mend="Give it this mission with --stack freighter, or unload it.")


def _elevators(mission: Mission, view: StackView) -> list[tuple[str, str]]:
    """Those with a factory that the player may use."""
    state, factories = view.game.state, mission.trip.situation.factories
    if "1" not in state.rules.modules or mission.trip.situation.edition != state.rules.edition:
        return []
    from hfplan.engine.modules.module_1.elevators import standing

    return [(a, b) for a, b in standing(state) if b and (a in factories or b in factories)]
