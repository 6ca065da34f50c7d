"""The cards file: the format of the printed decks and of a player's own cards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, cast, get_args

from pydantic import BeforeValidator, Field

from hfplan.files.documents import ANY_CASE, ONE_OR_MORE, Document, Table, parse_document
from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.ship.bare import MAX_DENOMINATOR, MAX_FIGURE, parse_thruster
from hfplan.ship.card import (
    DECKS,
    GENERATORS,
    REACTORS,
    SUBTYPES,
    Card,
    Deck,
    Platform,
    Side,
    Specialty,
    Support,
    card_id,
)
from hfplan.ship.descriptions import SPECTRAL_TYPES, parse_ability
from hfplan.ship.strip import parse_number

VERSION = 1
MAX_CARDS_IN_A_DECK = 500

_SUPPORTS: dict[str, frozenset[Support]] = {
    **{subtype: frozenset({subtype}) for subtype in SUBTYPES},
    "generator": GENERATORS,
    "reactor": REACTORS,
}
_COLONIES = (*SPECTRAL_TYPES, "astrobiology", "atmospheric", "submarine", "push")
_COLOURS = ("red", "yellow", "green", "purple", "white", "grey")
_REQUIRED_KEYS = {
    **dict.fromkeys(("thruster", "gw-thruster", "bernal"), ("triangle",)),
    **dict.fromkeys(("generator", "reactor"), ("supplies",)),
    "freighter": ("triangle", "load"),
    "radiator": ("therms",),
}

# A number in quotes will do, but true is not 1.
Whole = Annotated[
    int, BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value)
]
Figure = Annotated[Whole, Field(ge=0, le=MAX_FIGURE)]
Name = Annotated[str, Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
Words = Annotated[tuple[Name, ...], ONE_OR_MORE, Field(max_length=8)]


class LightEnd(Table):
    mass: Figure
    rad: Figure
    therms: Figure


class Face(Table):
    name: Name
    id: Name | None = None
    aliases: Words = ()
    mass: Figure
    rad: Figure
    triangle: str | None = None
    needs: Annotated[tuple[Name, ...], ONE_OR_MORE, Field(max_length=3)] = ()
    supplies: Words = ()
    therms: Figure = 0  # supplied by a radiator, needed by any other card
    light: LightEnd | None = None
    thrust: Annotated[Whole, Field(ge=-MAX_FIGURE, le=MAX_FIGURE)] = 0
    fuel: Annotated[str, BeforeValidator(str)] = "1"
    solar: bool = False
    air_eater: bool = False
    isru: Figure | None = None
    platforms: Annotated[tuple[Annotated[Platform, ANY_CASE], ...], ONE_OR_MORE] = ()
    abilities: Words = ()
    home: Words = ()
    clout: Name | None = None
    load: Figure | None = None
    factory_loading: bool = False
    future: Name | None = None


class WholeCard(Table):
    spectral: str | None = None
    promotion: str | None = None
    colour: str | None = None
    specialty: Annotated[Specialty, ANY_CASE] | None = None
    robot: bool = False
    boxed: bool = True
    white: Face | None = None
    black: Face | None = None
    purple: Face | None = None
    front: Face | None = None
    back: Face | None = None


Cards = Annotated[tuple[WholeCard, ...], ONE_OR_MORE, Field(max_length=MAX_CARDS_IN_A_DECK)]


class CardsFile(Table):
    thruster: Cards = ()
    robonaut: Cards = ()
    refinery: Cards = ()
    generator: Cards = ()
    reactor: Cards = ()
    radiator: Cards = ()
    crew: Cards = ()
    gw_thruster: Cards = ()
    freighter: Cards = ()
    bernal: Cards = ()
    colonist: Cards = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A face, with what the catalogue needs to file it."""

    card: Card
    aliases: tuple[str, ...]
    in_deck: bool  # the front of a card that is shuffled into its deck
    document: Document[CardsFile]
    location: tuple[str | int, ...]


def entries(text: str, file: str) -> Iterator[Entry]:
    """The faces in a file, each front before its back."""
    document = parse_document(text, CardsFile, VERSION, file)
    if not document.content.model_fields_set:
        raise InputError("holds no cards", file=file, mend="Start each card like [[thruster]].")
    for deck in DECKS:
        key = deck.replace("-", "_")
        for index, whole in enumerate(getattr(document.content, key)):
            with document.at(key, index):
                faces = _faces(deck, whole)
                shared = _shared_figures(deck, whole)
            ids = [card_id(face.id or face.name) for face in faces.values()]
            for place, (side, face) in enumerate(faces.items()):
                with document.at(key, index, side):
                    card = replace(
                        shared,
                        id=ids[place],
                        side=None if deck == "crew" else cast(Side, side),
                        other_side=ids[1 - place] if len(ids) == 2 else None,
                    )
                    card = _with_face(card, face)
                in_deck = whole.boxed and place == 0
                yield Entry(card, face.aliases, in_deck, document, (key, index, side))


