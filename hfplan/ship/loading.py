"""Load a board, a ship and its situation from a player's options and ship file."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from hfplan.board.maps import built_in_name, load_board
from hfplan.board.model import Board
from hfplan.files.errors import InputError
from hfplan.files.names import fold, listed
from hfplan.rulebook.editions import HF4, Edition, find_edition, find_house_rule
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.bare import parse_thruster
from hfplan.ship.build import build_ship, card_names, find_card
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue, load_catalogue
from hfplan.ship.edition_cards import (
    DRY_MASSES,
    FREIGHTER_CUBE,
    STARTING_WET,
    catalogue_for,
    check_in_box,
    open_box,
    spacecraft,
    stand_in_notes,
    without_supports,
)
from hfplan.ship.holdings import (
    FactoryAtSite,
    abilities_from,
    find_ability_card,
    find_site,
    keeps_privilege,
    parse_factory,
    works_everywhere,
)
from hfplan.ship.notes import notes
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Factory, Situation
from hfplan.ship.strip import HF4_STRIP

if TYPE_CHECKING:
    from hfplan.files.documents import Document
    from hfplan.ship.box import Box
    from hfplan.ship.ship_file import ShipFile

S = TypeVar("S", bound=Ship | None, covariant=True)
T = TypeVar("T")

_FIGURES = ("dry", "cargo", "wet", "tanks", "grade", "craft", "isofuel")
_ADDED_TO_THE_FILE = ("factories", "colonies", "claims", "abilities", "card_files", "house")
# Giving the one sets aside the other in a file.
_INSTEAD_OF = {"wet": "tanks", "tanks": "wet", "dry": "cargo"}


@dataclass(frozen=True)
class ShipSpec:
    """A ship and its situation, in the player's words. docs/ships.md explains each."""

    name: str | None = None
    cards: Sequence[str] = ()
    thrusters: Sequence[str] = ()
    dry: int | None = None
    cargo: int | None = None
    wet: str | None = None
    tanks: int | None = None
    grade: str | None = None
    craft: str | None = None
    glitched: bool = False
    powersat: bool = False
    factories: Sequence[str] = ()
    colonies: Sequence[str] = ()
    claims: Sequence[str] = ()
    abilities: Sequence[str] = ()
    anarchy: bool = False
    card_files: Sequence[str] = ()
    rules: str | None = None
    house: Sequence[str] = ()
    isofuel: int | None = None
    box: str | None = None


@dataclass(frozen=True)
class LoadedShip(Generic[S]):
    """A ship with the board, situation and cards that it was loaded for."""

    board: Board
    ship: S
    situation: Situation
    catalogue: Catalogue
    notes: tuple[str, ...] = ()  # what was assumed, and what might apply but was not given
    fuel_given: bool = False
    # What a saved plan must name: the map, unless it is the edition's own, and any card files.
    map: str | None = None
    card_files: tuple[str, ...] = ()


def load_ship(
    spec: ShipSpec,
    path: str | os.PathLike[str] | None = None,
    board_name: str | os.PathLike[str] | None = None,
    *,
    finds_fuel: bool = False,
) -> LoadedShip[Ship | None]:
    """Load the ship file at `path`, overridden by `spec`. No card or thruster gives no ship."""
    source = _MergedSpec(spec, path)
    spec = source.spec
    with source.at("rules"):
        edition = HF4 if spec.rules is None else find_edition(spec.rules)
    board = load_board(edition.board if board_name is None else board_name)
    printed = load_catalogue(spec.card_files, replacing=edition.has_stand_ins)
    with source.at("box"):
        box = open_box(edition, spec.box, printed)
    catalogue = catalogue_for(edition, printed, box)
    if not source.is_saved("cards"):
        spec = source.spec = replace(spec, cards=card_names(spec.cards, catalogue))
    _refuse_inapplicable(source, edition)
    ship = _ship(source, catalogue, edition, box)
    situation = replace(_situation(source, board, edition, catalogue, ship), box=box)
    fuel_given = spec.wet is not None or spec.tanks is not None
    lines: tuple[str, ...] = ()
    if ship:
        assumed = _assumptions(spec, ship, catalogue, fuel_given or finds_fuel)
        stand_ins = stand_in_notes(ship, catalogue, box)
        lines = (*assumed, *_too_far(spec, catalogue, edition), *notes(ship, situation), *stand_ins)
    map_ = None if board_name is None else built_in_name(board_name) or os.path.abspath(board_name)
    card_files = tuple(map(os.path.abspath, spec.card_files))
    return LoadedShip(board, ship, situation, catalogue, lines, fuel_given, map_, card_files)


