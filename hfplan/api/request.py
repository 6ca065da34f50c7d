"""The limits of a trip, as a player gives them. Every question about a trip takes one request."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Self, cast, get_args

from hfplan.board.places import destination_ids, find_place
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, listed, one_of
from hfplan.planning.plans.preference import Preference
from hfplan.planning.routes.trip import Trip, Visit
from hfplan.search.problem import MAX_TURNS
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship
from hfplan.ship.strip import parse_number

LAST_YEAR = 999
MAX_RESERVE = 99

# The least and the most of each whole number. None is no limit.
_RANGES = {
    "year": (1, LAST_YEAR),
    "max_turns": (1, MAX_TURNS),
    "arrive_by": (1, None),
    "max_hazards": (0, None),
    "reserve": (0, MAX_RESERVE),
}


@dataclass(frozen=True)
class TripRequest:
    """Checked as it is made. What is left out comes from the game, the file or the default."""

    year: int | None = None  # of the first turn
    max_turns: int | None = None
    arrive_by: int | None = None  # the last year in which to arrive
    max_hazards: int | None = None
    min_odds: Fraction | float | str | None = None  # "80%", 0.8 or "5/6"
    via: Sequence[str] = ()  # places, in order
    avoid: Sequence[str] = ()
    reserve: int = 0  # fuel steps to have aboard on arrival
    exact: bool = False  # lifts the bound on a Mag Sail's search
    prefer: str | None = None

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            check_number(name, getattr(self, name), least, most)
        read = {
            "min_odds": _odds(self.min_odds),
            "via": several("via", self.via),
            "avoid": several("avoid", self.avoid),
            "prefer": None if self.prefer is None else parse_preference(str(self.prefer)),
        }
        for name, value in read.items():
            object.__setattr__(self, name, value)

    def but(self, **limits: Any) -> Self:
        """The same request with some limits changed."""
        names = [field.name for field in fields(self)]
        for name in limits.keys() - set(names):
            mend = did_you_mean(name, names) or f"Use {listed(names, 'or')}."
            raise InputError(f'there is no limit called "{name}"', mend=mend)
        return replace(self, **limits) if limits else self

    def preference(self, default: Preference = "balanced") -> Preference:
        return cast(Preference, self.prefer or default)

    def trip(self, ship: LoadedShip[Ship], origin: str) -> Trip:
        """The trip of this ship from the place so named."""
        start = find_place(ship.board, origin).id
        return self.applied_to(Trip(ship.board, ship.ship, start, ship.situation))

    def applied_to(self, trip: Trip) -> Trip:
        """The trip with each limit that is given here in place of its own."""
        year = self.year or trip.year
        via = tuple(Visit(destination_ids(trip.board, place)) for place in self.via)
        return replace(
            trip,
            year=year,
            max_turns=self._turns(year) or trip.max_turns,
            max_hazards=trip.max_hazards if self.max_hazards is None else self.max_hazards,
            min_odds=trip.min_odds if self.min_odds is None else Fraction(self.min_odds),
            via=via or trip.via,
            avoid=frozenset(destination_ids(trip.board, *self.avoid)) or trip.avoid,
            reserve=self.reserve or trip.reserve,
            exact=self.exact or trip.exact,
        )

    def _turns(self, year: int) -> int | None:
        if self.arrive_by is None:
            return self.max_turns
        if self.arrive_by < year:
            cause = f"--arrive-by {self.arrive_by} is before the first turn, in year {year}"
            raise InputError(cause, mend="Give a later year, or an earlier --year.")
        return min(self.arrive_by - year + 1, self.max_turns or MAX_TURNS)


def check_number(name: str, value: object, least: int, most: int | None = None) -> None:
    """Refuse anything but None or a whole number in this range."""
    whole = isinstance(value, int) and not isinstance(value, bool)
    if value is None or (whole and least <= cast(int, value) <= (most or cast(int, value))):
        return
    span = f"from {least} to {most}" if most else f"of {least} or more"
    raise InputError(f"{value!r} will not do", place=name, mend=f"Give a whole number {span}.")


def several(name: str, texts: Iterable[str] | None) -> tuple[str, ...]:
    """Names given as a list, or one name by itself."""
    lone = isinstance(texts, str) or not isinstance(texts, Iterable | None)
    found: tuple[Any, ...] = (texts,) if lone else tuple(texts or ())
    for text in found:
        if not isinstance(text, str):
            raise InputError(f"{text!r} is not a name", place=name, mend="Give it as text.")
    return found


def parse_preference(text: str) -> Preference:
    return cast(Preference, one_of(text, get_args(Preference), "preference called"))


def _odds(given: Fraction | float | str | None) -> Fraction | None:
    if isinstance(given, float | Fraction) and 0 <= given <= 1:
        # The float 0.8 is a little over 4/5, and would shut out a route of exactly those odds.
        return Fraction(given).limit_denominator() if isinstance(given, float) else given
    return None if given in (None, "") else parse_odds(str(given))


def parse_odds(text: str) -> Fraction:
    """Read `80%`, `0.8` or `5/6`. A plain number over 1 can only be a percentage."""
    mend = "Write a chance like 80%, 0.8 or 5/6."
    try:
        figure = parse_number(text.strip().removesuffix("%"))
    except InputError as error:
        raise InputError(error.cause, place="--min-odds", mend=mend) from None
    odds = figure / 100 if "%" in text or (figure > 1 and "/" not in text) else figure
    if odds > 1:
        raise InputError(f"{text} is more than certain", place="--min-odds", mend=mend)
    return odds


NO_LIMITS = TripRequest()
