"""Giving cards up: with their whole support chain, or from under a figure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from hfplan.engine.cards import patent
from hfplan.engine.core import industry, stacks
from hfplan.engine.draft import Draft
from hfplan.engine.state import Stack
from hfplan.ship.card import Card
from hfplan.ship.supports import chains


def cooled_chains(card: Card, cards: Sequence[Card], dark: bool) -> Iterator[tuple[Card, ...]]:
    """Each set of supports and radiators that makes a card operational, the card left out."""
    for chain in chains(card, cards, dark=dark):
        for count in range(len(chain.radiators) + 1):
            for radiators in combinations(chain.radiators, count):
                if not replace(chain, radiators=radiators).therms_short:
                    yield (*chain.supports, *radiators)


def cheapest(
    named: Sequence[Card], *choices: Sequence[tuple[Card, ...]]
) -> tuple[Card, ...] | None:
    """The fewest cards that cover one option from each list and include those named."""
    wanted = set(map(patent, named))
    unions = (
        tuple(dict.fromkeys(c for part in parts for c in part)) for parts in product(*choices)
    )
    options = [cards for cards in unions if wanted <= set(map(patent, cards))]
    return industry.fewest(options) if options else None


def to_outpost(draft: Draft, stack: Stack) -> None:
    """Make an outpost of a freighter or Bernal stack that has lost its card (1B7, E6)."""
    name = stacks.free_name(draft.state, stack.owner, stacks.AN_OUTPOST.name)
    draft.state = draft.state.without_stack(stack)
    draft.put(replace(stack, name=name, wet=None, marks=frozenset()))
    draft.note(f"What {stack} carried is now {name}.")
