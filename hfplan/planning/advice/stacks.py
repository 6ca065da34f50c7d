"""The stacks worth flying that some cards can make: every card in one has work to do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from math import prod

from hfplan.engine.cards import patent
from hfplan.ship import strip
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card
from hfplan.ship.supports import Chain, chains

MOST_THRUSTERS = 2
MOST_RADIATORS = 3  # for one card
# What makes a card worth carrying though nothing needs it as a support.
_PROTECTIONS = (Effect.PARACHUTE, Effect.FORCE_FIELD)

Cards = frozenset[Card]
Likeliest = Callable[[set[Cards]], list[Cards]]  # of one card's choices of supports


def supported(card: Card, pool: Sequence[Card], *, cooled: bool = True) -> set[Cards]:
    """The card with each least choice of supports. The pool may hold several faces of a patent.

    Industrializing needs no cooling (I7g).
    """
    others = [other for other in pool if patent(other) != patent(card)]
    suppliers = [other for other in others if other.supplies and not other.therms]
    if not cooled:
        suppliers = [other for other in suppliers if not other.has(Effect.LIGHT_DUTY)]
    found = [chain for chain in chains(card, suppliers, spare_therms=None) if is_stack(chain.cards)]
    radiators = [other for other in others if other.therms]
    return {
        cards
        for chain in found
        for cards in (
            _cooled(chain, radiators, suppliers)
            if cooled and chain.therms_short
            else [frozenset(chain.cards)]
        )
    }


def _cooled(chain: Chain, radiators: Sequence[Card], suppliers: Sequence[Card]) -> Iterator[Cards]:
    """The chain with each least choice of radiators. An afterburn supplies a therm (J4d)."""
    card = chain.card
    afterburn = int(card.triangle is not None and card.triangle.afterburn is not None)
    choices = (
        each for count in range(MOST_RADIATORS + 1) for each in combinations(radiators, count)
    )
    for chosen, therms in product(choices, {0, afterburn}):
        supplied, needed = sum(each.therms for each in chosen), chain.therms_short - therms
        if supplied < needed or any(supplied - each.therms >= needed for each in chosen):
            continue
        if any(each.needs for each in chosen):
            whole = chains(card, [*suppliers, *chosen], spare_therms=therms)
            yield from filter(is_stack, (frozenset(each.cards) for each in whole))
        elif is_stack(cards := frozenset((*chain.cards, *chosen))):
            yield cards


def is_stack(cards: Iterable[Card]) -> bool:
    """Whether no two are faces of one patent, and a rocket could carry them (E2a)."""
    patents = [patent(card) for card in cards]
    return len(set(patents)) == len(patents) and sum(c.mass for c in cards) <= strip.MAX_DRY


def with_both_ends(cards: Iterable[Card]) -> list[Card]:
    """The cards with their light ends, but for a heatsink's: it enters play heavy."""
    ends = ((card, None if card.has(Effect.HEATSINK) else card.light) for card in cards)
    return [end for pair in ends for end in pair if end]


def engines(pool: Sequence[Card], likeliest: Likeliest = list) -> dict[Cards, float]:
    """One or two thrusters with their supports, and with or without each protection.

    Each has a guess at the fuel steps that it takes for a burn, allowing for low thrust.
    """
    thrusters = [c for c in pool if c.triangle and c.deck not in ("freighter", "bernal")]
    singles = [
        {cards: _thirst(card, cards) for cards in likeliest(supported(card, pool))}
        for card in thrusters
    ]
    protections = [
        [frozenset(), *supported(card, pool)] for card in pool if any(map(card.has, _PROTECTIONS))
    ]
    found: dict[Cards, float] = {}
    for chosen in (each for n in range(MOST_THRUSTERS) for each in combinations(singles, n + 1)):
        for parts in product(*chosen, *protections):
            if is_stack(cards := frozenset[Card]().union(*parts)):
                thirst = min(single[part] for single, part in zip(chosen, parts, strict=False))
                found[cards] = min(thirst, found.get(cards, thirst))
    return found


def _thirst(thruster: Card, cards: Cards) -> float:
    assert thruster.triangle
    thrust = thruster.triangle.thrust + sum(card.thrust_modifier for card in cards)
    consumption = prod((card.fuel_modifier for card in cards), start=thruster.triangle.consumption)
    return min(float(consumption), 6) + max(3 - thrust, 0)


def builds_factory(cards: Sequence[Card]) -> bool:
    usable = [card for card in cards if not card.has(Effect.LIGHT_DUTY)]
    works = (card for card in usable if card.deck in ("robonaut", "refinery"))
    able = (card for card in works if next(chains(card, usable, spare_therms=None), None))
    return len({card.deck for card in able}) == 2


def prospectors(pool: Sequence[Card], likeliest: Likeliest = list) -> set[Cards]:
    robonauts = (card for card in pool if card.deck == "robonaut")
    return {cards for card in robonauts for cards in likeliest(supported(card, pool))}


def factory_makings(pool: Sequence[Card], likeliest: Likeliest = list) -> set[Cards]:
    """A robonaut and a refinery with their supports (I7), the robonaut cooled or not."""

    def works(deck: str) -> set[Cards]:
        cards = (card for card in pool if card.deck == deck)
        return {each for card in cards for each in likeliest(supported(card, pool, cooled=False))}

    robonauts = works("robonaut") | prospectors(pool, likeliest)
    makings = (one | other for one, other in product(robonauts, works("refinery")))
    return set(filter(is_stack, makings))
