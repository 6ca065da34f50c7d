"""A spacecraft: its cards and its two mass chits."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal

from hfplan.ship.card import Card, Grade
from hfplan.ship.strip import HF4_STRIP, Mass, Strip

Craft = Literal["rocket", "freighter", "mobile-factory"]  # a Bernal flies as a rocket does


@dataclass(frozen=True, slots=True)
class Ship:
    """A stack that may move. Freighters and mobile factories track no fuel: wet equals dry."""

    cards: tuple[Card, ...]
    mass: int  # of the cards and any other cargo
    wet: Mass
    grade: Grade = "water"
    craft: Craft = "rocket"
    glitched: bool = False
    name: str | None = None
    isofuel: int = 0  # chits aboard (iE3b)
    strip: Strip = field(default=HF4_STRIP, repr=False)
    flies_by: Card | None = None  # the only thruster that it may use, in a Bernal's own stack

    @property
    def dry(self) -> int:
        return max(self.mass, 1)  # F2a

    @property
    def fuel_steps(self) -> int:
        return self.strip.index(self.wet) - self.strip.index(self.dry)  # F1a

    @property
    def has_real_cards(self) -> bool:
        """Whether rad-hardness is known, so that odds can be given."""
        return any(card.rad_hard is not None for card in self.cards)

    @property
    def thrusters(self) -> tuple[Card, ...]:
        """The cards that this craft could activate. A freighter card moves only itself (1B4)."""
        if self.flies_by:
            return (self.flies_by,) if self.flies_by in self.cards else ()
        as_freighter = self.craft != "rocket"
        return tuple(
            c for c in self.cards if c.triangle and (c.deck == "freighter") == as_freighter
        )

    def spend(self, steps: int) -> "Ship":
        """The ship after burning or jettisoning fuel."""
        if steps > self.fuel_steps:
            raise ValueError(f"{steps} steps wanted, {self.fuel_steps} aboard")
        return replace(self, wet=self.strip.burn(self.wet, steps)) if steps else self

    def with_tanks(self, tanks: int) -> "Ship":
        """The ship after loading tanks of the grade aboard (F3b)."""
        return replace(self, wet=self.strip.add_mass(self.wet, tanks))

    def carrying(self, cards: tuple[Card, ...], other_mass: int = 0) -> "Ship":
        """The ship with these cards instead. The wet chit follows the dry one (F2b)."""
        change = sum(card.mass for card in cards) - sum(card.mass for card in self.cards)
        mass = self.mass + change + other_mass
        wet = self.strip.add_mass(self.wet, max(mass, 1) - self.dry)
        return replace(self, cards=cards, mass=mass, wet=wet)

    def after_losing(self, lost: Collection[Card], lightened: Collection[Card] = ()) -> "Ship":
        """The ship without the lost cards, and with the lightened radiators turned light."""
        kept = [card for card in self.cards if card not in lost]
        return self.carrying(tuple(c.light if c.light and c in lightened else c for c in kept))
