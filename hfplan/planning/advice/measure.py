"""The measure by which advice is ranked, with all its weights. docs/advice.md explains it."""

# The years from one mission's end to the next one's first step. Without them a trifle that takes
# one turn would outrank a factory.
OVERHEAD_YEARS = 8.0
LAST_MISSIONS_YEARS = 22
LATE_OVERHEAD = 1.5  # more, for each year by which the end is nearer than that
YEARS_PER_AQUA = 0.25  # spent Aqua is missed later, even if it is in the Bank now
POINTS_PER_AQUA = 0.15  # for a mission that only earns
STRANDED_CREW_POINTS = 2.0  # the colonies and glory that a crew left far from home will not earn
PRODUCT_POINTS = 0.5  # for a black card that is brought home, or against one that is given up
TARGET_POINTS = 5.0  # more, for a mission that would meet a solitaire game's demand
YEARS_TO_FIND_A_CARD = 4.0  # another that would serve, if this auction is lost

# These decide between research and a launch, where the top cards are known.
POOR_FACTORY = (8, 14, 14)  # points, years and Aqua
SIDE_TRIP = (4, 5, 8)  # the least mission with no factory that is worth flying in mid-game
GAIN_FOR_RESEARCH = 1.08  # by which new cards must beat those held
AQUA_FOR_A_LAUNCH = 13
YEARS_FOR_A_FACTORY = 16  # from the start of a search for its cards
YEARS_FOR_ANY_FACTORY = 3


class Measure:
    """Expected victory points for each year spent, with so many years left to play."""

    def __init__(self, years_left: int) -> None:
        self.years_left = years_left
        # Years that are saved near the end can no longer be put to much use.
        late = min(max(LAST_MISSIONS_YEARS - years_left, 0), LAST_MISSIONS_YEARS // 2)
        self._overhead = OVERHEAD_YEARS + LATE_OVERHEAD * late

    def cost_in_years(self, years: float, aqua: float) -> float:
        return self._overhead + years + YEARS_PER_AQUA * aqua

    def value(self, points: float, years: float, aqua: float) -> float:
        return points / self.cost_in_years(years, aqua)

    @property
    def worth_launching(self) -> float:
        """The least value of a factory for which it is better to fly than to research."""
        return self.value(*POOR_FACTORY) if self.years_left >= YEARS_FOR_A_FACTORY else 0

    @property
    def worth_a_side_trip(self) -> float:
        return self.value(*SIDE_TRIP)
