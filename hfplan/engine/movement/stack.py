"""The cards of a moving stack, and what becomes of them on the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hfplan.engine.movement.drops import Drop, ship_without
from hfplan.rulebook.editions import Edition
from hfplan.ship.abilities import Ability
from hfplan.ship.active_abilities import ActiveAbilities, active_abilities
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import Mass
from hfplan.ship.thrust import Activation


@dataclass(frozen=True, slots=True)
class CardsKey:
    """A cache key of cards and their owner's abilities, since supports are slow to work out."""

    cards: tuple[Card, ...]
    abilities: tuple[Ability, ...]
    crew_privilege: bool
    edition: Edition
    # Cards are equal when their ids are, but a user's file may give an id other figures.
    objects: tuple[int, ...] = field(repr=False)

    @classmethod
    def of(cls, cards: tuple[Card, ...], situation: Situation) -> "CardsKey":
        owner = situation.abilities, situation.crew_privilege, situation.edition
        return cls(cards, *owner, tuple(map(id, cards)))

    @property
    def situation(self) -> Situation:
        return Situation(self.abilities, self.crew_privilege, edition=self.edition)


@lru_cache(maxsize=256)
def _active_abilities(holding: CardsKey, dark: bool) -> ActiveAbilities:
    return active_abilities(holding.cards, holding.situation, dark=dark)


class MovingStack:
    """A stack's cards during a move. Its mass chits stay put until the move ends (H5b)."""

    def __init__(self, ship: Ship, activation: Activation, situation: Situation) -> None:
        self.ship = ship
        self._activation = activation
        self._situation = situation
        self._in_force: dict[bool, ActiveAbilities] = {}
        self._cargo_mass = ship.mass - sum(card.mass for card in ship.cards)
        self.cards = ship.cards
        self.glitched = ship.glitched

    def in_force(self, dark: bool) -> ActiveAbilities:
        if dark not in self._in_force:
            self._in_force[dark] = _active_abilities(CardsKey.of(self.cards, self._situation), dark)
        return self._in_force[dark]

    def lose(self, cards: Iterable[Card]) -> None:
        if lost := set(cards):
            self.cards = tuple(card for card in self.cards if card not in lost)
            self._in_force = {}

    def harm(self, cards: Iterable[Card]) -> None:
        """Lose the cards that failed a roll, but only turn heavy radiators light (E7d)."""
        if harmed := set(cards):
            left = (card.light if card in harmed else card for card in self.cards)
            self.cards = tuple(card for card in left if card)
            self._in_force = {}

    def shed(self, drop: Drop, burnt: int) -> Drop:
        """Jettison what is still aboard of this cargo, once `burnt` fuel steps have gone."""
        cards = tuple(card for card in self.cards if card in drop.cards)
        drop = Drop(drop.space, cards, min(drop.water, self._cargo_mass))
        self.ship = ship_without(self.ship, drop, min(burnt, self.ship.fuel_steps))
        self._cargo_mass -= drop.water
        self.lose(cards)
        return drop

    def crash(self) -> None:
        """Lose the cards and the tanks, after a failed hazard roll (H7)."""
        self.harm(self.cards)
        self._cargo_mass = 0

    @property
    def is_empty(self) -> bool:
        return not self.cards and not self._cargo_mass

    def holds(self, card: Card) -> bool:
        """Whether the card is still aboard, with either end up."""
        return any(held.id == card.id for held in self.cards)

    def chain_holds(self) -> bool:
        """Whether the chain still has its supports and its cooling. No spare may step in (H2)."""
        if self.cards is self.ship.cards:
            return True
        if self._activation.is_unpowered:
            return True
        chain = self._activation.chain
        ids = {card.id for card in chain.cards}
        left = [card for card in self.cards if card.id in ids]
        spare_therms = sum(card.therms - card.therms_needed for card in left)
        supported = all(self.holds(card) for card in (chain.card, *chain.supports))
        return supported and spare_therms + self._activation.afterburn >= 0

    def settle(self, fuel_steps: int) -> tuple[Ship, tuple[Card, ...], tuple[Card, ...]]:
        """The ship once the move is over, the cards lost, and the radiators turned light."""
        ship = self.ship.spend(fuel_steps)
        if self.glitched != ship.glitched:
            ship = replace(ship, glitched=self.glitched)
        heatsinks = self._activation.chain.heatsinks
        self.harm(card for card in heatsinks if card in self.cards)
        if self.cards is ship.cards:
            return ship, (), ()
        lost = tuple(card for card in ship.cards if not self.holds(card))
        lightened = tuple(c for c in ship.cards if c not in self.cards and c not in lost)
        ship = ship.after_losing(lost, lightened)
        ship = replace(ship, mass=sum(card.mass for card in ship.cards) + self._cargo_mass)
        if ship.craft != "rocket" or not ship.thrusters:  # no fuel strip, or no longer (E7a)
            ship = replace(ship, wet=Mass(ship.dry))
        return ship, lost, lightened
