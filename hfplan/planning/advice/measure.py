"""The measure by which advice is ranked, with all its weights. docs/advice.md explains it."""

# The years from one mission's end to the next one's first step. Without them a trifle that takes
# one turn would outrank a factory.
OVERHEAD_YEARS = 6.0
YEARS_PER_AQUA = 0.25  # spent Aqua is missed later, even if it is in the Bank now
POINTS_PER_AQUA = 0.15  # for a mission that only earns
STRANDED_CREW_POINTS = 2.0  # the colonies and glory that a crew left far from home will not earn
PRODUCT_POINTS = 0.5  # for a black card that is brought home, or against one that is given up
WANTED_SITE_POINTS = 20  # for a factory on a site that wins the game; others then count nothing
YEARS_TO_FIND_A_CARD = 4.0  # another that would serve, if this auction is lost
USUAL_VALUE = 0.35  # of a factory mission; with time in hand, better cards are sought below it
SIDE_TRIP_VALUE = 0.3  # the least for a mission that builds no factory
YEARS_FOR_A_FACTORY = 16  # from the start of a search for its cards


def worth_launching(years_left: int) -> float:
    """The least value for which it is better to fly than to research."""
    return USUAL_VALUE if years_left >= YEARS_FOR_A_FACTORY else 0


def cost_in_years(years: float, aqua: float) -> float:
    return OVERHEAD_YEARS + years + YEARS_PER_AQUA * aqua


def value(points: float, years: int, aqua: int) -> float:
    """Expected victory points for each year spent."""
    return points / cost_in_years(years, aqua)
