"""What is printed on a card, and lists of cards."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from hfplan.api.ships import CardAnswer
from hfplan.files.names import counted, listed
from hfplan.report.prose import Line, text_width
from hfplan.rulebook.editions import BOOK_FUTURES, HF4
from hfplan.ship.abilities import Effect
from hfplan.ship.card import GENERATORS, REACTORS, SUBTYPES, Card, Support, Triangle
from hfplan.ship.descriptions import describe, effect_name
from hfplan.ship.holdings import works_everywhere
from hfplan.ship.operational import support_name
from hfplan.ship.strip import show_mass

_Row = tuple[str, str]
_FIGURES = ("Mass", "Rad")
# How the living rules play an ability differently from the 2021 print.
_LIVING = {
    Effect.ALWAYS_FIRST_PLAYER: "it works only at Sol-Earth L1 (2B4c)",
    Effect.DHARMA_REFUEL: "a colonist who carries a chit serves too (Gl. Dharma Refuel)",
    Effect.DIRECT_BOOST: "anchoring it where this works is an epic hazard (2B4)",
    Effect.FREE_EPIC_HAZARD: "it takes the operation; in the print, one a turn is free (2C4l)",
    Effect.HEATSINK: "it enters play either way up; in the print, heavy (Gl. Orientation)",
    Effect.NO_AEROBRAKES: "switching the card off does not lift this (Gl. Ability)",
    Effect.PARACHUTE: "it also covers a scoop by another stack on its space (I5c)",
}


def cards_lines(found: CardAnswer) -> Iterator[Line]:
    yield from deck_tables(found.decks) if found.decks else card_lines(found.faces)


def cards_json(found: CardAnswer) -> dict[str, Any]:
    return {"cards": list(map(card_data, found.faces))}


def card_lines(faces: Sequence[Card]) -> Iterator[Line]:
    for place, card in enumerate(faces):
        if place:
            yield Line()
        yield Line(f"{card.name} ({_kind(card)})", style="bold")
        last = None
        for label, text in (*_body(card), *_flight(card), *_supports(card), *_extras(card)):
            yield Line(text, lead=f"  {'' if label == last else label:11}")
            last = label


def deck_tables(decks: dict[str, Sequence[Card]]) -> Iterator[Line]:
    """A table for each deck, with each card's back below its front."""
    from rich.console import Console
    from rich.table import Column, Table

    for place, (deck, faces) in enumerate(decks.items()):
        fronts = list[str]()
        rows = []
        for card in faces:
            is_back = card.other_side in fronts
            fronts += [] if is_back else [card.id]
            rows.append({"Card": ("- " if is_back else "") + card.name, **_cells(card)})
        headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
        columns = (
            Column(
                h,
                justify="right" if h in _FIGURES else "left",
                no_wrap=h in ("Card", *_FIGURES),
                overflow="fold",
            )
            for h in headings
        )
        table = Table(*columns, box=None, pad_edge=False, collapse_padding=True)
        for row in rows:
            table.add_row(*("".join(filter(str.isprintable, row[heading])) for heading in headings))
        if place:
            yield Line()
        yield Line(f"{deck}: {counted(len(fronts), 'card')}", style="bold")
        page = Console(width=text_width(), markup=False, emoji=False, color_system=None)
        rows_of_text = ("".join(part.text for part in row) for row in page.render_lines(table))
        yield from (Line(lead=text) for text in rows_of_text)


def _cells(card: Card) -> dict[str, str]:
    ends = [card, card.light] if card.light else [card]  # a radiator is "heavy/light"
    thrust = card.triangle and card.deck != "freighter" and str(card.triangle)
    changes = [f"{card.thrust_modifier:+}" if card.thrust_modifier else ""]
    changes += [f"fuel x{card.fuel_modifier}"] if card.fuel_modifier != 1 else []
    therms = [counted(card.therms_needed, "therm")] if card.therms_needed else []
    given = "/".join(str(end.therms) for end in ends) + " therms" if card.therms else ""
    return {
        "Mass": "/".join(str(end.mass) for end in ends),
        "Rad": "/".join(str(end.rad_hard) for end in ends),
        "Thrust": thrust or ", ".join(filter(None, changes)),
        "ISRU": "" if card.isru is None else f"{card.isru} {' '.join(sorted(card.platforms))}",
        "Needs": ", ".join(
            [*(["sun"] if card.solar else []), *map(_subtypes, card.needs), *therms]
        ),
        "Gives": _subtypes(card.supplies, "and") or given,
    }


def _subtypes(subtypes: frozenset[Support], conjunction: str = "or") -> str:
    """`pulsed`, `stationary or burst`, `any reactor`."""
    whole = conjunction == "or" and subtypes in (GENERATORS, REACTORS)
    words = (subtype for subtype in SUBTYPES if subtype in subtypes)
    return support_name(subtypes) if whole else listed(words, conjunction)


def _kind(card: Card) -> str:
    if card.deck == "gw-thruster":
        kind = "TW thruster" if card.is_terawatt else "GW thruster"
    elif card.deck == "colonist":
        kind = " ".join(filter(None, ["human" if card.human else "robot", card.specialty]))
        kind += " colonist"
    else:
        kind = "Bernal" if card.deck == "bernal" else card.deck
    spectral = card.spectral and ("any type" if card.spectral == "any" else f"type {card.spectral}")
    return ", ".join(filter(None, [kind, card.side and f"{card.side} side", spectral]))


