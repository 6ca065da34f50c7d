"""Which places and which routes a table shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from hfplan.board.descriptions import Description
from hfplan.board.model import Space
from hfplan.files.names import counted, listed
from hfplan.planning.routes.search_result import Cost

SIZES = range(1, 100)


@dataclass(frozen=True)
class Filters:
    """The places and routes that a table keeps. A filter left as None keeps them all."""

    sizes: Sequence[int] | None = None
    spectral: Sequence[str] | None = None
    hydrations: Sequence[int] | None = None
    zones: Sequence[str] | None = None
    can_prospect: bool = False
    can_leave: bool = False
    max_fuel: int | None = None
    max_burns: int | None = None
    where: Description | None = None

    def admits(self, space: Space) -> bool:
        """Whether a place passes, by what is printed on it."""
        of_sites = (
            (self.sizes, space.size),
            (self.spectral, space.spectral),
            (self.hydrations, space.hydration),
        )
        if self.where and not self.where.fits(space):
            return False
        return (self.zones is None or space.zone in self.zones) and all(
            wanted is None or (space.is_site and printed in wanted) for wanted, printed in of_sites
        )

    @property
    def seeks_spaces(self) -> bool:
        """Whether it asks for places that are not sites, such as exits."""
        return self.where is not None and not self.where.of_sites

    @property
    def limits_routes(self) -> bool:
        limits = self.max_fuel, self.max_burns
        return self.can_prospect or self.can_leave or limits != (None, None)

    def excess(self, cost: Cost) -> str | None:
        """The limit that this cost is over, in a sentence."""
        for spent, limit, unit in (
            (cost.fuel_steps, self.max_fuel, "fuel step"),
            (cost.burns, self.max_burns, "burn"),
        ):
            if limit is not None and spent > limit:
                return f"It takes {counted(spent, unit)}, and the limit is {limit}."
        return None

    def words(self) -> Iterator[str]:
        """Each filter in force, for the record of what made a table."""
        for limit, unit in ((self.max_fuel, "fuel step"), (self.max_burns, "burn")):
            if limit is not None:
                yield counted(limit, unit)
        for what, wanted in (
            ("size", self.sizes and _size_ranges(self.sizes)),
            ("spectral type", self.spectral),
            ("hydration", self.hydrations),
            ("zone", self.zones),
        ):
            if wanted is not None:
                yield f"{what} {listed(map(str, wanted), 'or')}"
        if self.where:
            yield self.where.text
        if self.can_prospect:
            yield "sites that it can prospect"
        if self.can_leave:
            yield "sites that it can leave again"


def _size_ranges(sizes: Sequence[int]) -> list[str]:
    """Sizes as they are asked for: `1`, `3 to 5`, `8 and up`."""
    words = []
    for _, run in groupby(enumerate(sorted(sizes)), lambda pair: pair[1] - pair[0]):
        first, *rest = (size for _, size in run)
        end = "and up" if SIZES[-1] in rest else f"to {max(rest, default=first)}"
        words.append(f"{first} {end}" if rest else str(first))
    return words
