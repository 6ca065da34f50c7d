"""Reads a mission from its file or from goals alone, over a ship's options and a game."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from hfplan.board.places import find_place
from hfplan.engine.core.decks import in_hand
from hfplan.engine.modules.chits.keys import find_sites
from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit, ChitRace, chits_of, read_chit
from hfplan.engine.state import LEO
from hfplan.files.documents import ONE_OR_MORE, Document, read_document
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.planning.missions.goals import parse_chit_goal, parse_goal, split_goals
from hfplan.planning.missions.mission import MAX_GOALS, Mission
from hfplan.planning.missions.products import parse_product
from hfplan.planning.missions.start import new_mission
from hfplan.planning.plans.goal import Goal
from hfplan.planning.routes.trip import DEFAULT_TURNS, Trip
from hfplan.planning.stack_view import StackView
from hfplan.rulebook.editions import DIAMONDS, find_edition
from hfplan.search.problem import MAX_TURNS
from hfplan.ship.build import build_ship
from hfplan.ship.card_file import Whole
from hfplan.ship.edition_cards import FREIGHTER_CUBE, check_in_box, stand_in_notes, without_cube
from hfplan.ship.loading import LoadedShip, ShipSpec, laid_over, load_ship, not_overridden
from hfplan.ship.ship import Ship
from hfplan.ship.ship_file import ShipFile, Texts

VERSION = 1
_FREE_ACTIONS = ("drop", "jettison", "collect", "glory", "colonize", "use", "future")
_REMOTE = ("produce", "boost", "use", "sell", "deliver", "promote", "elevator", "future")
_OF_CHITS = ("chits", "chit_sites", "taken")
_OF_AQUA = ("aqua", "boost", "elevators", "products")


class MissionFile(ShipFile):
    goals: Annotated[tuple[str, ...], ONE_OR_MORE, Field(min_length=1, max_length=MAX_GOALS)] = ()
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
class ShipSource:
    """Where a mission's ship comes from, besides its file."""

    options: ShipSpec = field(default_factory=ShipSpec)  # they override the file
    ship_file: str | None = None  # it gives what the file leaves out
    map: str | None = None
    view: StackView | None = None  # a game gives what all the others leave out
    loaded: LoadedShip[Ship | None] | None = None  # it stands in place of all the others

    @property
    def is_only_a_game(self) -> bool:
        """Whether nothing but a game says which cards fly."""
        return bool(self.view) and not (
            self.options.cards or self.options.thrusters or self.ship_file
        )


@dataclass(frozen=True)
class MissionRead:
    mission: Mission
    loaded: LoadedShip[Ship | None]
    notes: tuple[str, ...]  # what was assumed


def read_mission(
    path: str | os.PathLike[str] | None,
    goals: Sequence[str],
    ship: ShipSource,
    origin: str | None = None,
    limit: Callable[[Trip], Trip] = lambda trip: trip,
) -> MissionRead:
    """`goals` and `origin` override the file, and `limit` lays other limits over its trip."""
    reader = _Reader(read_document(path, MissionFile, VERSION) if path else None, ship.view)
    if goals:
        reader.override(goals=tuple(goal for text in goals for goal in split_goals(text)))
    if origin:
        reader.override(origin=origin)
    return reader.read(ship, limit)


