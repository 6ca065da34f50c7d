"""Factory loading only (1B3b).

Cards that leave a factory in one stack with the freighter card count as loaded there. So a rocket
may lift them all, and the freighter fly on with them (1B5).
"""

from hfplan.engine.cards import patent
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules.module_1.cubes import FREIGHTER, Fleet, freighter_in, note_fleet
from hfplan.engine.state import Stack, State
from hfplan.ship.card import Card


def is_port(state: State, space: str) -> bool:
    return bool(state.site(space).factory) or space in (s.at for s in bernals.anchored(state))


def _stacked_with(state: State, player: str) -> tuple[frozenset[str], bool]:
    """The patents stacked with such a freighter, and whether that shows them to be loaded."""
    for stack in state.stacks_of(player):
        if (card := freighter_in(stack)) and card.factory_loading_only:
            others = frozenset(patent(other) for other in stack.cards if other != card)
            return others, stack.role == FREIGHTER or is_port(state, stack.at)
    return frozenset(), False


def _loaded(state: State, player: str) -> frozenset[str]:
    others, evident = _stacked_with(state, player)
    return others if evident else state.part(Fleet).loaded.get(player, frozenset())


def remember(draft: Draft, before: State) -> None:
    """Keep note of what is loaded, where the position does not show it."""
    for player in draft.state.players:
        others, evident = _stacked_with(draft.state, player)
        loaded = frozenset() if evident or not others else others & _loaded(before, player)
        if loaded != draft.state.part(Fleet).loaded.get(player, frozenset()):
            note_fleet(draft, "loaded", player, loaded)


def check(draft: Draft, stack: Stack, freighter: Card) -> None:
    state = draft.state
    if not freighter.factory_loading_only or is_port(state, stack.at):
        return
    loaded = _loaded(draft.start, (draft.start.holder(freighter) or stack).owner)
    if any(patent(card) not in loaded for card in stack.cards if card != freighter):
        message = f"{freighter.name} takes on cards only at a factory or an anchored Bernal"
        mend = "Stack them with it at one, and keep them together."
        draft.refuse("1B3b", f"{message}, and {state.place(stack.at)} has neither", mend)
