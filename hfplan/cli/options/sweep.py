"""The options by which a table covers many places, ships, loads and years."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import PurePath
from typing import Annotated, Any, TypeVar

from hfplan.api.request import LAST_YEAR, TripRequest
from hfplan.api.tables import Places, TableShip, table_ship
from hfplan.cli.options.common import Texts, option
from hfplan.cli.options.completion import places
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.table import AllSpaces, numbers
from hfplan.cli.options.trip import TripOptions
from hfplan.ship.bare import MAX_FIGURE
from hfplan.ship.strip import MAX_WET

T = TypeVar("T")

_Files = Annotated[Texts, option("--ship", "FILE", "A ship file. Repeat it to compare ships.")]
_Masses = Annotated[Texts, option("--wet", "MASS", "Wet mass. Repeat it to compare loads.")]
_Tanks = Annotated[Texts, option("--tanks", "RANGE", "Tanks of fuel: 4, or 2-6 to compare.")]
_Years = Annotated[Texts, option("--year", "RANGE", "The year of the first turn: 5, or 1-12.")]


@dataclass(frozen=True)
class FleetOptions(ShipOptions):
    """The options for a ship, of which some repeat to compare ships and loads."""

    ship_file: _Files = None  # type: ignore[assignment]
    wet: _Masses = None  # type: ignore[assignment]
    tanks: _Tanks = None  # type: ignore[assignment]
    net_thrust: Annotated[
        Texts, option("--net-thrust", "RANGE", "With no ship: plain burns at 6, or at 3-8.")
    ] = None

    def each(self, *, finds_fuel: bool) -> Iterator[TableShip]:
        """Each ship at each load. One with no name takes its file's, and no two share a name."""
        shared = {key: value for key, value in vars(self).items() if key != "net_thrust"}
        files: dict[str, str] = {}
        for path, wet, tanks, thrust in product(
            _each(self.ship_file),
            _each(self.wet),
            _each(numbers(self.tanks, "--tanks", range(MAX_WET))),
            _each(numbers(self.net_thrust, "--net-thrust", range(MAX_FIGURE + 1))),
        ):
            one = ShipOptions(**{**shared, "ship_file": path, "wet": wet, "tanks": tanks})
            loaded = table_ship(one.setting(finds_fuel=finds_fuel), tanks, thrust).loaded
            if path:
                name = loaded.ship.name or PurePath(path).stem
                name += "" if files.setdefault(name, path) == path else f" ({path})"
                loaded = replace(loaded, ship=replace(loaded.ship, name=name))
            yield TableShip(loaded, tanks, thrust)


def _each(given: Sequence[T] | None) -> list[T | None]:
    return [*dict.fromkeys(given)] if given else [None]


@dataclass(frozen=True)
class YearsOptions(TripOptions):
    """The options for a trip, with any number of departure years."""

    year: _Years = None  # type: ignore[assignment]

    @property
    def years(self) -> list[int]:
        return numbers(self.year, "--year", range(1, LAST_YEAR + 1))

    def request(self) -> TripRequest:
        """The request for the first of the years."""
        return TripOptions(**{**vars(self), "year": next(iter(self.years), 1)}).request()


def _places(flag: str, help: str) -> Any:
    return option(flag, "PLACE", help, autocompletion=places)


@dataclass(frozen=True)
class PlacesOptions:
    origins: Annotated[
        Texts, _places("--from", "LEO by default; all is every site. Repeatable.")
    ] = None
    destinations: Annotated[Texts, _places("--to", "Every site by default. Repeatable.")] = None
    all_spaces: AllSpaces = False

    def chosen(self, place_in_game: str | None = None) -> Places:
        origins = self.origins or ([place_in_game] if place_in_game else [])
        return Places(origins, self.destinations or (), self.all_spaces)
