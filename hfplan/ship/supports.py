"""Support chains (J1 to J5): which cards make a card operational, and which of them count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from math import prod

from hfplan.ship.abilities import Effect, amount
from hfplan.ship.card import Card

# J5d: what supports one of these does not modify the move.
_SCREENS = ("radiator", "reactor", "freighter", "gw-thruster")

_Assigned = dict[Card, tuple[Card, ...]]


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
        return max(amount(card.abilities, Effect.IRRADIATES) for card in self.cards)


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
    suppliers = [other for other in (*usable, card) if other.supplies]
    seen = set()
    for count in range(len(costly) + 1):
        for chosen in combinations(costly, count):
            therms = sum(radiator.therms for radiator in (card, *plain, *chosen))  # J4b
            limit = None if spare_therms is None else therms + spare_therms
            for assigned in _assignments({}, [card, *chosen], suppliers, limit):
                needed = sum(member.therms_needed for member in assigned)
                if any(therms - radiator.therms >= needed for radiator in chosen):
                    continue
                supports = tuple(c for c in assigned if c != card and c not in chosen)
                modifiers = _counting(card, assigned)
                key = (frozenset(assigned), frozenset(modifiers))
                if key not in seen:
                    seen.add(key)
                    yield Chain(card, supports, (*plain, *chosen) if needed else (), modifiers)


def _assignments(
    assigned: _Assigned, waiting: list[Card], suppliers: list[Card], therms: int | None
) -> Iterator[_Assigned]:
    """Each way to give every need one card (J1b). Cards may support each other (J1e)."""
    if therms is not None and sum(card.therms_needed for card in (*assigned, *waiting)) > therms:
        return
    if not waiting:
        yield assigned
        return
    card, *rest = waiting
    options = [[s for s in suppliers if s != card and s.supplies & need] for need in card.needs]
    for choice in product(*options):
        if len(set(zip(card.needs, choice, strict=True))) < len(choice):
            continue  # two reactors means two cards (1C3a)
        new = [c for c in dict.fromkeys(choice) if c not in assigned and c not in rest]
        yield from _assignments({**assigned, card: choice}, rest + new, suppliers, therms)


def _counting(card: Card, assigned: _Assigned) -> tuple[Card, ...]:
    reached = [card]
    for member in reached:
        if member.deck not in _SCREENS:
            reached += [c for c in dict.fromkeys(assigned[member]) if c not in reached]
    return tuple(reached[1:])


def is_operational(card: Card, stack: Sequence[Card], *, dark: bool = False) -> bool:
    """Whether a card works at rest, with no afterburn to cool it (J3)."""
    return next(chains(card, stack, dark=dark), None) is not None
