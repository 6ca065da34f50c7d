"""The options by which a table covers many places, ships, loads and years."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import PurePath
from typing import Annotated, Any, NamedTuple, TypeVar

from hfplan.board.model import Board, Space
from hfplan.board.places import destination_ids, find_destinations
from hfplan.cli.options.common import Texts, option
from hfplan.cli.options.completion import places
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.table import AllSpaces, numbers, ship_or_burns
from hfplan.cli.options.trip import LAST_YEAR, TripOptions
from hfplan.files.errors import InputError
from hfplan.planning.tables.entries import Departure, Target
from hfplan.planning.tables.routes import check_size
from hfplan.ship.bare import MAX_FIGURE
from hfplan.ship.craft import tracks_fuel
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship
from hfplan.ship.strip import MAX_WET

T = TypeVar("T")

_ALL = "all"

_Files = Annotated[Texts, option("--ship", "FILE", "A ship file. Repeat it to compare ships.")]
_Masses = Annotated[Texts, option("--wet", "MASS", "Wet mass. Repeat it to compare loads.")]
_Tanks = Annotated[Texts, option("--tanks", "RANGE", "Tanks of fuel: 4, or 2-6 to compare.")]
_Years = Annotated[Texts, option("--year", "RANGE", "The year of the first turn: 5, or 1-12.")]


class Flown(NamedTuple):
    """A ship at one load of fuel, or plain burns at one net thrust."""

    loaded: LoadedShip[Ship]
    tanks: int | None
    net_thrust: int | None


@dataclass(frozen=True)
class FleetOptions(ShipOptions):
    """As for one ship, but these repeat."""

    ship_file: _Files = None  # type: ignore[assignment]
    wet: _Masses = None  # type: ignore[assignment]
    tanks: _Tanks = None  # type: ignore[assignment]
    net_thrust: Annotated[
        Texts, option("--net-thrust", "RANGE", "With no ship: plain burns at 6, or at 3-8.")
    ] = None

    def each(self, bounds: TripOptions, *, finds_fuel: bool) -> Iterator[Flown]:
        """A ship from a file is named after it, unless it has a name. No two share one."""
        shared = {key: value for key, value in vars(self).items() if key != "net_thrust"}
        files: dict[str, str] = {}
        for path, wet, tanks, thrust in product(
            _each(self.ship_file),
            _each(self.wet),
            _each(numbers(self.tanks, "--tanks", range(MAX_WET))),
            _each(numbers(self.net_thrust, "--net-thrust", range(MAX_FIGURE + 1))),
        ):
            one = ShipOptions(**{**shared, "ship_file": path, "wet": wet, "tanks": tanks})
            loaded = ship_or_burns(one.load(True, finds_fuel=finds_fuel), thrust, bounds)
            if path:
                name = loaded.ship.name or PurePath(path).stem
                name += "" if files.setdefault(name, path) == path else f" ({path})"
                loaded = replace(loaded, ship=replace(loaded.ship, name=name))
            yield Flown(loaded, tanks, thrust)


def _each(given: Sequence[T] | None) -> list[T | None]:
    return [*dict.fromkeys(given)] if given else [None]


@dataclass(frozen=True)
class YearsOptions(TripOptions):
    """As for one trip, but for any number of years."""

    year: _Years = None  # type: ignore[assignment]

    @property
    def years(self) -> list[int]:
        return numbers(self.year, "--year", range(1, LAST_YEAR + 1))

    def each(self) -> list[TripOptions]:
        return [TripOptions(**{**vars(self), "year": year}) for year in self.years or [1]]


def _places(flag: str, help: str) -> Any:
    return option(flag, "PLACE", help, autocompletion=places)


@dataclass(frozen=True)
class PlacesOptions:
    origins: Annotated[
        Texts, _places("--from", "LEO by default; all is every site. Repeatable.")
    ] = None
    destinations: Annotated[Texts, _places("--to", "Every site by default. Repeatable.")] = None
    all_spaces: AllSpaces = False

    def starts(self, board: Board) -> list[Space]:
        """A body stands for each of its sites."""
        found = (
            board.sites if _is_all(text) else find_destinations(board, text)
            for text in self.origins or ["leo"]
        )
        return list(dict.fromkeys(space for spaces in found for space in spaces))

    def targets(self, board: Board) -> list[Target]:
        """A body stands for the best of its sites."""
        texts = self.destinations or [_ALL]
        named = [destination_ids(board, t) for t in texts if not _is_all(t)]
        spaces = board if self.all_spaces else board.sites
        rest = [(s.id,) for s in spaces] if self.all_spaces or any(map(_is_all, texts)) else []
        return [Target(ids, ids in named) for ids in dict.fromkeys([*named, *rest])]

    def squared(self) -> "PlacesOptions":
        """A matrix runs between the same places, unless both sides are given."""
        either = self.origins or self.destinations or [_ALL]
        return replace(self, origins=either, destinations=self.destinations or either)


def _is_all(text: str) -> bool:
    return text.strip().lower() == _ALL


def _awaits_fuel(loaded: LoadedShip[Ship]) -> bool:
    """A rocket of Space Diamonds is dealt with its fuel aboard (iC1e)."""
    fuelled = loaded.fuel_given or loaded.ship.fuel_steps
    return tracks_fuel(loaded.ship, loaded.situation.edition) and not fuelled


def departures(
    starts: Sequence[Space], fleet: Sequence[Flown], years: Sequence[TripOptions], targets: int
) -> list[Departure]:
    """Every ship in every year from every start. A rocket with no fuel given takes the least."""
    check_size(len(starts) * len(fleet) * len(years), targets)
    if len({flown.loaded.situation.edition.name for flown in fleet}) > 1:
        raise InputError("these ships fly under different rules", mend="Choose with --rules.")
    if len({flown.loaded.situation.house for flown in fleet}) > 1:
        mend = "Give each house rule with --house, so that it holds for all."
        raise InputError("these ships fly under different house rules", mend=mend)
    alike = [
        Departure(
            bounds.trip(loaded, starts[0].id),
            thrust,
            tanks,
            least_fuel=thrust is None and _awaits_fuel(loaded),
        )
        for (loaded, tanks, thrust), bounds in product(fleet, years)
    ]
    return [
        each._replace(trip=replace(each.trip, origin=start.id))
        for start, each in product(starts, alike)
    ]
