"""Small changes that would let a ship land or lift off. Each is proved by a move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from hfplan.engine.move import Flight
from hfplan.engine.movement import all_activations
from hfplan.files.names import counted, listed
from hfplan.planning.landing.site_moves import SiteMoves
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.active_abilities import takes_push
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Factory
from hfplan.ship.strip import MAX_WET, show_mass

FixKind = Literal[
    "wait", "jettison", "load", "leave", "unload", "powersat", "claim", "factory", "water"
]


@dataclass(frozen=True, slots=True)
class Fix:
    kind: FixKind
    flight: Flight  # the move that it makes possible
    amount: int = 0  # tanks loaded or stored at the site, or mass unloaded
    cards: tuple[Card, ...] = ()  # left behind
    jettison: int = 0  # fuel steps
    year: int | None = None  # to wait for as well, at a site that is out of season

    def __str__(self) -> str:
        """What to do, such as "jettison 2 fuel steps, to wet mass 8"."""
        place = "in orbit" if self.flight.move.landing else "on the site"
        tanks = counted(self.amount, "tank")
        change = {
            "load": f"load {tanks} of fuel",
            "leave": f"leave {listed(map(str, self.cards))} {place}",
            "unload": f"unload {self.amount} mass of cargo",
            "powersat": f"get {self.flight.activation.edition.terms.push}",
            "claim": "claim the site first",
            "factory": "use a factory there" + (f", with {tanks} of water" if self.amount else ""),
            "water": f"store {counted(self.amount, 'more tank')} of water there",
        }.get(self.kind)
        wait = f"wait until year {self.year}" if self.year else None
        jettison = f"jettison {counted(self.jettison, 'fuel step')}" if self.jettison else None
        words = listed(filter(None, (wait, change, jettison)))
        if self.jettison or self.kind == "load":
            words += f", to wet mass {show_mass(self.flight.before.wet)}"
        return words


def fixes(moves: SiteMoves, ship: Ship) -> Iterator[Fix]:
    """The least fix of each kind for a ship that fails as it stands, the smallest kinds first."""
    by_fuel = _jettison(moves, ship, "jettison") or _load(moves, ship)
    # Once fuel alone will do, a larger fix is of interest only if it spares the jettison.
    may_jettison = by_fuel is None
    found = (
        by_fuel,
        _leave_cards(moves, ship, may_jettison) or _unload(moves, ship, may_jettison),
        _powersat(moves, ship, may_jettison),
        _claim(moves, ship) or _factory(moves, ship),
    )
    return (fix for fix in found if fix)


def _jettison(moves: SiteMoves, ship: Ship, kind: FixKind, allowed: bool = True) -> Fix | None:
    """The least jettison, perhaps none, with which this ship succeeds."""
    for lighter in moves.jettisons(ship) if allowed else (ship,):
        if flight := moves.best(lighter):
            return Fix(kind, flight, jettison=ship.fuel_steps - lighter.fuel_steps)
    return None


def _load(moves: SiteMoves, ship: Ship) -> Fix | None:
    if ship.craft != "rocket":
        return None
    for tanks in range(1, MAX_WET - ceil(ship.wet) + 2):
        fuller = ship.with_tanks(tanks)
        if fuller.wet <= MAX_WET and (flight := moves.best(fuller)):
            return Fix("load", flight, tanks)
    return None


def _leave_cards(moves: SiteMoves, ship: Ship, may_jettison: bool) -> Fix | None:
    """Leave behind the lightest card that will do, or else the heaviest few that are spare."""
    real = sorted((card for card in ship.cards if card.deck != "bare"), key=lambda c: c.mass)
    choices: list[tuple[Card, ...]] = [(card,) for card in real]
    for activation in all_activations(ship, moves.situation):
        spare = [card for card in reversed(real) if card not in activation.chain.cards]
        choices += [tuple(spare[:count]) for count in range(2, len(spare) + 1)]
    for left in sorted(dict.fromkeys(choices), key=len):
        if fix := _jettison(moves, ship.after_losing(left), "leave", may_jettison):
            return replace(fix, cards=left)
    return None


def _unload(moves: SiteMoves, ship: Ship, may_jettison: bool) -> Fix | None:
    """Unload cargo that is not a named card. A bare thruster keeps one unit of mass."""
    cargo = ship.mass - max(sum(card.mass for card in ship.cards), 1)
    for mass in range(1, cargo + 1):
        if fix := _jettison(moves, ship.carrying(ship.cards, -mass), "unload", may_jettison):
            return replace(fix, amount=mass)
    return None


def _powersat(moves: SiteMoves, ship: Ship, may_jettison: bool) -> Fix | None:
    pushable = any(takes_push(card, moves.situation.edition) for card in ship.thrusters)
    if not pushable or any(a.pushed or a.beamed for a in all_activations(ship, moves.situation)):
        return None
    abilities = (*moves.situation.abilities, Ability(Effect.POWERSAT))
    pushed = replace(moves, situation=replace(moves.situation, abilities=abilities))
    return _jettison(pushed, ship, "powersat", may_jettison)


def _claim(moves: SiteMoves, ship: Ship) -> Fix | None:
    """A mobile factory lands on a claim, and a promoted freighter assists itself there (1B6b)."""
    claimed = replace(moves.situation, claims=moves.situation.claims | {moves.site.id})
    flight = ship.craft != "rocket" and replace(moves, situation=claimed).best(ship)
    return Fix("claim", flight) if flight else None


def _factory(moves: SiteMoves, ship: Ship) -> Fix | None:
    """Try a factory on the site, with as much water as an acetylene liftoff could need."""
    present = moves.situation.factories.get(moves.site.id)
    stocked = replace(present or Factory(), water=2 * ceil(ship.wet))
    factories = {**moves.situation.factories, moves.site.id: stocked}
    flight = replace(moves, situation=replace(moves.situation, factories=factories)).best(ship)
    if flight is None:
        return None
    if present:
        return Fix("water", flight, flight.water_paid - present.water)
    return Fix("factory", flight, flight.water_paid)
