"""The fuel strip by whole numbers, which are quick: a *notch* counts positions from mass 1."""

from functools import cache

from hfplan.ship import strip

RANKS = tuple(map(strip.rank, strip.POSITIONS))
FULL = len(strip.POSITIONS) - 1
FORK = strip.POSITIONS.index(strip.Mass(strip.MAX_DRY))  # above it the black line has two arms


@cache
def notch(mass: strip.Mass | int) -> int:
    return strip.POSITIONS.index(strip.Mass(min(mass, strip.MAX_WET)))


@cache
def along_red(wet: int, change: int) -> int:
    """So many red links on, but no further than the end of the strip."""
    return notch(strip.add_mass(strip.POSITIONS[wet], change))


@cache
def room(wet: int) -> int:
    """The tanks that the strip can still take."""
    return next(tanks for tanks in range(strip.MAX_WET) if along_red(wet, tanks) == FULL)


@cache
def whole_tanks(wet: int, dry: int) -> int:
    return int(strip.POSITIONS[wet]) - dry


def on_odd_arm(wet: int) -> bool:
    """Masses 25 to 31, each of which shares its rank with the even mass below."""
    return wet > FORK and (wet - FORK) % 2 == 0


def at_rank(rank: int, odd_arm: bool) -> int:
    return rank if rank <= FORK else min(2 * rank - FORK - 1 + odd_arm, FULL)
