"""The mission file: a ship file with a start and goals."""

import os
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from hfplan.board.places import find_place
from hfplan.engine.cards import patent
from hfplan.engine.state import LEO
from hfplan.files.documents import ONE_OR_MORE, Document, read_document
from hfplan.files.errors import InputError
from hfplan.planning.missions.cargo import Manifest
from hfplan.planning.missions.mission import FREIGHTER, MAX_GOALS, Goal, Mission
from hfplan.planning.missions.opening import all_cards
from hfplan.planning.missions.products import parse_product
from hfplan.planning.missions.wording import parse_goal
from hfplan.planning.routes.trip import DEFAULT_TURNS, Trip
from hfplan.rulebook.editions import DIAMONDS, HF1, HF4, find_edition
from hfplan.search.problem import MAX_TURNS
from hfplan.ship.build import build_ship
from hfplan.ship.card_file import Whole
from hfplan.ship.edition_cards import FREIGHTER_CUBE, check_in_box, stand_in_notes, without_cube
from hfplan.ship.loading import LoadedShip, ShipSpec, laid_over, load_ship, not_overridden
from hfplan.ship.ship import Ship
from hfplan.ship.ship_file import ShipFile, Texts
from hfplan.ship.situation import Situation

if TYPE_CHECKING:
    from hfplan.planning.stack_view import StackView

VERSION = 1
_OF_CHITS = ("chits", "chit_sites", "taken")
_OF_AQUA = ("aqua", "boost", "elevators", "products")


class MissionFile(ShipFile):
    goals: Annotated[tuple[str, ...], ONE_OR_MORE, Field(min_length=1, max_length=MAX_GOALS)]
    origin: str = Field(LEO, alias="from")
    year: Annotated[Whole, Field(ge=1)] = 1
    max_turns: Annotated[Whole, Field(ge=1, le=MAX_TURNS)] = DEFAULT_TURNS
    aqua: Annotated[Whole, Field(ge=0)] | None = None
    boost: bool | None = None
    elevators: Texts = ()
    products: Texts = ()
    chits: Texts | None = None
    chit_sites: Texts | None = None
    taken: Texts = ()


@dataclass(frozen=True)
class MissionRead:
    mission: Mission
    loaded: LoadedShip[Ship | None]

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed."""
        mission, ship = self.mission, self.mission.trip.ship
        unpaid = ship.mass - sum(
            card.mass
            for card in ship.cards
            if card.deck == "crew" or card in mission.boosted or patent(card) in mission.in_leo
        )
        note = f"Mass {unpaid} is not white-side cards, so it is taken to be in LEO and paid for."
        return (*self._of_every_card(), *[note] * (mission.boost and unpaid > 0))

    def _of_every_card(self) -> tuple[str, ...]:
        """The ship's notes, with the stand-ins among the cards that join it later."""
        ship, box = self.loaded.ship, self.mission.trip.situation.box
        every = tuple(dict.fromkeys(all_cards(self.mission)))
        whole = replace(ship or build_ship([FREIGHTER_CUBE], craft=FREIGHTER), cards=every)
        own = set(stand_in_notes(ship, self.mission.catalogue, box)) if ship else ()
        others = (note for note in self.loaded.notes if note not in own)
        return (*others, *stand_in_notes(whole, self.mission.catalogue, box))


def read_mission(
    path: str | os.PathLike[str],
    options: ShipSpec,
    ship_file: str | None = None,
    board: str | None = None,
    view: "StackView | None" = None,
) -> MissionRead:
    """`options` override the file, and it a ship file. A game gives what all of them leave out."""
    document = read_document(path, MissionFile, VERSION)
    content = document.content
    loaded = _load_ship(document, options, ship_file, board, view)
    ship = loaded.ship or build_ship(strip=loaded.situation.strip)
    with document.at("from"):
        home = find_place(loaded.board, content.origin).id
    given, origin = content.model_fields_set, home
    if view and "origin" not in given:
        origin = find_place(loaded.board, view.place).id
    year = view.year if view and "year" not in given else content.year
    ship = replace(ship, name=content.name or ship.name)
    trip = Trip(loaded.board, ship, origin, loaded.situation, year, content.max_turns)
    if loaded.situation.edition == DIAMONDS:
        _check_ship(document, ship, None)
        return MissionRead(
            _with_chits(document, Mission(trip, loaded.catalogue, ()), home, view), loaded
        )
    _refuse(document, _OF_CHITS, "is for missions of Space Diamonds")
    manifest = Manifest(trip)
    for index, text in enumerate(content.goals):
        with document.at("goals", index):
            goal = parse_goal(text, loaded.board, loaded.catalogue, home)
            _check_cards(goal, loaded.situation)
            manifest.add(goal)
    _check_ship(document, ship, manifest.goals[0])
    if view and "year" not in given:
        from hfplan.planning.missions.from_game import first_year

        trip = replace(trip, year=first_year(manifest.goals[0], view))
    mission = Mission(trip, loaded.catalogue, tuple(manifest.goals), tuple(manifest.waiting))
    with document.at("elevators"):
        elevators = tuple(dict.fromkeys(_elevator(text, trip) for text in content.elevators))
    in_play = view and view.ship and not (content.cards or options.cards or ship_file)
    cube = FREIGHTER_CUBE in ship.cards  # which only production starts
    boost = _boosts(document, origin == LEO and not (loaded.fuel_given or in_play or cube))
    mission = replace(mission, elevators=elevators, boost=boost, aqua=content.aqua)
    return MissionRead(replace(mission, products=_products(document, mission)), loaded)


