"""What a stack adds up to at one place: each thruster's ways to fly, and what does not work."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf
from operator import ge

from hfplan.board.model import Space
from hfplan.rulebook.editions import HF4, Edition
from hfplan.rulebook.zones import DARK_ZONE, ZONES
from hfplan.ship.card import Card
from hfplan.ship.lacks import lacks
from hfplan.ship.powers import Powers, powers, push_gives_power
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.thrust import Activation, NetThrust, activations


@dataclass(frozen=True)
class Setting:
    """A thruster on one chain."""

    activation: Activation  # afterburning only if the chain needs that cooling
    plain: NetThrust | None  # None if only an afterburn cools the chain
    boosted: NetThrust | None  # None if it cannot afterburn on the fuel aboard
    burns: int | None  # that the fuel pays for without an afterburn; None if they are free


@dataclass(frozen=True)
class Thruster:
    card: Card
    settings: tuple[Setting, ...]  # those that no other beats, the best first

    @property
    def net_thrust(self) -> NetThrust | None:
        return self.settings[0].plain if self.settings else None


@dataclass(frozen=True)
class Summary:
    ship: Ship
    place: Space
    powers: Powers
    thrusters: tuple[Thruster, ...]
    faults: dict[Card, str]  # what each card that is not operational lacks
    edition: Edition = HF4


def summarize(ship: Ship, situation: Situation, place: Space) -> Summary:
    far_out = place.zone == DARK_ZONE and situation.edition.dark_zone
    lit = powers(ship.cards, situation)
    dark = far_out and not push_gives_power(ship.thrusters, lit, situation.edition)
    in_force = powers(ship.cards, situation, dark=dark)
    faults = {c: why for c in in_force.cards if (why := lacks(c, in_force.cards, dark))}
    usable = [each for each in activations(ship, situation) if each.works_at(place)]
    thrusters = []
    for card in ship.thrusters:
        own = _unbeaten([each for each in usable if each.thruster == card], ship, situation, place)
        settings = sorted((_setting(each, ship, situation, place) for each in own), key=_worth)
        thruster = Thruster(card, tuple(settings))
        if thruster.net_thrust is None:
            faults[card] = _grounded(card, in_force, far_out, situation.edition)
        thrusters.append(thruster)
    return Summary(ship, place, in_force, tuple(thrusters), faults, situation.edition)


def _grounded(card: Card, in_force: Powers, far_out: bool, edition: Edition) -> str:
    """Why a thruster has no chain that works here without an afterburn."""
    why = lacks(card, in_force.cards, far_out and not push_gives_power([card], in_force, edition))
    return why or "has no chain that survives its own reactor's radiation (J1c)"


def _unbeaten(
    found: list[Activation], ship: Ship, situation: Situation, place: Space
) -> Iterator[Activation]:
    """Chains are compared in every zone, so that a solar one stays if it is better somewhere."""
    places = [replace(place, zone=zone) for zone in ZONES]
    distinct: dict[object, Activation] = {}
    for each in sorted(found, key=lambda each: len(each.chain.cards)):
        if each.afterburn == each.chain.therms_short:
            distinct.setdefault(_figures(each), each)
    spendable = {card for each in distinct.values() for card in _losses(each)}

    def merits(each: Activation) -> tuple[float | Fraction, ...]:
        thrusts = (
            each.net_thrust(ship.wet, space, situation).total - each.afterburn_gain
            if each.works_at(space)
            else -inf
            for space in places
        )
        spared = (card not in _losses(each) for card in spendable)
        return (*thrusts, -each.chain.consumption, not each.afterburn, *spared)

    rated = {merits(each): each for each in reversed(distinct.values())}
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


def _setting(activation: Activation, ship: Ship, situation: Situation, place: Space) -> Setting:
    triangle, consumption = activation.triangle, activation.chain.consumption
    fuel = ship.fuel_steps if triangle.burns(ship.grade) else 0  # F4c
    plain = None if activation.afterburn else activation.net_thrust(ship.wet, place, situation)
    boosted = None
    if triangle.afterburn is not None and triangle.afterburn <= fuel:
        wet = ship.strip.burn(ship.wet, triangle.afterburn)  # H3b
        boosted = replace(activation, afterburn=True).net_thrust(wet, place, situation)
    return Setting(activation, plain, boosted, fuel // consumption if consumption else None)


def _worth(setting: Setting) -> tuple[object, ...]:
    """Least for the best: the most thrust with no afterburn, then the least fuel."""
    thrust, chain = setting.plain or setting.boosted, setting.activation.chain
    total = thrust.total if thrust else 0
    losses = len(_losses(setting.activation))
    return setting.plain is None, -total, chain.consumption, losses, len(chain.cards)
