"""Activating a thruster (H2), and the sum that gives its net thrust (H3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from hfplan.board.model import Space
from hfplan.rulebook.editions import HF4, Edition
from hfplan.rulebook.zones import DARK_ZONE, ZONE_MODIFIER
from hfplan.ship.abilities import Effect, amount
from hfplan.ship.active_abilities import ActiveAbilities, active_abilities, takes_push
from hfplan.ship.card import Card, Triangle
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import HF4_STRIP, Mass, Strip
from hfplan.ship.supports import Chain, chains

# What a move names as its thruster when it follows an aerobrake path without one (H6b).
NO_THRUSTER = Card("no-thruster", "no thruster", "bare", triangle=Triangle(0, Fraction(0), "dirt"))


class Term(NamedTuple):
    value: int
    label: str
    rule: str


@dataclass(frozen=True, slots=True)
class NetThrust:
    terms: tuple[Term, ...]

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    def __str__(self) -> str:
        """The sum written out, such as `3 base - 1 transport = 2`."""
        base, *rest = self.terms
        others = [f"{'-' if t.value < 0 else '+'} {abs(t.value)} {t.label}" for t in rest]
        return " ".join([f"{base.value} {base.label}", *others, f"= {self.total}"])


@dataclass(frozen=True, slots=True)
class Activation:
    """A thruster and its chain, as chosen for one move."""

    chain: Chain
    afterburn: bool
    pushed: bool
    in_force: ActiveAbilities  # in sunlight
    edition: Edition = HF4
    strip: Strip = HF4_STRIP
    beamed: bool = False  # by an older game's ESA: a push's thrust, but none of its power (J3a)

    @property
    def thruster(self) -> Card:
        return self.chain.card

    @property
    def triangle(self) -> Triangle:
        assert self.thruster.triangle
        return self.thruster.triangle

    @property
    def is_unpowered(self) -> bool:
        return self.thruster is NO_THRUSTER

    @property
    def fuel_to_activate(self) -> int:
        """The steps of its own grade that must be aboard, even if it spends none (H2a)."""
        return int(self.edition.frugal_thrusters_need_fuel and self.triangle.grade == "isotope")

    @property
    def fuel_to_burn(self) -> int:
        """The steps that must be aboard at the start, if it is to pay for burns with none (F4c)."""
        thruster = self.thruster
        exempt = thruster.has(Effect.SAIL) or thruster.solar or thruster.deck == "freighter"
        free = not (self.chain.consumption or exempt or self.is_unpowered)
        return int(self.edition.frugal_thrusters_need_fuel and free)

    @property
    def afterburn_steps(self) -> int:
        return (self.triangle.afterburn or 0) if self.afterburn else 0

    @property
    def afterburn_gain(self) -> int:
        return self.triangle.afterburn_gain if self.afterburn else 0

    @property
    def bonus_pivots(self) -> int:
        return self.triangle.pivots + (self.pushed and self.in_force.has(Effect.PUSH_PIVOT))

    @property
    def irradiated(self) -> tuple[Card, ...]:
        """The cards that activating this chain destroys (J1c)."""
        if not (level := self.chain.radiation):
            return ()
        return tuple(
            c for c in self.in_force.cards if c.rad_hard is not None and c.rad_hard < level
        )

    @property
    def weighed(self) -> bool:
        """Whether the weight class counts (1B4c, iE2)."""
        if self.is_unpowered or self.thruster.deck == "freighter":
            return False
        return self.edition.weighs_sails or bool(self.triangle.consumption)

    @property
    def meets_darkness(self) -> bool:
        return self.edition.dark_zone and not self.pushed

    def is_dark(self, space: Space) -> bool:
        """Whether the stack's solar cards fail at this space (J3a)."""
        return space.zone == DARK_ZONE and self.meets_darkness

    def works_at(self, space: Space) -> bool:
        return not (self.chain.needs_sunlight and self.is_dark(space))

    def net_thrust(self, wet: Mass, start: Space, situation: Situation) -> NetThrust:
        """The net thrust of a move from `start`. `wet` is read once the afterburn is paid (H3b)."""
        thruster = self.thruster
        terms = [Term(self.triangle.thrust, "base", "B2d")]
        if self.afterburn:
            terms.append(Term(self.afterburn_gain, "afterburn", "H3a"))
        if self.weighed:
            weight = self.strip.weight_class(wet)
            terms.append(Term(weight.modifier, weight.name, "H3b"))
        if self.chain.solar_thrust:
            terms.append(Term(ZONE_MODIFIER[start.zone], f"{start.zone.title()} zone", "H3c"))
        if self.pushed or self.beamed:
            strong = amount(thruster.abilities, Effect.STRONG_PUSH)
            terms.append(
                Term(max(1, strong, self.in_force.amount(Effect.MASS_BEAM)), "push", "H3d")
            )
        extras = [Term(card.thrust_modifier, card.name, "H3e") for card in self.chain.modifiers]
        if self.chain.solar_thrust:
            # Both sides of a Home Bernal may give this, and then they add (2B3i).
            cells = {a.amount for a in self.in_force.abilities if a.effect is Effect.SOLAR_THRUST}
            extras.append(Term(sum(cells), "solar cells", "J2e"))
        extras += self._start_bonuses(start, situation)
        return NetThrust((*terms, *(term for term in extras if term.value)))

    def net_thrusts(self, starts: Sequence[Space], situation: Situation) -> list[int]:
        """The net thrust from each of these spaces, before the weight class modifier."""
        solar = self.chain.solar_thrust
        local = [
            solar * ZONE_MODIFIER[start.zone]
            + sum(term.value for term in self._start_bonuses(start, situation))
            for start in starts
        ]
        rest = self.net_thrust(self.strip.scout, starts[0], situation).total - local[0]
        return [rest + each for each in local]

    def _start_bonuses(self, start: Space, situation: Situation) -> Iterator[Term]:
        abilities = self.thruster.abilities
        if start.kind == "belt":
            yield Term(amount(abilities, Effect.BELT_START_THRUST), "from a belt", "J2e")
        if start.id in situation.factories:
            yield Term(amount(abilities, Effect.FACTORY_START_THRUST), "from a factory", "J2e")


