"""The sunspot cycle (K1, D2)."""

from collections.abc import Collection
from typing import Literal

from hfplan.rulebook.editions import EVEN_EVENTS

Season = Literal["blue", "yellow", "red"]
SEASONS: tuple[Season, ...] = ("blue", "yellow", "red")

CYCLE: tuple[Season, ...] = (
    *("blue", "blue"),
    *("yellow", "yellow", "yellow", "yellow"),
    *("red", "red", "red", "red"),
    *("blue", "blue"),
)
CORE_GAME_YEARS = 48  # M1


def season_of(year: int) -> Season:
    """The season of a game year, the first being 1."""
    return CYCLE[(year - 1) % len(CYCLE)]


def years_of(season: Season) -> list[int]:
    """A season's years in the first sunspot cycle."""
    return [year for year, each in enumerate(CYCLE, 1) if each == season]


def event_follows(year: int, house: Collection[str]) -> bool:
    """Whether an event is rolled at the end of this year. Odd years is an unconfirmed reading."""
    return year % 2 == (0 if EVEN_EVENTS in house else 1)


def event_season(year: int) -> Season:
    """The season of the event that ends this year: the cube has moved on before the roll (D2)."""
    return season_of(year + 1)


def flare_may_follow(year: int, house: Collection[str]) -> bool:
    """Whether the event that ends this year can be a solar flare (K2d)."""
    return event_follows(year, house) and event_season(year) == "red"


def yellow_ends(year: int) -> bool:
    """Whether this is the last year of yellow, which clears the Kreutz Sungrazer."""
    return season_of(year) == "yellow" and season_of(year + 1) != "yellow"
