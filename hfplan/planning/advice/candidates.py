"""The stacks worth a search, the likeliest first."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from math import inf
from operator import le
from typing import NamedTuple
from zlib import crc32

from hfplan.engine.cards import patent
from hfplan.engine.state import LEO, ROCKET, State
from hfplan.planning.advice import launches, measure, stacks
from hfplan.planning.advice.launches import Source
from hfplan.planning.advice.purchases import Lot, Purchases, purchases
from hfplan.ship.card import Card
from hfplan.ship.supports import chains, is_operational

_ORDER = "gw-thruster thruster generator reactor radiator robonaut refinery crew colonist"
_MOST_CHAINS = 3  # for one card
_MOST_PARTS = 10  # payloads, and engines for each
_MEASURE = measure.Measure(measure.LAST_MISSIONS_YEARS)
_GUESSED_FLIGHT = 4  # years


class Candidate(NamedTuple):
    """A stack at an origin, before the engine has been asked to form it."""

    origin: str
    sources: tuple[Source, ...]
    purchases: Purchases
    builds_factory: bool

    @property
    def cards(self) -> list[Card]:
        return [source.card for source in self.sources]

    @property
    def operations(self) -> int:
        """The fewest operations in which the stack can be formed."""
        boosts = any(source.way == "boost" for source in self.sources)
        return sum(source.operations for source in self.sources) + boosts + len(self.purchases.lots)

    @property
    def aqua(self) -> int:
        boosted = (source.card for source in self.sources if source.way == "boost")
        return sum(card.mass for card in boosted) + self.purchases.aqua


class Drive(NamedTuple):
    """A thruster with one choice of supports."""

    thruster: Card
    thrust_modifier: int
    consumption: Fraction
    sunlight: tuple[bool, bool]  # whether it changes the thrust, and whether it is needed
    therms_short: int
    heatsinks: tuple[Card, ...]


def drives(cards: Sequence[Card]) -> frozenset[Drive]:
    """The stack's drives. Stacks with equal drives, mass and rad-hardness fly alike."""
    return frozenset(
        Drive(
            card,
            sum(support.thrust_modifier for support in chain.modifiers),
            chain.consumption,
            (chain.solar_thrust, chain.needs_sunlight),
            chain.therms_short,
            chain.heatsinks,
        )
        for card in cards
        if card.triangle
        for chain in chains(card, cards, spare_therms=1)
    )


def candidates(state: State, offered: Sequence[Lot], factory: bool) -> Iterator[Candidate]:
    """List the stacks that can build a factory, or those that cannot, leaving out any beaten.

    The state's hand holds the cards on offer too.
    """
    origins = [_Origin(state, origin, offered) for origin in launches.origins(state)]
    guessed = [
        (guess, each, cards) for each in origins for cards, guess in each.guesses(factory).items()
    ]
    guessed.sort(key=lambda each: (-each[0], each[1].place, sorted(map(str, each[2]))))
    kept: dict[object, list[tuple[int, ...]]] = defaultdict(list)
    for _, origin, stack in guessed:
        cards = sorted(stack, key=lambda card: (_ORDER.find(card.deck), card.id))
        if stacks.builds_factory(cards) != factory:
            continue
        sources = tuple(origin.sources[card] for card in cards)
        candidate = Candidate(origin.place, sources, purchases(offered, cards), factory)
        alike, costs = kept[origin.place, drives(cards), _tools(cards)], _costs(candidate)
        if not any(all(map(le, other, costs)) for other in alike):
            alike.append(costs)
            yield candidate


