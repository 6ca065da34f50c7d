"""The event table (M4)."""

from collections.abc import Iterable

from hfplan.engine.core import decks, events, losses, presence
from hfplan.engine.draft import Draft
from hfplan.engine.editions.colonization import bernals
from hfplan.engine.editions.colonization.colonists import COLONIST
from hfplan.engine.editions.colonization.politics import Ballot
from hfplan.engine.modules._shared.bernals import BERNAL, bernal_card
from hfplan.engine.modules.module_1 import cubes
from hfplan.engine.modules.module_1.cubes import FREIGHTER
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.rulebook.seasons import event_season
from hfplan.ship.card import Card
from hfplan.ship.supports import chains

_GLITCH_ORDER = ({ROCKET}, {OUTPOST}, {BERNAL, FREIGHTER})


class Event(Ballot, events.Event):
    """End the year with its event roll. "choosing" settles ties and picks discards (M4)."""


def resolve(draft: Draft, event: Event, caller: str) -> None:
    result = events.event_of(event.die, event_season(draft.state.year))
    before, is_election = draft.state, result is events.anarchy
    if (event.result or event.bids or event.votes) and not is_election:
        draft.refuse("Event", "An election is a 5 or a 6 in the blue sector")
    draft.note(f"Event: {'election' if is_election else result.__name__.replace('_', ' ')}.")
    if event.flare and result is not events.solar_flare:
        draft.note("This event is no flare, so the flare die is not used.", "warning")
    if is_election:
        event.hold_election(draft, caller)
    elif result is events.inspiration:
        _inspiration(draft, event)
    elif result is events.glitch:
        _glitch(draft, event)
    elif result is events.pad_explosion:
        _debris(draft, event)
    else:
        result(draft, event)
    for card in event.choices:
        if decks.whereabouts(before, card) == decks.whereabouts(draft.state, card):
            draft.refuse("Event", f"{card.name} cannot be chosen for this event")


def _inspiration(draft: Draft, event: events.Event) -> None:
    """Cycle the patent decks, but not the colonists."""
    colonists = list(draft.state.decks[COLONIST])
    events.inspiration(draft, event)
    decks.set_deck(draft, COLONIST, colonists)


def _glitch(draft: Draft, event: events.Event) -> None:
    for player in draft.state.order:
        state = draft.state
        exposed = [s for s in state.stacks_of(player) if s.cards and not _is_guarded(state, s.at)]
        by_turn = ([s for s in exposed if s.role in roles] for roles in _GLITCH_ORDER)
        cards = [card for stack in next(filter(None, by_turn), []) for card in _heaviest([stack])]
        _lose(draft, event, cards, f"the glitch costs {player}")


def _is_guarded(state: State, space: str) -> bool:
    """Whether a human, a promoted Bernal or a cube guards this space against glitches."""
    cube = any(
        cubes.is_cube(card) or (stack.role == FREIGHTER and card.deck == FREIGHTER)
        for stack in state.stacks_at(space)
        for card in stack.cards
    )
    humans, factory = state.rules.humans_at(state, space), state.site(space).factory
    return bool(cube or humans or factory or bernals.promoted_at(state, space))


def _debris(draft: Draft, event: events.Event) -> None:
    for player in draft.state.order:
        exposed = (
            stack
            for stack in draft.state.stacks_of(player)
            if stack.at == LEO or (bernals.is_bernal(stack) and not bernals.is_promoted(stack))
        )
        _lose(draft, event, _heaviest(exposed), f"the pad explosion costs {player}")


def _heaviest(stacks: Iterable[Stack]) -> list[Card]:
    cards = [card for stack in stacks for card in stack.cards if card.deck != "bare"]
    return [card for card in cards if card.mass == max(other.mass for other in cards)]


def _lose(draft: Draft, event: events.Event, candidates: list[Card], question: str) -> None:
    card = event.pick(candidates, question) if candidates else None
    if card and (stack := draft.state.holder(card)):
        losses.decommission(draft, stack, [card], by_choice=False)


def exposed_to_flares(state: State, stack: Stack) -> tuple[Card, ...]:
    """The cards that a flare reaches. A promoted Bernal shields all but its radiators."""
    cards = presence.cards_with_abilities(state, stack)
    if not bernals.promoted_at(state, stack.at):
        return cards
    bernal = bernal_card(stack) if bernals.is_promoted(stack) else None
    options = chains(bernal, cards, dark=presence.is_dark(state, stack)) if bernal else ()
    chain = min(options, key=lambda chain: chain.therms_needed, default=None)
    return chain.radiators if chain and chain.therms_needed else ()
