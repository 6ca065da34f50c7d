"""The fuel strip with its positions numbered from mass 1, since whole numbers are quick."""

from functools import cache, lru_cache

from hfplan.ship.strip import MAX_DRY, MAX_WET, Mass, Strip


class StripIndex:
    def __init__(self, strip: Strip) -> None:
        self.strip = strip
        self.steps = tuple(map(strip.index, strip.positions))  # from mass 1 to each position
        self.full = len(strip.positions) - 1
        self._fork = strip.positions.index(Mass(MAX_DRY))  # above it the black line has two arms
        self._wholes = tuple(map(int, strip.positions))
        self.along_red = cache(self._along_red)

    def position(self, mass: Mass | int) -> int:
        return self.strip.positions.index(Mass(min(mass, MAX_WET)))

    def _along_red(self, wet: int, change: int) -> int:
        """The position so many red links on, but no further than the end of the strip."""
        return self.position(self.strip.add_mass(self.strip.positions[wet], change))

    def room(self, wet: int) -> int:
        """The tanks that the strip can still take."""
        return MAX_WET - self._wholes[wet]

    def whole_tanks(self, wet: int, dry: int) -> int:
        return self._wholes[wet] - dry

    def is_forked(self, wet: int) -> bool:
        """Whether it is mass 24 or more, where the black line has two arms."""
        return wet > self._fork

    def on_odd_arm(self, wet: int) -> bool:
        """Whether it is an odd mass from 25 to 31: as many steps up as the even mass below."""
        return self.is_forked(wet) and (wet - self._fork) % 2 == 0

    def at_steps(self, steps: int, odd_arm: bool) -> int:
        """The position so many steps above mass 1."""
        return (
            steps if steps <= self._fork else min(2 * steps - self._fork - 1 + odd_arm, self.full)
        )


@lru_cache(maxsize=8)
def index_of(strip: Strip) -> StripIndex:
    return StripIndex(strip)