class _Reader:
    def __init__(self, document: Document[MissionFile] | None, view: StackView | None) -> None:
        self._document, self._view = document, view
        self._content = document.content if document else MissionFile.model_validate({})
        self._overridden: set[str] = set()

    def override(self, **keys: object) -> None:
        self._content = self._content.model_copy(update=keys)
        self._overridden |= {"from" if key == "origin" else key for key in keys}

    @contextmanager
    def _at(self, key: str, *within: int) -> Iterator[None]:
        """Give an error the line of this key, if it came from the file."""
        if self._document and key not in self._overridden:
            with self._document.at(key, *within):
                yield
        else:
            yield

    def _gives(self, key: str) -> bool:
        return key in self._content.model_fields_set

    def _refuse(self, keys: tuple[str, ...], why: str) -> None:
        for key in filter(self._gives, keys):
            with self._at(key):
                raise InputError(f'"{key}" {why}', mend="Leave it out.")

    def read(self, source: ShipSource, limit: Callable[[Trip], Trip]) -> MissionRead:
        content, view, options = self._content, self._view, source.options
        loaded = source.loaded or self._load_ship(options, source.ship_file, source.map)
        counts_chits = loaded.situation.edition.chit_race
        if counts_chits:
            self._refuse(_OF_AQUA, f"has no meaning in {DIAMONDS.title}")
        else:
            self._refuse(_OF_CHITS, f"is for missions of {DIAMONDS.title}")
        ship = loaded.ship or build_ship(strip=loaded.situation.strip)
        ship = replace(ship, name=content.name or ship.name)
        with self._at("from"):
            origin = home = find_place(loaded.board, content.origin).id
        if view and not self._gives("origin"):
            origin = find_place(loaded.board, view.place).id
        goals = list(self._goals(loaded, home, parse_chit_goal if counts_chits else parse_goal))
        self._check_ship(ship, goals[0])
        year = _first_year(goals[0], view) if view and not self._gives("year") else content.year
        trip = limit(Trip(loaded.board, ship, origin, loaded.situation, year, content.max_turns))
        in_play = view and view.ship and not (content.cards or options.cards or source.ship_file)
        cube = FREIGHTER_CUBE in ship.cards  # which only production starts
        is_new = origin == LEO and not (loaded.fuel_given or in_play or cube or counts_chits)
        boost = self._boosts(is_new)
        mission = new_mission(
            trip,
            loaded.catalogue,
            goals,
            view=view,
            boost=boost,
            elevators=self._elevators(trip),
            products=self._products(trip, loaded),
            at=lambda number: self._at("goals", number),
        )
        mission = self._with_chits(mission) if counts_chits else replace(mission, aqua=content.aqua)
        notes = (*_hand_notes(mission, view), *_ship_notes(mission, loaded, boost))
        return MissionRead(mission, loaded, notes)

    def _goals(
        self, loaded: LoadedShip[Ship | None], home: str, parse: Callable[..., Goal]
    ) -> Iterator[Goal]:
        texts, situation = self._content.goals, loaded.situation
        if not 1 <= len(texts) <= MAX_GOALS:
            file = self._document.file if self._document else None
            mend = f'Give from 1 to {MAX_GOALS}, like --goal "land on mars" or goals = ["return"].'
            raise InputError(f"this mission has {len(texts) or 'no'} goals", file=file, mend=mend)
        own = list(loaded.ship.cards) if loaded.ship else []
        if view := self._view:
            state, player = view.game.state, view.stack.owner
            own += state.players[player].hand
            own += (card for stack in state.stacks_of(player) for card in stack.cards)
        for number, text in enumerate(texts):
            with self._at("goals", number):
                goal = parse(text, loaded.board, loaded.catalogue.preferring(own), home)
                if situation.box:
                    for card in goal.cards:
                        check_in_box(card, situation.edition, situation.box)
            yield goal

    def _check_ship(self, ship: Ship, first: Goal) -> None:
        """A mission that begins with what a factory or another stack does needs no ship."""
        remote = first.verb in _REMOTE or first.method == "isotope"
        if without_cube(ship.cards) or ship.mass or remote:
            return
        cause, mend = (
            "this mission has no ship",
            'Give its cards with --card, or begin with "boost CARD, ...".',
        )
        if self._document:
            mend = 'Add a line like cards = ["nasa"], or give a --game that has a rocket.'
        if ship.cards:
            cause = "a freighter exists only while it has cargo"
            mend = 'Name its cargo in cards, or begin with a "produce" goal.'
        raise InputError(cause, file=self._document.file if self._document else None, mend=mend)

    def _boosts(self, possible: bool) -> bool:
        if self._content.boost and not possible:
            with self._at("boost"):
                cause = "only a new ship that starts in LEO with no fuel can be boosted"
                raise InputError(cause, mend="Remove this line, or the fuel.")
        return possible and self._content.boost is not False

    def _elevators(self, trip: Trip) -> list[tuple[str, str]]:
        with self._at("elevators"):
            return [_elevator(text, trip) for text in self._content.elevators]

    def _products(self, trip: Trip, loaded: LoadedShip[Ship | None]) -> dict[str, str]:
        if not trip.situation.edition.factory_products:
            self._refuse(("products",), "is for missions of the 2010 game")
        products: dict[str, str] = {}
        for index, text in enumerate(self._content.products):
            with self._at("products", index):
                site, card = parse_product(text, trip, loaded.catalogue)
                if site in products or card in products.values():
                    cause = "a factory has one product, and a card is the product of one factory"
                    raise InputError(cause, mend="Remove this one.")
                products[site] = card
        return products

    def _with_chits(self, mission: Mission) -> Mission:
        """The file's chits replace the game's, but the sites that it calls taken are added."""
        content, view, start, trip = self._content, self._view, mission.start, mission.trip
        hunt = view.game.state.part(ChitRace) if view else ChitRace()
        if view and view.stack.owner in hunt.returned:
            cause = f"{view.stack.owner} has returned to LEO already"
            raise InputError(cause, mend="There is nothing to plan.")
        chits, placed = chits_of(view.game.state, view.stack.owner) if view else (), hunt.placed
        if content.chits is not None:
            with self._at("chits"):
                chits = tuple(map(read_chit, content.chits))
        chits += (Chit(ISOFUEL),) * trip.ship.isofuel
        if content.chit_sites is not None:
            with self._at("chit_sites"):
                placed = find_sites(start, content.chit_sites, "chit_sites")
        with self._at("taken"):
            taken = hunt.taken | find_sites(start, content.taken, "taken")
        start = start.with_part(ChitRace(placed, taken, {start.active: chits} if chits else {}))
        return replace(mission, start=start, trip=replace(trip, ship=replace(trip.ship, isofuel=0)))

    def _load_ship(
        self, options: ShipSpec, ship_file: str | None, board: str | None
    ) -> LoadedShip[Ship | None]:
        document, view = self._document, self._view
        load = view.load if view else load_ship

        def load_as(spec: ShipSpec) -> LoadedShip[Ship | None]:
            shipless = not (view or ship_file or spec.cards or spec.thrusters)
            if shipless and spec.rules and find_edition(spec.rules).chit_race:
                spec = replace(spec, thrusters=["sail"])  # as in a plan
            return load(spec, ship_file, board, finds_fuel=True)

        def fault(spec: ShipSpec) -> str | None:
            try:
                load_as(spec)
            except InputError as error:
                return error.cause
            return None

        if not document:
            return load_as(options)
        saved = {key: value for key, value in document.content if key in ShipFile.model_fields}
        folder = os.path.dirname(document.file)
        saved["card_files"] = [os.path.join(folder, name) for name in saved["card_files"]]
        saved["box"] = saved["box"] and os.path.join(folder, saved["box"])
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


