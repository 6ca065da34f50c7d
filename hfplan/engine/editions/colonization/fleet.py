"""Freighters and mobile factories (E5, P4, P6). A mobile factory's cube is Module 1's."""

from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older.base import older
from hfplan.engine.editions.colonization import bernals, works
from hfplan.engine.modules._shared.spending import to_outpost
from hfplan.engine.modules.module_1 import cubes, freighters
from hfplan.engine.modules.module_1.cubes import FREIGHTER
from hfplan.engine.state import Stack

_RULE = "Move.Freighter"


class Stow(freighters.Stow):
    """With a promoted freighter, take your factory's cube aboard a stack there, as cargo (D1)."""


def check_freighter(draft: Draft, *, loading: bool) -> None:
    """Require a freighter stack to hold its card and, if `loading`, to load at a port."""
    for stack in draft.state.stacks.values():
        before = draft.start.stacks.get((stack.owner, stack.name))
        if stack.role != FREIGHTER or stack == before:
            continue
        if cubes.freighter_in(stack):
            if loading:
                _check_loading(draft, before or Stack(stack.owner, stack.name, stack.at), stack)
        elif before is None and older(draft.state).figures.freighter_cards:
            raise Impossible(_RULE, "A freighter stack needs its card", "Put that in first.")
        elif before and cubes.freighter_in(before):
            to_outpost(draft, stack)


def _check_loading(draft: Draft, before: Stack, stack: Stack) -> None:
    state, card = draft.state, cubes.freighter_in(stack)
    assert card
    added = any(other != card and not before.card(other) for other in stack.cards)
    port = draft.start.site(stack.at).factory or bernals.promoted_at(state, stack.at)
    if card.factory_loading_only and (added or stack.water > before.water) and not port:
        message = f"{card.name} loads only at a factory or a promoted Bernal"
        draft.refuse(_RULE, f"{message}, and {state.place(stack.at)} has neither")


def settle_cubes(draft: Draft) -> None:
    """Refuse cargo on a small cube, and make one on its owner's claim a factory."""
    for stack in [stack for stack in draft.state.stacks.values() if stack.role == cubes.MOBILE]:
        if not freighters.is_lone_cube(stack):
            raise Impossible("Mobile", "A mobile factory is one cube, and carries no cargo")
        pieces, site = draft.state.site(stack.at), stack.at
        bare = pieces.claim == stack.owner and not pieces.factory
        if bare and works.may_hold_a_factory(draft.state, site):
            if f"move {stack.name}" in draft.state.turn.used:
                draft.mark(f"landed {site}")
            cubes.take_cube(draft, stack)
            draft.change_site(site, factory=stack.owner)
            draft.note(f"The cube is now a factory on {draft.state.place(site)}.")
