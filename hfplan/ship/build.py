"""Builds a ship from names and figures. An error's `place` is the argument at fault."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import cast, get_args

from hfplan.files.errors import InputError
from hfplan.files.names import counted, one_of
from hfplan.rulebook.editions import HF4, Edition
from hfplan.ship.bare import looks_bare, parse_thruster
from hfplan.ship.card import GRADES, Card, Grade
from hfplan.ship.catalogue import Catalogue, load_catalogue
from hfplan.ship.ship import Craft, Ship
from hfplan.ship.strip import HF4_STRIP, MAX_WET, Mass, Strip, show_mass

MAX_CARDS = 24
MAX_ISOFUEL = 9
MAX_SUPPLIERS = 10  # the number of chains grows steeply with these


def build_ship(
    cards: Iterable[str | Card] = (),
    thrusters: Iterable[str | Card] = (),
    *,
    dry: int | None = None,
    cargo: int | None = None,
    wet: str | int | Mass | None = None,
    tanks: int | None = None,
    grade: str | None = None,
    craft: str | None = None,
    isofuel: int = 0,
    glitched: bool = False,
    name: str | None = None,
    catalogue: Catalogue | None = None,
    strip: Strip = HF4_STRIP,
    edition: Edition = HF4,
) -> Ship:
    """Build a ship from card names and triangles such as `3x1`. It is empty unless given fuel."""
    catalogue = load_catalogue() if catalogue is None else catalogue
    stack = (
        *(find_card(card, catalogue) if isinstance(card, str) else card for card in cards),
        *(parse_thruster(spec) if isinstance(spec, str) else spec for spec in thrusters),
    )
    _check_cards(stack)
    mass = _mass(stack, dry, cargo, edition)
    ship = Ship(
        stack,
        mass,
        _wet(strip, max(mass, 1), wet, tanks, edition),
        _grade(stack, grade),
        _craft(stack, craft, edition),
        glitched,
        name,
        isofuel,
        strip,
    )
    if not 0 <= isofuel <= MAX_ISOFUEL:
        cause = f"a trip with {isofuel} isofuel chits cannot be planned"
        raise InputError(cause, mend=f"Give from 0 to {MAX_ISOFUEL}.", place="isofuel")
    if ship.craft != "rocket" and ship.fuel_steps:
        cause = f"a {ship.craft.replace('-', ' ')} has no fuel strip ({edition.cite('1B4')})"
        mend = "Leave the fuel out, or carry the tanks with --cargo."
        raise InputError(cause, mend=mend, place="tanks" if tanks else "wet")
    if ship.craft == "mobile-factory" and (len(stack) > 1 or mass > stack[0].mass):
        cause = f"a mobile factory carries no cargo ({edition.cite('1B6a')})"
        raise InputError(cause, mend="Give the freighter's card alone.", place="craft")
    return ship


def card_names(texts: Iterable[str], catalogue: Catalogue) -> list[str]:
    """Part each list such as "hall effect, nasa". A comma in one card's name or figures stays."""

    def is_one_card(text: str) -> bool:
        with suppress(InputError):
            return "," not in text or looks_bare(text) or bool(catalogue.find(text))
        return False

    lists = ([text] if is_one_card(text) else text.split(",") for text in texts)
    return [name for names in lists for name in [n for n in names if n.strip()] or names[:1]]


def find_card(text: str, catalogue: Catalogue) -> Card:
    """A card by name, or the stand-in for a bare triangle."""
    return parse_thruster(text) if looks_bare(text) else catalogue.find(text)


def _check_cards(stack: Sequence[Card]) -> None:
    for count, what, limit in (
        (len(stack), "cards", MAX_CARDS),
        (sum(bool(card.supplies) for card in stack), "generators and reactors", MAX_SUPPLIERS),
    ):
        if count > limit:
            cause = f"{count} {what} are more than the limit of {limit} in a stack"
            mend = "Give those that only ride along as --cargo."
            raise InputError(cause, mend=mend, place="cards")
    seen: dict[str, Card] = {}
    for card in stack:
        place = "thrusters" if card.deck == "bare" else "cards"
        if card.id in seen:
            raise InputError(f"{card.name} is given twice", mend="Give it once.", place=place)
        if card.other_side in seen:
            cause = f"{seen[card.other_side].name} and {card.name} are two faces of one card"
            raise InputError(cause, mend="Give the face that is up.", place=place)
        seen[card.id] = card


