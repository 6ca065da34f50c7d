"""What a stack adds up to at one place: each thruster's ways to fly, and what does not work."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf
from operator import ge

from hfplan.board.model import Space
from hfplan.rulebook.editions import HF4, Edition
from hfplan.rulebook.zones import DARK_ZONE, ZONES
from hfplan.ship.active_abilities import ActiveAbilities, active_abilities, push_gives_power
from hfplan.ship.card import Card
from hfplan.ship.operational import why_not_operational
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.thrust import Activation, NetThrust, activations


@dataclass(frozen=True)
class ChainOption:
    """A thruster's figures with one choice of supports."""

    activation: Activation  # afterburning only if the chain needs that cooling
    plain: NetThrust | None  # None if only an afterburn cools the chain
    boosted: NetThrust | None  # None if it cannot afterburn on the fuel aboard
    burns: int | None  # that the fuel pays for without an afterburn; None if they are free


@dataclass(frozen=True)
class Thruster:
    card: Card
    options: tuple[ChainOption, ...]  # those that no other beats, the best first

    @property
    def net_thrust(self) -> NetThrust | None:
        return self.options[0].plain if self.options else None


@dataclass(frozen=True)
class Summary:
    ship: Ship
    place: Space
    in_force: ActiveAbilities
    thrusters: tuple[Thruster, ...]
    faults: dict[Card, str]  # what each card that is not operational lacks
    edition: Edition = HF4


def summarize(ship: Ship, situation: Situation, place: Space) -> Summary:
    dark_zone = place.zone == DARK_ZONE and situation.edition.dark_zone
    lit = active_abilities(ship.cards, situation)
    dark = dark_zone and not push_gives_power(ship.thrusters, lit, situation.edition)
    in_force = active_abilities(ship.cards, situation, dark=dark)
    faults = {
        c: why
        for c in in_force.cards
        if (why := why_not_operational(c, in_force.cards, dark, situation.edition))
    }
    usable = [each for each in activations(ship, situation) if each.works_at(place)]
    thrusters = []
    for card in ship.thrusters:
        own = _undominated(
            [each for each in usable if each.thruster == card], ship, situation, place
        )
        options = sorted((_option(each, ship, situation, place) for each in own), key=_sort_key)
        thruster = Thruster(card, tuple(options))
        if thruster.net_thrust is None:
            faults[card] = _why_unusable(card, in_force, dark_zone, situation.edition)
        thrusters.append(thruster)
    return Summary(ship, place, in_force, tuple(thrusters), faults, situation.edition)


def _why_unusable(card: Card, in_force: ActiveAbilities, dark_zone: bool, edition: Edition) -> str:
    """Why a thruster has no chain that works here without an afterburn."""
    dark = dark_zone and not push_gives_power([card], in_force, edition)
    why = why_not_operational(card, in_force.cards, dark, edition)
    return why or f"has no chain that survives its own reactor's radiation ({edition.cite('J1c')})"


def _undominated(
    found: list[Activation], ship: Ship, situation: Situation, place: Space
) -> Iterator[Activation]:
    """The chains that no other dominates in every zone: a solar one may be better elsewhere."""
    places = [replace(place, zone=zone) for zone in ZONES]
    distinct: dict[object, Activation] = {}
    for each in sorted(found, key=lambda each: len(each.chain.cards)):
        if each.afterburn == each.chain.therms_short:
            distinct.setdefault(_figures(each), each)
    spendable = {card for each in distinct.values() for card in _losses(each)}

    def criteria(each: Activation) -> tuple[float | Fraction, ...]:
        thrusts = (
            each.net_thrust(ship.wet, space, situation).total - each.afterburn_gain
            if each.works_at(space)
            else -inf
            for space in places
        )
        spared = (card not in _losses(each) for card in spendable)
        return (*thrusts, -each.chain.consumption, not each.afterburn, *spared)

    rated = {criteria(each): each for each in reversed(distinct.values())}
    for mine, each in rated.items():
        if not any(theirs != mine and all(map(ge, theirs, mine)) for theirs in rated):
            yield each


def _figures(activation: Activation) -> object:
    chain = activation.chain
    thrust = sum(card.thrust_modifier for card in chain.modifiers)
    solar = (chain.solar_thrust, chain.needs_sunlight)
    return thrust, chain.consumption, solar, activation.afterburn, _losses(activation)


def _losses(activation: Activation) -> tuple[Card, ...]:
    return (*activation.irradiated, *activation.chain.heatsinks)


def _option(activation: Activation, ship: Ship, situation: Situation, place: Space) -> ChainOption:
    triangle, consumption = activation.triangle, activation.chain.consumption
    fuel = ship.fuel_steps if triangle.burns(ship.grade) else 0  # F4c
    plain = None if activation.afterburn else activation.net_thrust(ship.wet, place, situation)
    boosted = None
    if triangle.afterburn is not None and triangle.afterburn <= fuel:
        wet = ship.strip.burn(ship.wet, triangle.afterburn)  # H3b
        boosted = replace(activation, afterburn=True).net_thrust(wet, place, situation)
    return ChainOption(activation, plain, boosted, fuel // consumption if consumption else None)


def _sort_key(option: ChainOption) -> tuple[object, ...]:
    """Sort the most thrust without an afterburn first, then the least fuel."""
    thrust, chain = option.plain or option.boosted, option.activation.chain
    total = thrust.total if thrust else 0
    losses = len(_losses(option.activation))
    return option.plain is None, -total, chain.consumption, losses, len(chain.cards)
