"""The mission file: a ship file with a start and goals."""

import os
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from hfplan.board.maps import load_board
from hfplan.board.places import find_place
from hfplan.engine.cards import patent
from hfplan.engine.state import LEO
from hfplan.files.documents import ONE_OR_MORE, Document, read_document
from hfplan.files.errors import InputError
from hfplan.planning.missions.cargo import Manifest
from hfplan.planning.missions.mission import MAX_GOALS, Mission
from hfplan.planning.missions.wording import parse_goal
from hfplan.planning.trip import DEFAULT_TURNS, Trip
from hfplan.rulebook.editions import DIAMONDS, HF4, find_edition
from hfplan.search.problem import MAX_TURNS
from hfplan.ship.card_file import Whole
from hfplan.ship.loading import Loaded, ShipSpec, load_ship
from hfplan.ship.ship import Ship
from hfplan.ship.ship_file import ShipFile, Texts

if TYPE_CHECKING:
    from hfplan.planning.game_ship import Seat

VERSION = 1
_OF_CHITS = ("chits", "chit_sites", "taken")
_OF_AQUA = ("aqua", "boost", "elevators")


class MissionFile(ShipFile):
    goals: Annotated[tuple[str, ...], ONE_OR_MORE, Field(min_length=1, max_length=MAX_GOALS)]
    origin: str = Field(LEO, alias="from")
    year: Annotated[Whole, Field(ge=1)] = 1
    max_turns: Annotated[Whole, Field(ge=1, le=MAX_TURNS)] = DEFAULT_TURNS
    aqua: Annotated[Whole, Field(ge=0)] | None = None
    boost: bool | None = None
    elevators: Texts = ()
    chits: Texts | None = None
    chit_sites: Texts | None = None
    taken: Texts = ()


@dataclass(frozen=True)
class MissionRead:
    mission: Mission
    loaded: Loaded[Ship | None]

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
        return (*self.loaded.notes, *[note] * (mission.boost and unpaid > 0))


def read_mission(
    path: str | os.PathLike[str],
    board: str | None = None,
    rules: str | None = None,
    seat: "Seat | None" = None,
) -> MissionRead:
    """`board` and `rules` override the file's. A game gives a ship, place or year left out."""
    document = read_document(path, MissionFile, VERSION)
    content = document.content
    loaded = _load_ship(document, board, rules, seat)
    if loaded.ship is None:
        mend = 'Add a line like cards = ["nasa"], or give a --game that has a rocket.'
        raise InputError("this mission has no ship", file=path, mend=mend)
    with document.at("from"):
        home = find_place(loaded.board, content.origin).id
    given, origin = content.model_fields_set, home
    if seat and "origin" not in given:
        origin = find_place(loaded.board, seat.place).id
    year = seat.year if seat and "year" not in given else content.year
    ship = replace(loaded.ship, name=content.name or loaded.ship.name)
    trip = Trip(loaded.board, ship, origin, loaded.situation, year, content.max_turns)
    if loaded.situation.edition == DIAMONDS:
        return MissionRead(
            _with_chits(document, Mission(trip, loaded.catalogue, ()), home, seat), loaded
        )
    _refuse(document, _OF_CHITS, "is for missions of Space Diamonds")
    manifest = Manifest(trip)
    for index, text in enumerate(content.goals):
        with document.at("goals", index):
            manifest.add(parse_goal(text, loaded.board, loaded.catalogue, home))
    mission = Mission(trip, loaded.catalogue, tuple(manifest.goals), tuple(manifest.waiting))
    with document.at("elevators"):
        elevators = tuple(dict.fromkeys(_elevator(text, trip) for text in content.elevators))
    in_play = seat and seat.ship and not content.cards
    boost = _boosts(document, origin == LEO and not (loaded.fuel_given or in_play))
    mission = replace(mission, elevators=elevators, boost=boost, aqua=content.aqua)
    return MissionRead(mission, loaded)


def _with_chits(
    document: Document[MissionFile], mission: Mission, home: str, seat: "Seat | None"
) -> Mission:
    from hfplan.planning.tour.goals import parse_errand
    from hfplan.planning.tour.mission_file import with_chits

    _refuse(document, _OF_AQUA, f"has no meaning in {DIAMONDS.title}")
    goals = []
    for index, text in enumerate(document.content.goals):
        with document.at("goals", index):
            goals.append(parse_errand(text, mission.trip.board, mission.catalogue, home))
    return with_chits(replace(mission, goals=tuple(goals)), document, seat)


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
    document: Document[MissionFile], board: str | None, rules: str | None, seat: "Seat | None"
) -> Loaded[Ship | None]:
    given = {key: value for key, value in document.content if key in ShipFile.model_fields}
    folder = os.path.dirname(document.file)
    given["card_files"] = [os.path.join(folder, name) for name in given["card_files"]]
    given["box"] = given["box"] and os.path.join(folder, given["box"])
    if rules:
        given["rules"] = find_edition(rules).name
    with document.at("rules"):
        edition = given["rules"] and find_edition(given["rules"])
    if edition == DIAMONDS and not (seat or given["cards"] or given["thrusters"]):
        given["thrusters"] = ["sail"]  # as in a plan
    if board:
        load_board(board)  # so that a fault in it is not laid on this file
    load = seat.load if seat else load_ship

    def fault(spec: ShipSpec) -> str | None:
        try:
            load(spec, None, board)
        except InputError as error:
            return error.cause
        return None

    spec = ShipSpec(**given)
    try:
        return load(spec, None, board, finds_fuel=True)
    except InputError as error:
        # The key at fault is the last one without which the error would not arise.
        for key in reversed(given):
            if fault(replace(spec, **{key: getattr(ShipSpec(), key)})) != error.cause:
                line = document.lines.of("as" if key == "craft" else key)
                raise (error if error.file else error.at(document.file, line)) from None
        raise