def _strip_ends(edition: Edition) -> str:
    return f"The fuel strip ends at {MAX_WET} ({edition.cite('F3a')})."


def _mass(stack: Sequence[Card], dry: int | None, cargo: int | None, edition: Edition) -> int:
    printed = sum(card.mass for card in stack)
    for place, figure in (("dry", dry), ("cargo", cargo)):
        if figure is not None and figure < 0:
            raise InputError("a mass cannot be negative", mend="Give 0 or more.", place=place)
    if dry is not None and cargo:
        mend = "Give the whole dry mass, or the cargo, not both."
        raise InputError("the dry mass already counts the cargo", mend=mend, place="cargo")
    if dry is None and any(card.deck == "bare" for card in stack):
        mend = "Give the stack's dry mass with --dry."
        raise InputError("a bare thruster has no mass of its own", mend=mend, place="thrusters")
    if dry is not None and dry < printed:
        cause = f"dry mass {dry} is less than the {printed} that the cards weigh"
        raise InputError(cause, mend="Leave it out, and it follows from the cards.", place="dry")
    mass = printed + (cargo or 0) if dry is None else dry
    if mass > MAX_WET:
        place = "dry" if dry else "cargo" if cargo else "cards"
        raise InputError(
            f"dry mass {mass} is too much to fly", mend=_strip_ends(edition), place=place
        )
    return mass


def _wet(
    strip: Strip, dry: int, wet: str | int | Mass | None, tanks: int | None, edition: Edition
) -> Mass:
    if wet is not None and tanks is not None:
        mend = "Give the wet mass or the tanks, not both."
        raise InputError("the fuel is given twice", mend=mend, place="tanks")
    if wet is None:
        if not 0 <= (tanks or 0) <= MAX_WET - dry:
            cause = f"dry mass {dry} cannot take {counted(tanks, 'tank')}"
            mend = f"{_strip_ends(edition)} Load from 0 to {MAX_WET - dry}."
            raise InputError(cause, mend=mend, place="tanks")
        return strip.add_mass(Mass(dry), tanks or 0)
    try:
        position = strip.parse_mass(str(wet), edition.cite("F3a"))
    except InputError as error:
        raise error.at(place="wet") from None
    if position < dry:
        cause = f"wet mass {show_mass(position)} is below the dry mass of {dry}"
        mend = "Wet mass is dry mass plus fuel. To give the fuel alone, use --tanks."
        raise InputError(cause, mend=mend, place="wet")
    return position


def _grade(stack: Sequence[Card], grade: str | None) -> Grade:
    if grade is not None:
        return cast(Grade, _choice(grade, GRADES, "fuel grade", "grade"))
    isotope = any(card.triangle and card.triangle.grade == "isotope" for card in stack)
    return "isotope" if isotope else "water"


def _craft(stack: Sequence[Card], given: str | None, edition: Edition) -> Craft:
    freighters = [card for card in stack if card.deck == "freighter"]
    rocket = any(card.triangle for card in stack if card not in freighters)
    if given is None:
        return "freighter" if freighters and not rocket else "rocket"
    craft = cast(Craft, _choice(given, get_args(Craft), "kind of craft called", "craft"))
    if craft == "freighter" and not freighters:
        mend = "Add it with --card; `hfplan card --list freighter` names them."
        raise InputError("a freighter needs its freighter card", mend=mend, place="craft")
    if craft == "mobile-factory" and not any(card.side == "purple" for card in freighters):
        cause = f"a mobile factory flies by your promoted freighter's card ({edition.cite('1B6')})"
        raise InputError(cause, mend="Name that purple face with --card.", place="craft")
    return craft


def _choice(text: str, choices: Sequence[str], what: str, place: str) -> str:
    try:
        return one_of(text, choices, what)
    except InputError as error:
        raise error.at(place=place) from None