def not_overridden(saved: dict[str, Any], options: ShipSpec) -> dict[str, Any]:
    """The values of a file that still count under these options."""
    given = {
        field.name
        for field in fields(options)
        if getattr(options, field.name) not in (field.default, [])
    }
    gone = {*given.difference(_ADDED_TO_THE_FILE), *map(_INSTEAD_OF.get, given)}
    return {key: value for key, value in saved.items() if key not in gone}


def laid_over(saved: dict[str, Any], options: ShipSpec) -> ShipSpec:
    """Options replace a file's values, but add to its factories, house rules and the like."""
    added = {key: (*saved[key], *getattr(options, key)) for key in _ADDED_TO_THE_FILE}
    return replace(options, **{**not_overridden(saved, options), **added})


class _MergedSpec:
    """The options laid over the file, remembering where in the file each value stood."""

    def __init__(self, options: ShipSpec, path: str | os.PathLike[str] | None) -> None:
        self.spec = options
        self._document: Document[ShipFile] | None = None
        self._saved: dict[str, Any] = {}
        if path is None:
            return
        from hfplan.files.documents import read_document  # pydantic is slow to import
        from hfplan.ship import ship_file

        self._document = read_document(path, ship_file.ShipFile, ship_file.VERSION)
        saved = dict(self._document.content)
        if not any(key in self._document.content.model_fields_set for key in saved):
            raise InputError("holds no ship", file=path, mend='Add a line like cards = ["nasa"].')
        saved["card_files"] = [os.path.join(os.path.dirname(path), f) for f in saved["card_files"]]
        saved["box"] = saved["box"] and os.path.join(os.path.dirname(path), saved["box"])
        self._saved, self.spec = not_overridden(saved, options), laid_over(saved, options)

    def is_saved(self, key: str, index: int | None = None) -> bool:
        saved = self._saved.get(key)
        return saved is not None and (index is None or index < len(saved))

    def locate(self, error: InputError, key: str, *index: int) -> InputError:
        """The error, with the file and line of the value at fault if it came from the file."""
        if self._document is None or error.file or not self.is_saved(key, *index):
            return error
        line = self._document.lines.of("as" if key == "craft" else key, *index)
        return error.at(self._document.file, line) if line else error

    @contextmanager
    def at(self, key: str, *index: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.locate(error, key, *index) from None

    def each(self, key: str, read: Callable[[str], T]) -> list[T]:
        found = []
        for index, text in enumerate(getattr(self.spec, key)):
            with self.at(key, index):
                found.append(read(text))
        return found


def _refuse_inapplicable(source: _MergedSpec, edition: Edition) -> None:
    """Refuse an option for which the edition has no rule, so that it is not silently ignored."""
    has_factories = not edition.chit_race
    known = {
        "isofuel": edition.isofuel,
        "glitched": edition.glitches,
        **dict.fromkeys(("powersat", "factories", "colonies", "claims"), has_factories),
        **dict.fromkeys(("abilities", "anarchy", "cargo"), has_factories),
    }
    for key, has_rule in known.items():
        if getattr(source.spec, key) and not has_rule:
            cause = f'"{key}" has no meaning in {edition.title}'
            raise source.locate(InputError(cause, mend="Leave it out."), key)


def _ship(
    source: _MergedSpec, catalogue: Catalogue, edition: Edition, box: "Box | None"
) -> Ship | None:
    spec = source.spec
    figures = {key: getattr(spec, key) for key in _FIGURES if getattr(spec, key) is not None}
    cube = edition.freighter_cubes and fold(spec.craft or "") == "freighter"
    if not (spec.cards or spec.thrusters or cube):
        if figures:
            mend = "Name its cards with --card, or give a thrust triangle with --thruster."
            error = InputError("the ship has no cards and no thruster", mend=mend)
            raise source.locate(error, next(iter(figures)))
        return None
    cards = _cards(source, catalogue, edition, box)
    if cube and not any(card.deck == "freighter" for card in cards):
        cards.append(FREIGHTER_CUBE)
    try:
        if edition.chit_race:
            figures = _with_starting_masses(cards, figures)
        strip = box.strip if box else HF4_STRIP
        return build_ship(
            cards, **figures, glitched=spec.glitched, name=spec.name, strip=strip, edition=edition
        )
    except InputError as error:
        raise source.locate(InputError(error.cause, mend=error.mend), error.place or "") from None


def _cards(
    source: _MergedSpec, catalogue: Catalogue, edition: Edition, box: "Box | None"
) -> list[Card]:
    if edition.chit_race:
        return [*source.each("cards", spacecraft), *source.each("thrusters", spacecraft)]

    def find(text: str) -> Card:
        card = find_card(text, catalogue)
        if box:
            check_in_box(card, edition, box)
        return card

    cards = source.each("cards", find)
    cards += source.each("thrusters", parse_thruster)
    return cards if edition.has_supports else list(map(without_supports, cards))


def _with_starting_masses(cards: Sequence[Card], figures: dict[str, Any]) -> dict[str, Any]:
    """The masses of a spacecraft of Space Diamonds are its starting ones, unless given (iC1e)."""
    card, *others = cards
    if others:
        raise InputError("a player has one spacecraft card (iC1c)", mend="Name one.", place="cards")
    if card.has(Effect.SAIL):
        if given := [key for key in ("wet", "tanks") if figures.get(key)]:
            raise InputError("a sail has no fuel (iE6)", mend="Leave it out.", place=given[0])
        return {"dry": 0, **figures}
    if "dry" not in figures and card.id not in DRY_MASSES:
        cause = f"the dry mass of the {card.id} rocket is not known"
        raise InputError(cause, mend="Give it with --dry. It is printed on your card (iC1e).")
    full = {} if "tanks" in figures else {"wet": STARTING_WET}
    return {"dry": DRY_MASSES.get(card.id), **full, **figures}


def _situation(
    source: _MergedSpec, board: Board, edition: Edition, catalogue: Catalogue, ship: Ship | None
) -> Situation:
    spec, aboard = source.spec, ship.cards if ship else ()
    sited = _factories(source, board)
    elsewhere = source.each("abilities", partial(find_ability_card, catalogue=catalogue))
    privilege = keeps_privilege((*elsewhere, *aboard), spec.anarchy)
    with source.at("abilities"):
        abilities = abilities_from(elsewhere, aboard, catalogue, edition, anarchy=spec.anarchy)
    pushes = any(each.gives_powersat for each in sited.values())
    if spec.powersat or (pushes and not edition.beams_rockets):
        abilities = (*abilities, Ability(Effect.POWERSAT))
    return Situation(
        tuple(dict.fromkeys(abilities)),
        privilege,
        {site_id: each.factory for site_id, each in sited.items()},
        frozenset(site.id for site in source.each("claims", partial(find_site, board))),
        edition,
        frozenset(source.each("house", find_house_rule)),
    )


def _factories(source: _MergedSpec, board: Board) -> dict[str, FactoryAtSite]:
    """The factories by site id. An option replaces the file's factory on the same site."""
    sited: dict[str, FactoryAtSite] = {}
    from_file: dict[str, bool] = {}
    for index, each in enumerate(source.each("factories", partial(parse_factory, board))):
        saved = source.is_saved("factories", index)
        if sited.get(each.site.id, each) != each and from_file[each.site.id] == saved:
            error = InputError(f"the factory on {each.site.name} is given twice", mend="Join them.")
            raise source.locate(error, "factories", index)
        sited[each.site.id], from_file[each.site.id] = each, saved
    for site in source.each("colonies", partial(find_site, board)):
        known = sited.get(site.id, FactoryAtSite(site, Factory()))
        sited[site.id] = known._replace(factory=replace(known.factory, colony=True))
    return sited


def _too_far(spec: ShipSpec, catalogue: Catalogue, edition: Edition) -> Iterator[str]:
    """A note for each card elsewhere whose ability does not reach the ship."""
    for card in (find_ability_card(text, catalogue) for text in spec.abilities):
        if not works_everywhere(card, edition):
            yield (
                f"Not counted: {card.name} work only on their own space (2C4), except with"
                " --rules living. If they are aboard, give them with --card."
            )


def _assumptions(
    spec: ShipSpec, ship: Ship, catalogue: Catalogue, fuel_known: bool
) -> Iterator[str]:
    named = zip(spec.cards, ship.cards, strict=False)
    heavy = [c.name for text, c in named if c.light and not catalogue.find_with_end(text)[1]]
    if heavy:
        yield f'Taken heavy end up: {listed(heavy)}. For the other end, add "light" to the name.'
    triangles = [card.triangle for card in ship.thrusters if card.triangle]
    if not fuel_known and any(each.consumption or each.afterburn for each in triangles):
        start = f"wet mass is the starting {STARTING_WET} (iC1e). Change it"
        state = start if ship.fuel_steps else "the ship is empty. Load it"
        yield f"No fuel was given, so {state} with --tanks or --wet."
    if spec.grade is None and ship.grade == "isotope" and ship.craft == "rocket":
        yield "The fuel is taken to be isotope. If it is not, give --grade."
    freighters = [card for card in ship.cards if card.deck == "freighter"]
    if spec.craft is None and ship.craft == "rocket" and freighters:
        yield f"{freighters[0].name} rides as cargo. To fly on it, give --as freighter."