def activations(ship: Ship, situation: Situation) -> Iterator[Activation]:
    """Every way to activate a thruster in sunlight, fuel allowing. A push is always taken."""
    in_force, edition = active_abilities(ship.cards, situation), situation.edition
    for thruster in (card for card in in_force.cards if card in ship.thrusters):
        triangle = thruster.triangle
        assert triangle
        if situation.dirt_thrusters_only and triangle.grade != "dirt":
            continue
        helped = takes_push(thruster, edition) and in_force.has(Effect.POWERSAT)
        pushed, beamed = helped and not edition.beams_rockets, helped and edition.beams_rockets
        may_afterburn = triangle.afterburn is not None and triangle.burns(ship.grade)  # H5f
        for chain in _surviving_chains(thruster, in_force.cards, may_afterburn):
            for afterburn in (False, True)[chain.therms_short : 1 + may_afterburn]:
                yield Activation(chain, afterburn, pushed, in_force, edition, ship.strip, beamed)


def unpowered(ship: Ship, situation: Situation) -> Activation | None:
    """What stands for an activation in a move that makes none, where the edition has such moves.

    Its net thrust is 0. It only follows an aerobrake path, and gains no bonus (H6b).
    """
    if situation.edition.unpowered_aerobrakes == "none" or ship.craft != "rocket":
        return None
    in_force = active_abilities(ship.cards, situation)
    return Activation(Chain(NO_THRUSTER), False, False, in_force, situation.edition, ship.strip)


def _surviving_chains(thruster: Card, stack: Sequence[Card], spare_therms: int) -> Iterator[Chain]:
    """The chains whose cards all withstand the chain's own radiation (J1c)."""
    for level in sorted({0, *(amount(card.abilities, Effect.IRRADIATES) for card in stack)}):
        hard = [card for card in stack if card.rad_hard is None or card.rad_hard >= level]
        if thruster in hard:
            found = chains(thruster, hard, spare_therms=spare_therms)
            yield from (chain for chain in found if chain.radiation == level)
