"""The start of a move: is the stack light enough, and which thrusters could it activate (H2)?"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from hfplan.board.model import Space
from hfplan.engine.cards import is_switched_off, why_not_operational
from hfplan.engine.move import Move
from hfplan.engine.movement.path import label
from hfplan.engine.movement.stack import CardsKey
from hfplan.files.names import counted, listed
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.card import Card, Grade
from hfplan.ship.ship import Craft, Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import MAX_DRY, MAX_WET, Mass, Strip, show_mass
from hfplan.ship.supports import chains
from hfplan.ship.thrust import Activation, NetThrust, activations


def overweight(ship: Ship, thruster: Card | None) -> Iterator[Violation]:
    if ship.craft == "rocket":
        if ship.dry > MAX_DRY:
            message = f"Dry mass {ship.dry} is over the limit of {MAX_DRY}"
            yield Violation("F2a", message, f"Unload {ship.dry - MAX_DRY} mass.")
        if ship.wet > MAX_WET:
            message = f"Wet mass {show_mass(ship.wet)} is over the limit of {MAX_WET}"
            yield Violation("F3a", message, "Unload cargo or fuel.")
    elif thruster:
        load, limit = ship.mass - thruster.mass, thruster.load_limit
        if ship.craft == "mobile-factory" and (load > 0 or len(ship.cards) > 1):
            yield Violation("1B6a", "A mobile factory carries no cargo", "Leave the cargo behind.")
        elif limit is not None and load > limit:
            message = f"A load of {load} is over the limit of {limit} for {thruster}"
            yield Violation("1B3a", message, f"Unload {load - limit} mass.")


def out_of_fuel(ship: Ship, activation: Activation) -> bool:
    """Whether a ship has too little fuel for one burn (iE6e)."""
    return ship.fuel_steps < activation.chain.consumption


def immobile(
    ship: Ship, move: Move, activation: Activation, net_thrust: NetThrust
) -> Iterator[Violation]:
    """Violations of an edition's limits on moving with no thrust or no fuel."""
    edition = activation.edition
    if max(net_thrust.total, 0) < edition.least_thrust:
        name = capitalized(edition.terms.net_thrust)
        message = f"{name} ({net_thrust}) must be at least {edition.least_thrust} to move"
        yield Violation("H3", message, "Afterburn, carry less, or use another thruster.")
    if edition.emergency_sail and out_of_fuel(ship, activation) and len(move.path) > 2:
        message = "A rocket that starts its turn out of fuel has only the emergency sail"
        yield Violation("iE5", message, "Move one space.")


def usable_fuel(ship: Ship, thruster: Card) -> int:
    """The fuel steps that this thruster can burn: none if the grade is too low (F4c)."""
    assert thruster.triangle
    burns = ship.craft == "rocket" and thruster.triangle.burns(ship.grade)
    return ship.fuel_steps if burns else 0


def wrong_grade(ship: Ship, thruster: Card) -> Violation:
    assert thruster.triangle
    grade = thruster.triangle.grade
    message = f"{thruster} burns {grade}, and the fuel aboard is {ship.grade}"
    return Violation("F4c", message, f"Empty the strip and load {grade}, or change thruster.")


def all_activations(ship: Ship, situation: Situation) -> tuple[Activation, ...]:
    return _activations(CardsKey.of(ship.cards, situation), ship.craft, ship.grade, ship.strip)


@lru_cache(maxsize=256)
def _activations(
    holding: CardsKey, craft: Craft, grade: Grade, strip: Strip
) -> tuple[Activation, ...]:
    ship = Ship(holding.cards, 1, Mass(1), grade, craft, strip=strip)
    return tuple(activations(ship, holding.situation))


