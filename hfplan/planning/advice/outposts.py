"""Keeping within the limit on outposts (E3) while making and delivering products."""

from hfplan.engine.core.cargo import Jettison
from hfplan.engine.core.industry import Deliver, Produce
from hfplan.engine.core.presence import humans_in
from hfplan.engine.core.refuel import Refuel
from hfplan.engine.core.stacks import AN_OUTPOST
from hfplan.engine.state import OUTPOST, State
from hfplan.engine.words import StackName
from hfplan.planning.advice.rehearsal import Actions, after
from hfplan.ship.card import Card


def room_for_outpost(state: State, site: str | None = None) -> Actions | None:
    """Give up the least outpost, unless there is room or one at the site. None if none can go."""
    outposts = [stack for stack in state.stacks_of(state.active) if stack.role == OUTPOST]
    if len(outposts) < state.rules.role_table[OUTPOST].limit or any(s.at == site for s in outposts):
        return ()
    uncrewed = [stack for stack in outposts if not humans_in(state, stack)]
    least = min(uncrewed, key=lambda stack: (len(stack.cards), stack.water), default=None)
    return (Jettison(items=("all",), source=StackName(least.name)),) if least else None


def delivery(state: State, card: Card, factory: str) -> Actions | None:
    """What brings a black face from a factory to LEO, producing it first if it is in the hand."""
    actions: Actions | None = ()
    if state.holder(card) is None:
        room = room_for_outpost(state, factory)
        actions = None if room is None else (*room, Produce(cards=(card,), site=factory))
    made = None if actions is None else after(state, actions)
    if actions is None or made is None or (holder := made.holder(card)) is None:
        return None
    target = AN_OUTPOST if holder.role == OUTPOST else StackName(holder.name)
    refuel = Refuel(site=factory, method="factory", target=target)
    # Two refuels pay for a delivery from the furthest zone (I9).
    tries = ((*(refuel,) * times, Deliver(card=card)) for times in range(3))
    return next(((*actions, *each) for each in tries if after(made, each)), None)
