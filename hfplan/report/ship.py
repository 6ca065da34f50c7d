"""A stack's mass, fuel strip, thrust and faults."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from hfplan.files.names import counted, listed
from hfplan.report.card import card_data
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.rulebook.editions import Edition
from hfplan.ship.card import Card
from hfplan.ship.craft import is_weightless
from hfplan.ship.ship import Ship
from hfplan.ship.strip import Mass, Strip, show_mass
from hfplan.ship.summary import ChainOption, Summary, Thruster

_CLASS_GAP = 2
_NUMBERED = (*range(1, 11), 13, 16, 20, 23, 26, 29, 32)


def ship_lines(summary: Summary, notes: Iterable[str] = ()) -> Iterator[Line]:
    cite = summary.edition.cite
    ship, weightless = summary.ship, is_weightless(summary.ship, summary.edition)
    yield Line("A sail, with no mass or fuel." if weightless else _headline(ship), style="bold")
    if ship.craft == "rocket" and not weightless:
        yield Line()
        yield from (Line(lead=row) for row in strip_rows(ship))
    if ship.has_real_cards:
        yield Line()
        yield from _card_lines(summary)
    where = summary.place.name or summary.place.id
    for thruster in summary.thrusters:
        yield Line()
        yield from _thruster_lines(thruster, summary, where)
    if not summary.thrusters:
        text = f"No card aboard can move this stack ({cite('H2')})."
        if summary.edition.unpowered_aerobrakes != "none":
            text += " It can still parachute down an aerobrake path (H6b)."
        yield from (Line(), Line(text))
    idle = {card: why for card, why in summary.faults.items() if card not in ship.thrusters}
    if idle:
        yield from (Line(), Line(f"Not operational ({cite('J3')})", style="bold"))
        yield from (Line(f"{card} {why}.", lead="  - ") for card, why in idle.items())
    if said := note_lines(notes):
        yield from (Line(), *said)


def _headline(ship: Ship) -> str:
    if ship.craft == "rocket":
        fuel = f"{counted(ship.fuel_steps, 'step')} of {ship.grade}" if ship.fuel_steps else "empty"
        weight = ship.strip.weight_class(ship.wet)
        text = f"Dry mass {ship.dry}, wet mass {show_mass(ship.wet)} ({weight.name}): {fuel}"
    elif ship.craft == "freighter":
        card = ship.thrusters[0]
        load = ship.mass - card.mass
        over = " (too much to move, 1B3a)" if load > (card.load_limit or 0) else ""
        limit = "" if card.load_limit is None else f" out of {card.load_limit}{over}"
        text = f"Freighter with a load of {load}{limit}"
    else:
        text = "Mobile factory"
    return f"{ship.name + '. ' if ship.name else ''}{text}{'; glitched' if ship.glitched else ''}."


def strip_rows(ship: Ship) -> list[str]:
    """The fuel strip, a mark to a position: `|` at whole masses, and `#` where there is fuel."""
    marks = (
        (mass, "#" if ship.dry < mass <= ship.wet else "|" if mass.denominator == 1 else ".")
        for mass in ship.strip.positions
    )
    classes = (
        (each.lightest, f"{each.name} {each.modifier:+}".replace("+0", "0"))
        for each in ship.strip.classes
    )
    column = _columns(ship.strip)
    row = partial(_row, column)
    dry, wet = (Mass(ship.dry), f"^ dry {ship.dry}"), (ship.wet, f"^ wet {show_mass(ship.wet)}")
    if ship.wet == ship.dry:
        chits = [row([(ship.wet, f"^ dry, wet {ship.dry}")])]
    elif column[dry[0]] + len(dry[1]) < column[ship.wet]:
        chits = [row([dry, wet])]
    else:
        chits = [row([(dry[0], "^"), wet]), row([(dry[0], f"dry {ship.dry}")])]
    return [row(classes), row(_numbers(column)), row(marks), *chits]


def _columns(strip: Strip) -> dict[Mass, int]:
    return {
        mass: 2 + place + _CLASS_GAP * strip.classes.index(strip.weight_class(mass))
        for place, mass in enumerate(strip.positions)
    }


def _numbers(column: dict[Mass, int]) -> Iterator[tuple[Mass, str]]:
    """The labels of the masses that have room under the strip."""
    free = 0
    for mass in map(Mass, _NUMBERED):
        if column[mass] >= free:
            yield mass, str(mass)
            free = column[mass] + len(str(mass)) + 1


def _row(column: dict[Mass, int], labels: Iterable[tuple[Mass, str]]) -> str:
    """The weight classes' names, each pushed along if its own column has no room."""
    row = ""
    for mass, text in labels:
        row = (row + (" " if text[0].isalpha() else "")).ljust(column[mass]) + text
    return row


def _card_lines(summary: Summary) -> Iterator[Line]:
    cards = [card for card in summary.in_force.cards if card.deck != "bare"]

    def lead(mass: object, rad_hard: object) -> str:
        hardness = f"{'' if rad_hard is None else rad_hard:>8}  " if summary.edition.belts else ""
        return f"  {mass:>4}  {hardness}"

    yield Line(lead=lead("Mass", "Rad-hard") + "Card", style="bold")
    for card in cards:
        yield Line(f"{card}, {card.deck}", lead=lead(card.mass, card.rad_hard))
    if other := summary.ship.mass - sum(card.mass for card in cards):
        yield Line("other mass", lead=lead(other, None))


