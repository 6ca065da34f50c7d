"""The options that shape a table: its filters, columns and order, and where it goes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, get_args

from hfplan.board.model import Spectral
from hfplan.cli.options.common import Json, Texts, option
from hfplan.cli.options.ship import how_to_give_a_ship
from hfplan.cli.options.trip import Prefer, TripOptions, parse_preference
from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.planning.tables.burns import plain_notes, plain_ship
from hfplan.planning.tables.columns import FIELDS
from hfplan.planning.tables.entries import Departure, Target
from hfplan.planning.tables.filters import Filters
from hfplan.planning.tables.routes import RouteTable
from hfplan.report.tables.output import FORMATS, choose_format
from hfplan.rulebook.zones import ZONES
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship

_SIZES = range(1, 100)
_HYDRATIONS = range(5)
_SPAN = re.compile(r"([0-9]{1,6})\s*(?:(\+)|(?:-|\u2013|\.\.|to)\s*([0-9]{1,6}))?")
_RAYGUN = (
    "A raygun can also prospect without landing, from the space beside a site."
    " `reach --all-spaces --can-prospect` lists such spaces."
)

AllSpaces = Annotated[bool, option("--all-spaces", None, "Every space, not only the sites.")]


@dataclass(frozen=True)
class FilterOptions:
    """For a command under `@grouped`."""

    size: Annotated[Texts, option("--size", "RANGE", "Sites of this size: 3, 2-5 or 6+.")] = None
    spectral: Annotated[Texts, option("--spectral", "TYPES", "Of these types: C or C,M,V.")] = None
    hydration: Annotated[Texts, option("--hydration", "RANGE", "With this water: 4 or 2+.")] = None
    zone: Annotated[Texts, option("--zone", "ZONES", "In these zones: mars,ceres.")] = None
    can_prospect: Annotated[
        bool, option("--can-prospect", None, "Only where this stack can prospect.")
    ] = False
    can_leave: Annotated[
        bool, option("--can-leave", None, "Only where it can lift off again, unrefuelled.")
    ] = False
    max_fuel: Annotated[
        int | None, option("--max-fuel", "N", "The most fuel steps to spend.", min=0)
    ] = None
    max_burns: Annotated[
        int | None, option("--max-burns", "N", "The most burns to pay for.", min=0)
    ] = None

    def filters(self, ships: Sequence[Ship | None]) -> Filters:
        if self.max_fuel is not None and None in ships:
            raise InputError("plain burns use no fuel", place="--max-fuel", mend="Use --max-burns.")
        if self.can_prospect and not any(
            card.isru is not None for ship in ships if ship for card in ship.cards
        ):
            mend = "Add a robonaut or a crew with --card."
            raise InputError("no card aboard has an ISRU rating", place="--can-prospect", mend=mend)
        return Filters(
            numbers(self.size, "--size", _SIZES) or None,
            [one_of(t, get_args(Spectral), "spectral type") for t in words(self.spectral)] or None,
            numbers(self.hydration, "--hydration", _HYDRATIONS) or None,
            [one_of(zone, ZONES, "zone called") for zone in words(self.zone)] or None,
            self.can_prospect,
            self.can_leave,
            self.max_fuel,
            self.max_burns,
        )


@dataclass(frozen=True)
class SheetOptions:
    """For a command under `@grouped`."""

    prefer: Prefer = "fuel"
    front: Annotated[
        bool, option("--front", None, "Every route that no other beats, not only the best.")
    ] = False
    columns: Annotated[Texts, option("--columns", "A,B", f"Of {', '.join(FIELDS)}.")] = None
    sort: Annotated[
        Texts, option("--sort", "A,B", "Columns to sort by; -size puts the largest first.")
    ] = None
    output: Annotated[
        str | None, option("--output", "FILE", "Write a file, in the format of its extension.")
    ] = None
    format_: Annotated[str | None, option("--format", "FORMAT", f"{', '.join(FORMATS)}.")] = None
    as_json: Json = False

    @property
    def format(self) -> str:
        if self.as_json and not (self.format_ or self.output):
            return "json"
        chosen = choose_format(self.format_, self.output)
        if self.as_json and chosen != "json":
            raise InputError(f"both JSON and {chosen} were asked for", mend="Leave out --json.")
        return chosen

    def question(
        self,
        departures: Sequence[Departure],
        targets: Sequence[Target],
        filters: Filters,
        notes: Iterable[str],
        *,
        in_reach_only: bool,
    ) -> RouteTable:
        cards = (card for each in departures for card in each.trip.ship.cards)
        raygun = filters.can_prospect and any("raygun" in card.platforms for card in cards)
        return RouteTable(
            departures,
            targets,
            filters,
            parse_preference(self.prefer),
            words(self.columns),
            words(self.sort),
            self.front,
            in_reach_only,
            list(dict.fromkeys([*notes, *[_RAYGUN] * raygun])),
        )


def ship_or_burns(
    loaded: LoadedShip[Ship | None], net_thrust: int | None, bounds: TripOptions
) -> LoadedShip[Ship]:
    """The ship that was given, or the one that stands for plain burns."""
    if loaded.ship and net_thrust is not None:
        mend = "Give the ship or --net-thrust, not both."
        raise InputError("--net-thrust is for plain burns, with no ship", mend=mend)
    if net_thrust is not None and bounds.reserve:
        raise InputError("plain burns use no fuel", place="--reserve", mend="Give a ship.")
    ship = loaded.ship if net_thrust is None else plain_ship(net_thrust)
    if ship is None:
        how = how_to_give_a_ship(loaded.situation.edition)
        raise InputError("no ship was given", mend=f"{how}; or, for plain burns, --net-thrust N.")
    notes = loaded.notes if net_thrust is None else plain_notes(loaded.situation.edition)
    return replace(loaded, ship=ship, notes=notes)  # type: ignore[return-value]


def words(texts: Texts) -> list[str]:
    """Of an option that may be repeated, or given a list with commas."""
    return [word.strip() for text in texts or () for word in text.split(",") if word.strip()]


def numbers(texts: Texts, flag: str, allowed: range) -> list[int]:
    """`3`, `2-5`, `6+` or a list of those, in the order given."""
    mend = f"Write it like 3, 2-4, 3+ or 1,3, with numbers from {allowed[0]} to {allowed[-1]}."
    found: list[int] = []
    for word in words(texts) or texts or ():
        span = _SPAN.fullmatch(word)
        if not span:
            raise InputError(f'"{word:.40}" is not a number or a range', place=flag, mend=mend)
        low, high = int(span[1]), allowed[-1] if span[2] else int(span[3] or span[1])
        if low not in allowed or high not in allowed or low > high:
            raise InputError(f"{word} is out of range", place=flag, mend=mend)
        found += range(low, high + 1)
    return list(dict.fromkeys(found))