def activate(
    ship: Ship, move: Move, start: Space, situation: Situation
) -> list[Activation] | Violation:
    """The activations that fit what the player declared, or why there is none."""
    thrusters = [card for card in ship.thrusters if move.thruster in (None, card.id)]
    if not thrusters:
        return _no_thruster(ship, move)
    if situation.dirt_thrusters_only:
        named = thrusters[0]
        if not (thrusters := [c for c in thrusters if c.triangle and c.triangle.grade == "dirt"]):
            message = f"A Bernal's stack flies on a dirt thruster, and {named} is none"
            return Violation("2B2c", message, "Carry the Bernal in the rocket instead.")
    found = [each for each in all_activations(ship, situation) if each.thruster in thrusters]
    if not found:
        return _not_operational(thrusters[0], ship, situation)
    if move.supports is not None:
        fitting = [chosen for each in found if (chosen := _with_supports(each, move.supports))]
        if not fitting:
            return _wrong_supports(found, move.supports)
        # The same cards can be wired in several ways. Named in a chain's own order, they mean it.
        found = [
            e for e in fitting if tuple(c.id for c in e.chain.cards[1:]) == move.supports
        ] or fitting
    thruster = found[0].thruster
    if not (found := [each for each in found if each.works_at(start)]):
        message = f"{thruster} has no solar power at {label(start)}, in the Neptune zone"
        return Violation("J3a", message, "It needs a push, or a chain with no solar card.")
    thruster = found[0].thruster
    if not (found := [e for e in found if e.fuel_to_activate <= usable_fuel(ship, e.thruster)]):
        message = f"{thruster} is activated only with isotope on the fuel strip"
        return Violation("H2a", message, "Load isotope; one step is enough.")
    thruster = found[0].thruster
    if not (found := [each for each in found if each.afterburn == move.afterburn]):
        return _cannot_afterburn(thruster, ship) if move.afterburn else _needs_afterburn(thruster)
    if not move.afterburn:
        return found
    paid = [each for each in found if each.afterburn_steps <= ship.fuel_steps]
    return paid or _afterburn_unpaid(min(each.afterburn_steps for each in found), ship)


def _with_supports(activation: Activation, ids: Collection[str]) -> Activation | None:
    """This activation, if the ids name its supports and enough of its radiators."""
    chain = activation.chain
    radiators = tuple(card for card in chain.radiators if card.id in ids)
    if {card.id for card in (chain.card, *chain.supports, *radiators)} != {chain.card.id, *ids}:
        return None
    if radiators == chain.radiators:
        return activation
    if any(card.needs for card in chain.radiators if card not in radiators):
        return None  # its supports would be left with nothing to support (J1c)
    chain = replace(chain, radiators=radiators)
    return replace(activation, chain=chain) if chain.therms_short <= activation.afterburn else None


def _no_thruster(ship: Ship, move: Move) -> Violation:
    mend = f"Activate {listed(map(str, ship.thrusters), 'or')}." if ship.thrusters else None
    named = next((card for card in ship.cards if card.id == move.thruster), None)
    if named and named.triangle:
        message = "A freighter stack is moved by its freighter card, and that card moves no other"
        return Violation("1B4", message, mend)
    if move.thruster is None:
        return Violation("H2", "The stack has no thrust triangle to activate", "Add a thruster.")
    message = f"{named} has no thrust triangle" if named else f'"{move.thruster}" is not aboard'
    return Violation("H2", message, mend)


def _not_operational(thruster: Card, ship: Ship, situation: Situation) -> Violation:
    cards = active_abilities(ship.cards, situation).cards
    if lack := why_not_operational(thruster, cards, edition=situation.edition):
        supported = any(chains(thruster, cards, spare_therms=None))
        rule, mend = ("J4a", "Add a radiator.") if supported else ("J3", "Add that support.")
        if any(map(is_switched_off, cards)):
            mend = 'Take out "disable", or add what is missing.'
        return Violation(rule, f"{thruster} is not operational, as it {lack}", mend)
    message = f"Activating {thruster} would irradiate a card of its own support chain"
    return Violation("J1c", message, "Use other supports.")


def _wrong_supports(found: list[Activation], ids: Collection[str]) -> Violation:
    chain = min(
        (each.chain for each in found),
        key=lambda chain: (-sum(card.id in ids for card in chain.cards), len(chain.cards)),
    )
    given = f"by {listed(ids)}" if ids else "without supports"
    legal = listed(card.id for card in chain.cards[1:]) or "no supports"
    message = f"{chain.card} is not made operational {given}, with one card for each need"
    return Violation("J1b", message, f"Use {legal}.")


def _cannot_afterburn(thruster: Card, ship: Ship) -> Violation:
    assert thruster.triangle
    if thruster.triangle.afterburn is None:
        return Violation("H3a", f"{thruster} has no afterburn", "Move without one.")
    return wrong_grade(ship, thruster)


def _needs_afterburn(thruster: Card) -> Violation:
    message = f"The chain of {thruster} is 1 therm short of cooling"
    return Violation("J4d", message, "Afterburn, which supplies 1 therm, or add a radiator.")


def _afterburn_unpaid(price: int, ship: Ship) -> Violation:
    message = f"The afterburn costs {counted(price, 'fuel step')}, with {ship.fuel_steps} aboard"
    return Violation("H3a", message, "Load more fuel, or move without it.")