def _first_year(goal: Goal, view: StackView) -> int:
    """The year of the ship's next move, unless the goal can still be met in this turn."""
    state = view.game.state
    if view.stack.owner != state.active:
        return view.year
    on_the_spot = not goal.places or view.place in goal.places or goal.verb in _REMOTE
    able = goal.verb in _FREE_ACTIONS or (goal.verb != "reach" and not state.turn.operations)
    chits = state.rules.edition.chit_race and not state.turn.operations
    return state.year if chits or (on_the_spot and able) else view.year


def _elevator(text: str, trip: Trip) -> tuple[str, str]:
    end = find_place(trip.board, text)
    cables = [(a, b) for a, b in trip.board.elevators if b and end.id in (a, b)]
    if len(cables) != 1 or "1" not in trip.situation.edition.modules:
        mend = "Name the site at the foot of an elevator of Module 1 (1B9a)."
        raise InputError(f"no one elevator leads from {end.name or end.id} to a space", mend=mend)
    if not any(place in trip.situation.factories for place in cables[0]):
        mend = "Add the one that you may use to factories."
        raise InputError("an elevator needs a factory at one end (1B9f)", mend=mend)
    return cables[0]


def _hand_notes(mission: Mission, view: StackView | None) -> Iterator[str]:
    """Name the cards that the plan takes from a hand that does not hold them."""
    if view:
        game, owner = view.game.state, view.stack.owner
        made = (
            card
            for goal in mission.goals
            if goal.verb in ("produce", "boost")
            for card in goal.cards
        )
        wanted = (card for card in (*mission.boosted, *made) if card.deck != "crew")
        lacking = [
            card.name
            for card in dict.fromkeys(wanted)
            if not in_hand(game, owner, card) and in_hand(mission.start, mission.start.active, card)
        ]
        if lacking:
            yield f"Not in your hand, as this plan needs: {listed(lacking)}."


def _ship_notes(mission: Mission, loaded: LoadedShip[Ship | None], boost: bool) -> Iterator[str]:
    """The ship's own notes, with the stand-ins among the cards that join it later."""
    ship, box = mission.trip.ship, mission.trip.situation.box
    own = set(stand_in_notes(ship, loaded.catalogue, box))
    yield from (note for note in loaded.notes if note not in own)
    every = replace(ship, cards=tuple(dict.fromkeys(mission.cards)))
    yield from stand_in_notes(every, loaded.catalogue, box)
    crews = (card for card in ship.cards if card.deck == "crew")
    paid = {*crews, *mission.boosted, *mission.loaded}
    if boost and (unpaid := ship.mass - sum(card.mass for card in paid)) > 0:
        yield f"Mass {unpaid} is not white-side cards, so it is taken to be in LEO and paid for."
