"""Warnings about landings that are legal but doomed."""

import heapq

from hfplan.board.model import Board
from hfplan.engine.core import presence, stacks
from hfplan.engine.core.refuel import best_isru, hydration_for
from hfplan.engine.draft import Draft
from hfplan.engine.movement import all_activations
from hfplan.engine.state import Stack
from hfplan.files.names import counted
from hfplan.ship.strip import Mass

_PRICES = {"full": Mass(1), "half": Mass(1, 2), None: Mass(0)}  # in burns' worth of fuel (H5e)


def warn_on_landing(draft: Draft, stack: Stack) -> None:
    state, site = draft.state, draft.board[stack.at]
    if not site.is_site or draft.rules.may_use(state, site.id, "factory"):
        return
    best, water = best_isru(state, site.id), hydration_for(state, site.id)
    cards = (card for _, card in presence.usable_cards(state, site.id))
    claims = any(draft.rules.claims_without_roll(card, site.id) for card in cards)
    if best and best[0] > water and not claims:
        figures = f"ISRU {best[0]} is higher than hydration {water}"
        draft.note(f"You cannot prospect or refuel at {site.name}: {figures} (I5a, I6).", "warning")
    if presence.humans_in(state, stack) and (
        reason := _stranded(draft, stack, digs=bool(best), drinks=bool(best and best[0] <= water))
    ):
        draft.note(f"The crew cannot leave {site.name} again: {reason}.", "warning")


def _stranded(draft: Draft, stack: Stack, *, digs: bool, drinks: bool) -> str | None:
    """Why no thruster could take the humans off, even with all else left behind."""
    state, site = draft.state, draft.board[stack.at]
    ship, situation = stacks.as_ship(state, stack), draft.rules.situation(state, stack)
    humans = presence.humans_in(state, stack)
    tanks = sum(beside.water for beside in state.stacks_of(stack.owner, site.id))
    burns, thrusts, shortfalls = _burns_off(draft.board, site.id), [], []
    for activation in all_activations(ship, situation):
        kept = tuple(card for card in ship.cards if card in (*activation.chain.cards, *humans))
        light = ship.carrying(kept, -stack.water - stack.isotope).with_tanks(tanks)
        thrusts.append(activation.net_thrust(Mass(light.dry), site, situation).total)
        if thrusts[-1] > site.size:
            if drinks or (digs and activation.triangle.grade == "dirt"):
                return None
            needed = activation.afterburn_steps + activation.chain.consumption * burns
            if light.fuel_steps >= needed:
                return None
            shortfalls.append(-((light.fuel_steps - needed) // 1))
    if shortfalls:
        return f"it is {counted(min(shortfalls), 'fuel step')} short, and cannot refuel (H5d)"
    if thrusts:
        return f"net thrust {max(thrusts)} at best does not exceed size {site.size} (H6a)"
    return "it has no operational thruster (H2)"


def _burns_off(board: Board, site: str) -> Mass:
    """The lander burns between a site and the nearest space where a move may end."""
    queue, passed = [(Mass(0), site)], set()
    while queue:
        burns, here = heapq.heappop(queue)
        if here != site and not board[here].lander:
            return burns
        if here not in passed:
            passed.add(here)
            for beyond, link in board.neighbours[here].items():
                if link.leads_from(here) and not board[beyond].is_site:
                    heapq.heappush(queue, (burns + _PRICES[board[beyond].lander], beyond))
    return Mass(0)