class _Origin:
    """The stacks that could leave from one place, each with a guess at its value.

    With products to choose from there are too many to list, so only the likeliest parts are joined.
    """

    def __init__(self, state: State, place: str, offered: Sequence[Lot]) -> None:
        self._state, self.place, self.sources = state, place, launches.sources(state, place)
        researched = {patent(lot.card) for lot in offered}
        self._figures = {
            card: (
                source.operations + (patent(card) in researched),
                card.mass if source.way == "boost" else 0,
            )
            for card, source in self.sources.items()
        }

    def guesses(self, factory: bool) -> dict[stacks.Cards, float]:
        payloads = dict(self._payloads(factory))
        engines = stacks.engines(list(self.sources), self._likeliest) if payloads else {}

        def flying(payload: stacks.Cards) -> dict[stacks.Cards, float]:
            joined = {
                cards: self._guess(cards, payloads[payload], thirst)
                for engine, thirst in sorted(engines.items(), key=lambda pair: -pair[1])
                if stacks.is_stack(cards := payload | engine)
            }
            return {cards: joined[cards] for cards in self._best(joined, joined.__getitem__)}

        guesses: dict[stacks.Cards, float] = {}
        for payload in self._best(payloads, lambda cards: self._guess(cards, payloads[cards], 2)):
            guesses |= {c: g for c, g in flying(payload).items() if g > guesses.get(c, 0)}
        rocket = self._state.stacks.get((self._state.active, ROCKET))
        if rocket and rocket.at == self.place != LEO and rocket.cards:
            guesses[frozenset(rocket.cards)] = inf  # it is on its way
        return guesses

    def _payloads(self, factory: bool) -> Iterator[tuple[stacks.Cards, float]]:
        """Each set of cards that could work at a site, with a guess at the points it would earn."""
        pool = list(self.sources)
        crew = frozenset(card for card in pool if self._state.rules.is_human(self._state, card))
        if factory:
            works = stacks.factory_makings(pool, self._likeliest)
        else:
            works = {frozenset(), *stacks.prospectors(pool, self._likeliest)}
        for cards in works:
            able = (
                card for card in cards if card.isru is not None and is_operational(card, [*cards])
            )
            points = (11 if factory else 3) - min((card.isru or 0 for card in able), default=5) / 2
            if crew:
                yield cards | crew, points + 3
            # Away from LEO a human who is left behind has no way home.
            if cards and (self.place == LEO or not crew):
                yield cards, points

    def _guess(self, cards: stacks.Cards, points: float, thirst: float) -> float:
        mass = operations = aqua = 0.0
        for card in cards:
            taken, price = self._figures[card]
            mass, operations, aqua = mass + card.mass, operations + taken, aqua + price
        tanks = thirst * mass / 6
        aqua += tanks if self.place == LEO else 0
        earning = max(aqua - self._state.aqua(self._state.active), 0) * 2 / 3
        years = operations + earning + _GUESSED_FLIGHT + (tanks + mass) / 10
        return _MEASURE.value(points, years, aqua)

    def _likeliest(self, choices: set[stacks.Cards]) -> list[stacks.Cards]:
        return self._best(choices, lambda cards: self._guess(cards, 1, 2), _MOST_CHAINS)

    @staticmethod
    def _best(
        sets: Collection[stacks.Cards],
        merit: Callable[[stacks.Cards], float],
        most: int = _MOST_PARTS,
    ) -> list[stacks.Cards]:
        if len(sets) <= most:
            return list(sets)
        return sorted(sets, key=lambda cards: (merit(cards), sum(map(_number, cards))))[-most:]


def _number(card: Card) -> int:
    """A number for the card, which settles ties in the same way in every run."""
    return crc32(str(card).encode())


def _tools(cards: Sequence[Card]) -> frozenset[object]:
    useful = (card for card in cards if card.isru is not None or card.abilities)
    return frozenset(
        (card.isru, card.platforms, card.abilities, card.human)
        for card in useful
        if is_operational(card, cards)
    )


def _costs(candidate: Candidate) -> tuple[int, ...]:
    """The figures by which one stack beats another. Less is better in each."""
    cards = candidate.cards
    return (
        candidate.operations,
        candidate.aqua,
        sum(card.mass for card in cards),
        -min(card.rad_hard or 0 for card in cards),
        -sum(source.way == "there" and source.card.side == "black" for source in candidate.sources),
        len(cards),
    )