def _thruster_lines(thruster: Thruster, summary: Summary, where: str) -> Iterator[Line]:
    card, thrust = thruster.card, thruster.net_thrust
    title = card.name if card.deck == "bare" else f"{card.name} ({card.triangle})"
    name = summary.edition.terms.net_thrust
    verdict = f"{name} {thrust.total} at {where}" if thrust else "not operational"
    yield Line(f"{title}: {verdict}", style="bold")
    if not thrust:
        yield Line(f"It {summary.faults[card]}.", lead="  ")
    for place, option in enumerate(thruster.options):
        if place:
            yield Line("Or, on another chain:", lead="  ", style="dim")
        for label, text in _setting_rows(option, summary.ship):
            yield Line(text, lead=f"  {label:11}")


def _setting_rows(option: ChainOption, ship: Ship) -> Iterator[tuple[str, str]]:
    activation = option.activation
    chain, price = activation.chain, activation.triangle.afterburn
    if option.plain:
        coasts = f", so {_becalmed(activation.edition)}" if option.plain.total < 1 else ""
        yield "Thrust", f"{option.plain}{coasts}"
    if supports := chain.cards[1:]:
        cooled = "" if option.plain else ", with an afterburn for the last therm"
        yield "Chain", listed(map(str, supports)) + cooled
    if ship.craft == "rocket":
        yield "Fuel", _fuel_use(option)
    if activation.fuel_to_activate and not (ship.fuel_steps and ship.grade == "isotope"):
        yield "Needs", "a step of isotope aboard before it can be activated (H2a)"
    elif activation.fuel_to_burn > ship.fuel_steps:
        yield "Needs", "a step of fuel aboard before it can enter a burn (F4c)"
    if option.boosted:
        yield "Afterburn", f"for {counted(price, 'step')}: {option.boosted}"
    elif price is not None:
        yield "Afterburn", f"needs {counted(price, 'step')} of {activation.triangle.grade}"
    if activation.bonus_pivots:
        yield "Pivots", f"{activation.bonus_pivots} free in each move"
    if activation.irradiated:
        rule = activation.edition.cite("J1c")
        yield "Destroys", f"{listed(map(str, activation.irradiated))} ({rule})"
    if chain.heatsinks:
        yield "Uses up", f"the heavy end of {listed(card.name for card in chain.heatsinks)}"


def _becalmed(edition: Edition) -> str:
    if edition.least_thrust:
        return f"it cannot move ({edition.cite('H3')})"
    sail = ", or use the emergency sail (iE5)" if edition.emergency_sail else ""
    return f"it can only coast ({edition.cite('H2b')}){sail}"


def _fuel_use(option: ChainOption) -> str:
    chain = option.activation.chain
    if option.burns is None:
        return "burns are free"
    steps = f"{show_mass(chain.consumption)} step{'s' if chain.consumption > 1 else ''} a burn"
    factors = [f"{c.fuel_modifier} {c.name}" for c in chain.modifiers if c.fuel_modifier != 1]
    if factors:
        steps += f" ({' x '.join([str(option.activation.triangle.consumption), *factors])})"
    return f"{steps}; fuel aboard for {counted(option.burns, 'burn')}" if option.plain else steps


def ship_data(summary: Summary, notes: Iterable[str] = ()) -> dict[str, Any]:
    ship = summary.ship
    return {
        "dry": ship.dry,
        "wet": show_mass(ship.wet),
        "fuel_steps": ship.fuel_steps,
        "thrusters": [_thruster_data(each, summary) for each in summary.thrusters],
        "name": ship.name,
        "craft": ship.craft,
        "grade": ship.grade,
        "weight_class": ship.strip.weight_class(ship.wet).name if ship.craft == "rocket" else None,
        "glitched": ship.glitched,
        "at": summary.place.id,
        "cards": [
            {**card_data(card), **_state(card, summary)}
            for card in summary.in_force.cards
            if card.deck != "bare"
        ],
        "notes": list(notes),
    }


def _state(card: Card, summary: Summary) -> dict[str, Any]:
    lack = summary.faults.get(card)
    return {"operational": lack is None, "lacks": lack}


def _thruster_data(thruster: Thruster, summary: Summary) -> dict[str, Any]:
    return {
        "name": thruster.card.name,
        "id": thruster.card.id,
        **_state(thruster.card, summary),
        "net_thrust": thruster.net_thrust.total if thruster.net_thrust else None,
        "chains": list(map(_setting_data, thruster.options)),
    }


def _setting_data(option: ChainOption) -> dict[str, Any]:
    activation, plain, boosted = option.activation, option.plain, option.boosted
    cite = activation.edition.cite
    return {
        "supports": [card.id for card in activation.chain.cards[1:]],
        "net_thrust": plain.total if plain else None,
        "terms": [{**t._asdict(), "rule": cite(t.rule)} for t in plain.terms] if plain else [],
        "consumption": show_mass(activation.chain.consumption),
        "afterburn_steps": activation.triangle.afterburn,
        "afterburn_thrust": boosted.total if boosted else None,
        "bonus_pivots": activation.bonus_pivots,
        "destroys": [card.id for card in activation.irradiated],
        "turns_light": [card.id for card in activation.chain.heatsinks],
    }
