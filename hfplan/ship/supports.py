"""Support chains (J1 to J5): which cards make a card operational, and which of them count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from math import inf, prod

from hfplan.files.errors import InputError
from hfplan.ship.abilities import Effect, amount
from hfplan.ship.card import Card

# J5d: what supports one of these does not modify the move.
_BLOCKS_MODIFIERS = ("radiator", "reactor", "freighter", "gw-thruster")

# Made-up cards that all support one another could take for ever to resolve.
MAX_STEPS = 500_000

_Indexes = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Chain:
    """A card and one legal choice of supports for it (J1c)."""

    card: Card
    supports: tuple[Card, ...] = ()  # generators, reactors and on-board supports
    radiators: tuple[Card, ...] = ()
    modifiers: tuple[Card, ...] = ()  # the supports whose triangles count (J5d)

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card, *self.supports, *self.radiators)

    @property
    def therms_needed(self) -> int:
        return sum(card.therms_needed for card in self.cards)

    @property
    def therms_short(self) -> int:
        """1 for a thruster that is operational only while it afterburns (J4d)."""
        return max(0, self.therms_needed - sum(card.therms for card in self.cards))

    @property
    def needs_sunlight(self) -> bool:
        """Whether it fails in the Neptune zone without a push (J3a)."""
        return any(card.solar for card in self.cards)

    @property
    def solar_thrust(self) -> bool:
        """Whether the zone modifies its thrust (H3c)."""
        return any(card.solar for card in (self.card, *self.modifiers))

    @property
    def consumption(self) -> Fraction:
        """Fuel steps for each burn (J5c)."""
        assert self.card.triangle
        return prod((c.fuel_modifier for c in self.modifiers), start=self.card.triangle.consumption)

    @property
    def heatsinks(self) -> tuple[Card, ...]:
        """The radiators that this use turns light (Gl. Orientation)."""
        return tuple(card for card in self.radiators if card.light and card.has(Effect.HEATSINK))

    @property
    def radiation(self) -> int:
        """The rad-hardness that a card needs to survive this chain's activation (J1c)."""
        return amount([a for card in self.cards for a in card.abilities], Effect.IRRADIATES)


def chains(
    card: Card,
    stack: Sequence[Card],
    *,
    dark: bool = False,
    spare_therms: int | None = 0,
) -> Iterator[Chain]:
    """Every distinct legal chain for a card.

    `dark` is the Neptune zone without a push. `spare_therms` is 1 for a thruster that may
    afterburn (J4d), and None where cooling counts as met (I7g).
    """
    if dark and card.solar:
        return
    if not card.needs and not card.therms_needed:
        yield Chain(card)
        return
    usable = [
        other
        for other in stack
        if other != card
        and not (dark and other.solar)
        and not (card.deck == "bernal" and other.has(Effect.LIGHT_DUTY))
    ]
    radiators = [] if spare_therms is None else [other for other in usable if other.therms]
    # Using a plain radiator costs nothing. One that has needs, or is used up, is a choice.
    costly = [r for r in radiators if r.needs or r.solar or (r.light and r.has(Effect.HEATSINK))]
    plain = [radiator for radiator in radiators if radiator not in costly]
    graph = _SupportGraph([card, *costly, *(c for c in usable if c.supplies and c not in costly)])
    for count in range(len(costly) + 1):
        for indexes in combinations(range(1, len(costly) + 1), count):
            chosen = [graph.cards[index] for index in indexes]
            therms = sum(radiator.therms for radiator in (card, *plain, *chosen))  # J4b
            limit = inf if spare_therms is None else therms + spare_therms
            for members, counting, needed in graph.complete_chains((0, *indexes), limit):
                if all(therms - radiator.therms < needed for radiator in chosen):
                    supports = tuple(graph.cards[index] for index in members[count + 1 :])
                    modifiers = tuple(graph.cards[index] for index in counting[1:])
                    yield Chain(card, supports, (*plain, *chosen) if needed else (), modifiers)


class _SupportGraph:
    """Which cards could support which, by index in `cards`. The chain starts at index 0."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards = cards
        self._choices = [self._choices_for(index) for index in range(len(cards))]
        self._steps = 0

    def _choices_for(self, index: int) -> list[_Indexes]:
        """Each way to give every need of a card one supplier (J1b)."""
        needs = self.cards[index].needs
        fitting = [
            [at for at, other in enumerate(self.cards) if at != index and other.supplies & need]
            for need in needs
        ]
        return [
            tuple(dict.fromkeys(choice))
            for choice in product(*fitting)
            # Two reactors means two cards (1C3a).
            if len(set(zip(needs, choice, strict=True))) == len(needs)
        ]

    def complete_chains(
        self, roots: _Indexes, limit: float
    ) -> Iterator[tuple[_Indexes, _Indexes, int]]:
        """Yield each chain within the therm limit: its cards, its modifiers and its therms."""
        cards = self.cards
        seen = set()
        unfinished: list[tuple[_Indexes, _Indexes, frozenset[int]]] = [(roots, (0,), frozenset())]
        while unfinished:
            self._count_step()
            members, counting, served = unfinished.pop()
            needed = sum([cards[index].therms_needed for index in members])
            key = (frozenset(members), frozenset(counting), served)
            if needed > limit or key in seen:
                continue
            seen.add(key)
            waiting = [index for index in members if cards[index].needs and index not in served]
            if not waiting:
                yield members, counting, needed
                continue
            # Cards that pass modifiers on go first, so it is known at once which count (J5d).
            passing = [
                at for at in waiting if at in counting and cards[at].deck not in _BLOCKS_MODIFIERS
            ]
            index = (passing or waiting)[0]
            for choice in reversed(self._choices[index]):  # cards may support each other (J1e)
                counts = _joined(counting, choice) if passing else counting
                unfinished.append((_joined(members, choice), counts, served | {index}))

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            cause = f"{self.cards[0].name} has too many ways to be supported in this stack"
            raise InputError(cause, mend="Give spare generators and reactors as --cargo.")


def _joined(indexes: _Indexes, more: _Indexes) -> _Indexes:
    return (*indexes, *[index for index in more if index not in indexes])


def is_operational(card: Card, stack: Sequence[Card], *, dark: bool = False) -> bool:
    """Whether a card works at rest, with no afterburn to cool it (J3)."""
    return next(chains(card, stack, dark=dark), None) is not None
