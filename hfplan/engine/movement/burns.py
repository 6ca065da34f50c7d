"""The burns of one move: which are bonus, which are paid, and what they cost (H5, H8b)."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from hfplan.board.model import Space
from hfplan.engine.movement.launch import usable_fuel, wrong_grade
from hfplan.engine.movement.path import label
from hfplan.files.names import counted
from hfplan.rulebook.violation import Violation
from hfplan.ship.ship import Ship
from hfplan.ship.strip import show_mass
from hfplan.ship.thrust import Activation, NetThrust

PIVOT_BURNS = 2  # H4c


class EntryCost(NamedTuple):
    """The price of entering one space."""

    bonus_pivot: bool = False
    paid: int = 0
    bonus: int = 0


class SavedBonuses(NamedTuple):
    """How many early chances to use a bonus are passed up, to have it when coasting (H2b)."""

    burns: int = 0
    pivots: int = 0


class Burns:
    def __init__(
        self,
        activation: Activation,
        net_thrust: NetThrust,
        kept: SavedBonuses,
        bonus: int,
        extra: int,
    ) -> None:
        """`bonus` burns are in hand from the start, and `extra` ones raise the limit."""
        self._burns_to_keep, self._pivots_to_keep = kept
        self._activation = activation
        self._net_thrust = net_thrust
        self.limit = max(net_thrust.total, 0) + extra  # H5c
        self.bonus_pivots = activation.bonus_pivots
        self.bonus = bonus
        self.paid = 0
        self.lander_fuel = 0
        self._halves = 0  # the half lander burns among those paid
        self._landers = 0
        self._halt: Space | None = None  # the last place to stop within the limit

    def charge(self, here: Space, there: Space, pivot: bool) -> EntryCost:
        """Pay for entering a space, with bonus pivots first and then bonus burns."""
        if self.paid <= self.limit and not here.lander:
            self._halt = here
        bonus_pivot = pivot and self.bonus_pivots > 0 and self._pivots_to_keep <= 0
        self._pivots_to_keep -= pivot
        self.bonus_pivots -= bonus_pivot
        plain = PIVOT_BURNS * (pivot and not bonus_pivot)
        plain += there.kind == "burn" and not there.lander
        usable = min(plain, self.bonus)
        bonus = max(usable - self._burns_to_keep, 0)
        self._burns_to_keep -= usable - bonus
        paid = plain - bonus + bool(there.lander)  # never a bonus burn (H5e)
        self.bonus -= bonus
        self.paid += paid
        self._landers += bool(there.lander)
        self._halves += there.lander == "half"
        return EntryCost(bonus_pivot, paid, bonus)

    @property
    def fuel_steps(self) -> int:
        """The fuel steps so far. Fractions add up through the move, and round up once (H5b)."""
        whole_burns = Fraction(2 * self.paid - self._halves, 2)
        burnt = ceil(self._activation.chain.consumption * whole_burns) if self.paid else 0
        return self._activation.afterburn_steps + burnt + self.lander_fuel

    def over_limit(self, start: Space) -> Iterator[Violation]:
        if self.paid <= self.limit:
            return
        net_thrust = self._activation.edition.terms.net_thrust
        message = f"The move takes {counted(self.paid, 'paid burn')}, and {net_thrust}"
        message += f" ({self._net_thrust}) allows {self.limit}"
        if self.bonus and self._landers:
            message += "; bonus burns cannot pay for a lander burn"
        freighter = self._activation.thruster.deck == "freighter"
        mend = "Make fewer burns" if freighter else f"Raise {net_thrust} to {self.paid}"
        if self._halt and self._halt != start:
            mend += f", or stop at {label(self._halt)} and go on next turn"
        yield Violation("1B4" if freighter else "H5c", message, f"{mend}.")

    def short_of_fuel(self, ship: Ship, needed: int) -> Iterator[Violation]:
        thruster = self._activation.thruster
        if self.paid and ship.fuel_steps < self._activation.fuel_to_burn:
            message = f"With no fuel aboard only a sail enters burns, and {thruster} is none"
            yield Violation("F4c", message, "Load fuel; one step is enough.")
        if not needed or needed <= (aboard := usable_fuel(ship, thruster)):
            return
        if aboard < ship.fuel_steps:
            yield wrong_grade(ship, thruster)
            return
        price = f"{counted(self.paid, 'burn')} at {show_mass(self._activation.chain.consumption)}"
        if self._halves:
            price += f", {self._halves} at half price"
        if self._activation.afterburn:
            price += f", and {self._activation.afterburn_steps} for the afterburn"
        if self.lander_fuel:
            price += f", and {self.lander_fuel} of lander fuel"
        message = f"The move takes {counted(needed, 'fuel step')} ({price}), with {aboard} aboard"
        if self.bonus and self._landers:
            message += "; bonus burns cannot pay for a lander burn"
        yield Violation("H5d", message, f"Load {counted(needed - aboard, 'more step')} of fuel.")
