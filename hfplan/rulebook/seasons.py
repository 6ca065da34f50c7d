"""The sunspot cycle (K1, D2)."""

from typing import Literal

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
    """Its years in the first cycle."""
    return [year for year, each in enumerate(CYCLE, 1) if each == season]


def event_follows(year: int) -> bool:
    """Whether an event is rolled at the end of this year. Odd years is an unconfirmed reading."""
    return year % 2 == 1


def yellow_ends(year: int) -> bool:
    """Whether this is the last year of yellow, which clears the Kreutz Sungrazer."""
    return season_of(year) == "yellow" and season_of(year + 1) != "yellow"