def _body(card: Card) -> Iterator[_Row]:
    for end in filter(None, (card, card.light)):
        therms = f", {counted(end.therms, 'therm')}" if end.therms else ""
        label = (end.orientation or "figures").title()
        yield label, f"mass {end.mass}, rad-hardness {end.rad_hard}{therms}"


def _flight(card: Card) -> Iterator[_Row]:
    if triangle := card.triangle:
        parts = ["1, with no fuel" if card.deck == "freighter" else f"{triangle}, {triangle.grade}"]
        if triangle.afterburn is not None:
            price = counted(triangle.afterburn, "step")
            parts.append(f"afterburn +{triangle.afterburn_gain} for {price}")
        if triangle.pivots:
            parts.append(counted(triangle.pivots, "bonus pivot"))
        if triangle.pushable:
            parts.append("pushable")
        yield "Thrust", ", ".join(parts)
    changes = [f"{card.thrust_modifier:+} thrust"] if card.thrust_modifier else []
    if card.fuel_modifier != 1:
        changes.append(f"fuel use x {card.fuel_modifier}")
    if changes:
        yield "In a chain", ", ".join(changes)
    if card.solar:
        yield "Solar", "thrust follows the zone (H3c); needs a push in the Neptune zone (J3a)"
    if card.load_limit is not None:
        only = ", taken on only at a factory" if card.factory_loading_only else ""
        yield "Load", f"up to mass {card.load_limit}{only}"


def _living(card: Card) -> Iterator[_Row]:
    changes = [_LIVING[each.effect] for each in card.abilities if each.effect in _LIVING]
    if not works_everywhere(card, HF4):
        changes.append("its ability works everywhere; in the print, only on its own space (2C4)")
    for change in changes:
        yield "Editions", f"In the living rules {change}."


def _supports(card: Card) -> Iterator[_Row]:
    if card.supplies:
        yield "Serves as", support_name(card.supplies)
    needs = [support_name(need) for need in card.needs]
    if len(set(needs)) < len(needs):
        needs = [f"{n} (a second one)" if n in needs[:i] else n for i, n in enumerate(needs)]
    if card.therms_needed:
        needs.append(counted(card.therms_needed, "therm"))
    if needs:
        yield "Needs", listed(needs)


def _extras(card: Card) -> Iterator[_Row]:
    if card.isru is not None:
        yield "ISRU", ", ".join([str(card.isru), *sorted(card.platforms)])
    if card.air_eater:
        yield "Air-eater", "scoops fuel on an aerobrake hazard (I5c)"
    for ability in card.abilities:
        label = {"crew": "Privilege", "bernal": "Anchored"}.get(card.deck, "Ability")
        yield label, describe(ability)
    yield from _living(card)
    if card.colour:
        clout = f", clout {card.clout}" if card.clout else ""
        yield "Faction" if card.deck == "crew" else "Ideology", card.colour + clout
    if card.promotion and card.side != "purple":
        kind = f"type {card.promotion}" if len(card.promotion) == 1 else card.promotion
        yield "Promotes", f"at {'an' if kind[0] == 'a' else 'a'} {kind} colony"
    if card.future:
        yield from _future(card)


def _future(card: Card) -> Iterator[_Row]:
    from hfplan.engine.modules.futures.definitions import FUTURES, key_of  # slow to import

    if not (key := key_of(card)):
        yield "Future", card.future or ""
        return
    future = FUTURES[key]
    yield "Future", f"{future.name} ({future.rule})"
    yield "It needs", future.asks()
    yield "It gives", future.gives()
    if future.rulebook:
        yield "Rulebook", f"differs from the card: {future.rulebook} (house rule {BOOK_FUTURES})"


def card_data(card: Card) -> dict[str, Any]:
    light = card.light
    return {
        "id": card.id,
        "name": card.name,
        "deck": card.deck,
        "side": card.side,
        "other_side": card.other_side,
        "spectral": card.spectral,
        "mass": card.mass,
        "rad_hard": card.rad_hard,
        "triangle": card.triangle and _triangle_data(card.triangle),
        "solar": card.solar,
        "air_eater": card.air_eater,
        "isru": card.isru,
        "platforms": sorted(card.platforms),
        "needs": [[subtype for subtype in SUBTYPES if subtype in need] for need in card.needs],
        "therms_needed": card.therms_needed,
        "supplies": [subtype for subtype in SUBTYPES if subtype in card.supplies],
        "therms": card.therms,
        "thrust_modifier": card.thrust_modifier,
        "fuel_modifier": show_mass(card.fuel_modifier),
        "orientation": card.orientation,
        "light": light and {"mass": light.mass, "rad_hard": light.rad_hard, "therms": light.therms},
        "abilities": [
            {**asdict(ability), "effect": effect_name(ability.effect), "text": describe(ability)}
            for ability in card.abilities
        ],
        "human": card.human,
        "clout": card.clout,
        "colour": card.colour,
        "specialty": card.specialty,
        "load_limit": card.load_limit,
        "factory_loading_only": card.factory_loading_only,
        "promotion": card.promotion,
        "future": card.future,
    }


def _triangle_data(triangle: Triangle) -> dict[str, Any]:
    return {**asdict(triangle), "consumption": show_mass(triangle.consumption)}