def _faces(deck: Deck, whole: WholeCard) -> dict[str, Face]:
    sides = ("front", "back") if deck == "crew" else get_args(Side)
    given = {side: face for side, face in whole if isinstance(face, Face)}
    if not 1 <= len(given) <= 2 or not set(given) <= set(sides):
        mend = f"Give it one or two of these faces: {', '.join(sides)}."
        raise InputError(f"this {deck} card has the wrong faces", mend=mend)
    return given


def _shared_figures(deck: Deck, whole: WholeCard) -> Card:
    """A card with only the figures that both faces share."""

    def choice(text: str | None, choices: tuple[str, ...], what: str) -> str | None:
        return None if text is None else one_of(text, choices, what)

    colour = whole.colour and whole.colour.lower().replace("gray", "grey")
    return Card(
        "",
        "",
        deck,
        spectral=choice(whole.spectral, (*SPECTRAL_TYPES, "any"), "spectral type"),
        promotion=choice(whole.promotion, _COLONIES, "kind of colony called"),
        colour=choice(colour, _COLOURS, "faction colour"),
        specialty=whole.specialty,
        human=deck in ("crew", "colonist") and not whole.robot,
    )


def _with_face(card: Card, face: Face) -> Card:
    """The card with one face's figures."""
    _check(card, face)
    bare = parse_thruster(face.triangle) if face.triangle is not None else None
    radiator = card.deck == "radiator"
    abilities = (
        *(bare.abilities if bare else ()),
        *map(parse_ability, face.abilities),
        *(replace(parse_ability(text), home=True) for text in face.home),
    )
    card = replace(
        card,
        name=face.name,
        mass=face.mass,
        rad_hard=face.rad,
        triangle=bare.triangle if bare else None,
        solar=face.solar or bool(bare and bare.solar),
        air_eater=face.air_eater,
        isru=face.isru,
        platforms=frozenset(face.platforms),
        abilities=tuple(dict.fromkeys(abilities)),
        needs=tuple(map(_subtypes, face.needs)),
        supplies=frozenset().union(*map(_subtypes, face.supplies)),
        therms=face.therms if radiator else 0,
        therms_needed=0 if radiator else face.therms,
        thrust_modifier=face.thrust,
        fuel_modifier=_multiplier(face.fuel),
        clout=face.clout,
        load_limit=face.load,
        factory_loading_only=face.factory_loading,
        future=face.future and card_id(face.future),
    )
    if not (end := face.light):
        return card
    light = replace(card, mass=end.mass, rad_hard=end.rad, therms=end.therms, orientation="light")
    return replace(card, orientation="heavy", light=light)


def _check(card: Card, face: Face) -> None:
    deck = card.deck
    if not card.id:
        raise InputError(f'"{face.name}" has no letter or digit', mend="Give the card a name.")
    if face.light and (deck != "radiator" or face.light.mass > face.mass):
        mend = "Only a radiator has one, and it is no heavier than the heavy end."
        raise InputError(f"{face.name} cannot have this light end", mend=mend)
    if face.home and deck != "bernal":
        raise InputError("only a Bernal has home abilities", mend="List them under abilities.")
    for key in (*_REQUIRED_KEYS.get(deck, ()), *(["isru"] if face.platforms else [])):
        if key not in face.model_fields_set:
            raise InputError(f'{face.name} needs the key "{key}"', mend="Add it.")


def _subtypes(text: str) -> frozenset[Support]:
    """Read support subtypes: `burst`, `stationary/burst`, or `reactor` for all three."""
    words = re.split(r"/| or ", text)
    named = (one_of(word, tuple(_SUPPORTS), "support called") for word in words)
    return frozenset().union(*(_SUPPORTS[name] for name in named))


def _multiplier(text: str) -> Fraction:
    multiplier = parse_number(text)
    if not 0 < multiplier <= MAX_FIGURE or multiplier.denominator > MAX_DENOMINATOR:
        mend = f"Use a multiplier from 1/{MAX_DENOMINATOR} to {MAX_FIGURE}."
        raise InputError(f"fuel use cannot be multiplied by {text}", mend=mend)
    return multiplier
