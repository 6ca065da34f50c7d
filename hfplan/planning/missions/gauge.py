"""The fuel strip by whole numbers, which are quick: a *notch* counts positions from mass 1."""

from functools import cache, lru_cache

from hfplan.ship.strip import MAX_DRY, MAX_WET, Mass, Strip


class Gauge:
    def __init__(self, strip: Strip) -> None:
        self.strip = strip
        self.ranks = tuple(map(strip.index, strip.positions))
        self.full = len(strip.positions) - 1
        self._fork = strip.positions.index(Mass(MAX_DRY))  # above it the black line has two arms
        self._wholes = tuple(map(int, strip.positions))
        self.along_red = cache(self._along_red)

    def notch(self, mass: Mass | int) -> int:
        return self.strip.positions.index(Mass(min(mass, MAX_WET)))

    def _along_red(self, wet: int, change: int) -> int:
        """So many red links on, but no further than the end of the strip."""
        return self.notch(self.strip.add_mass(self.strip.positions[wet], change))

    def room(self, wet: int) -> int:
        """The tanks that the strip can still take."""
        return MAX_WET - self._wholes[wet]

    def whole_tanks(self, wet: int, dry: int) -> int:
        return self._wholes[wet] - dry

    def on_odd_arm(self, wet: int) -> bool:
        """Masses 25 to 31, each of which shares its rank with the even mass below."""
        return wet > self._fork and (wet - self._fork) % 2 == 0

    def at_rank(self, rank: int, odd_arm: bool) -> int:
        return rank if rank <= self._fork else min(2 * rank - self._fork - 1 + odd_arm, self.full)


@lru_cache(maxsize=8)
def gauge_of(strip: Strip) -> Gauge:
    return Gauge(strip)