def _check_ship(document: Document[MissionFile], ship: Ship, first: Goal | None) -> None:
    """None is needed by a mission that begins by starting a freighter."""
    if without_cube(ship.cards) or ship.mass or (first and first.craft == FREIGHTER):
        return
    cause = "this mission has no ship"
    mend = 'Add a line like cards = ["nasa"], or give a --game that has a rocket.'
    if ship.cards:
        cause = "a freighter exists only while it has cargo"
        mend = 'Name its cargo in cards, or begin with a "produce" goal.'
    raise InputError(cause, file=document.file, mend=mend)


def _check_cards(goal: Goal, situation: Situation) -> None:
    if situation.box:
        for card in goal.cards:
            check_in_box(card, situation.edition, situation.box)


def _products(document: Document[MissionFile], mission: Mission) -> tuple[tuple[str, str], ...]:
    if mission.trip.situation.edition != HF1:
        _refuse(document, ("products",), "is for missions of the 2010 game")
    products: dict[str, str] = {}
    for index, text in enumerate(document.content.products):
        with document.at("products", index):
            site, card = parse_product(text, mission.trip, mission.catalogue)
            if site in products or card in products.values():
                cause = "a factory has one product, and a card is the product of one factory"
                raise InputError(cause, mend="Remove this one.")
            products[site] = card
    return tuple(products.items())


def _with_chits(
    document: Document[MissionFile], mission: Mission, home: str, view: "StackView | None"
) -> Mission:
    from hfplan.planning.tour.goals import parse_errand
    from hfplan.planning.tour.mission_file import with_chits

    _refuse(document, _OF_AQUA, f"has no meaning in {DIAMONDS.title}")
    goals = []
    for index, text in enumerate(document.content.goals):
        with document.at("goals", index):
            goals.append(parse_errand(text, mission.trip.board, mission.catalogue, home))
    return with_chits(replace(mission, goals=tuple(goals)), document, view)


def _refuse(document: Document[MissionFile], keys: tuple[str, ...], why: str) -> None:
    for key in (key for key in keys if key in document.content.model_fields_set):
        with document.at(key):
            raise InputError(f'"{key}" {why}', mend="Leave it out.")


def _elevator(text: str, trip: Trip) -> tuple[str, str]:
    end = find_place(trip.board, text)
    cables = [(a, b) for a, b in trip.board.elevators if b and end.id in (a, b)]
    if len(cables) != 1 or trip.situation.edition.name != HF4.name:
        mend = "Name the site at the foot of an elevator of Module 1 (1B9a)."
        raise InputError(f"no one elevator leads from {end.name or end.id} to a space", mend=mend)
    if not any(place in trip.situation.factories for place in cables[0]):
        mend = "Add the one that you may use to factories."
        raise InputError("an elevator needs a factory at one end (1B9f)", mend=mend)
    return cables[0]


def _boosts(document: Document[MissionFile], possible: bool) -> bool:
    if document.content.boost and not possible:
        with document.at("boost"):
            cause = "only a new ship that starts in LEO with no fuel can be boosted"
            raise InputError(cause, mend="Remove this line, or the fuel.")
    return possible and document.content.boost is not False


def _load_ship(
    document: Document[MissionFile],
    options: ShipSpec,
    ship_file: str | None,
    board: str | None,
    view: "StackView | None",
) -> LoadedShip[Ship | None]:
    saved = {key: value for key, value in document.content if key in ShipFile.model_fields}
    folder = os.path.dirname(document.file)
    saved["card_files"] = [os.path.join(folder, name) for name in saved["card_files"]]
    saved["box"] = saved["box"] and os.path.join(folder, saved["box"])
    load = view.load if view else load_ship

    def load_as(spec: ShipSpec) -> LoadedShip[Ship | None]:
        shipless = not (view or ship_file or spec.cards or spec.thrusters)
        if shipless and spec.rules and find_edition(spec.rules) == DIAMONDS:
            spec = replace(spec, thrusters=["sail"])  # as in a plan
        return load(spec, ship_file, board, finds_fuel=True)

    def fault(spec: ShipSpec) -> str | None:
        try:
            load_as(spec)
        except InputError as error:
            return error.cause
        return None

    try:
        return load_as(laid_over(saved, options))
    except InputError as error:
        alone = laid_over(saved, ShipSpec(rules=options.rules))
        if error.file or fault(alone) != error.cause:
            raise
        # The key at fault is the last one without which the error would not arise.
        for key in reversed(not_overridden(saved, options)):
            if fault(replace(alone, **{key: getattr(ShipSpec(), key)})) != error.cause:
                line = document.lines.of("as" if key == "craft" else key)
                raise error.at(document.file, line) from None
        raise
