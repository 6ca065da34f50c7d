"""Picks the stacks to search for: by a guess, then by a rough search, then in the true years."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from hfplan.engine.core.claims import free_disks
from hfplan.engine.modules.hermes_fall import is_dirt_rocket
from hfplan.engine.state import LEO
from hfplan.planning.advice import measure
from hfplan.planning.advice.candidates import Candidate, drives
from hfplan.planning.advice.estimates import Estimate, Estimator, Floor, Limits

# The stacks that are searched roughly, with and without a factory, and then in the true years.
MOST_BUILDERS = 8
MOST_OTHERS = 5
MOST_DATED = 4
_MARGIN = 0.85  # by which a rough estimate may be short
_SPARE_YEARS = 3  # beyond a rough estimate's, to let flares pass
_YEARS_UNDER_WAY = 12
_GLORY_TRIP_POINTS = 2.0  # a chit that is worth more takes so much longer that it ranks no higher

Progress = Callable[[int, int], None]


class Screened(NamedTuple):
    estimates: list[Estimate]  # the best first
    complete: bool  # False if a stack that might have ranked was not searched


def screen(estimator: Estimator, sites: int, progress: Progress | None = None) -> Screened:
    """Estimates in the true years, down to the best for so many sites."""
    stacks, left_out = _likeliest(estimator, True, MOST_BUILDERS)
    if estimator.gains.wanted:
        limits = {each: Limits(estimator.years_left) for each in stacks[:MOST_DATED]}
    else:
        others, more = _likeliest(estimator, False, MOST_OTHERS)
        floor, ceiling = Floor(sites, _MARGIN), _ceiling(estimator)
        limits = _limits(_rough(estimator, [*stacks, *others], floor, progress), sites)
        left_out = [each for each in (*left_out, *more) if ceiling(each) > floor.value]
        # A ship that is on its way may have further to go than a rough search looks.
        for flying in [each for each in stacks if each.origin != LEO and not each.operations][:1]:
            limits[flying] = Limits(_YEARS_UNDER_WAY)
    floor = Floor(sites, _MARGIN)
    found = [e for each, most in limits.items() for e in estimator.estimates(each, floor, most)]
    return Screened(_best_first(found), not left_out)


def best_factory(estimator: Estimator, most: int, least: float = 0) -> Estimate | None:
    """A rough estimate, from so many of the likeliest stacks. Its value is over `least`."""
    stacks, _ = _likeliest(estimator, True, most)
    floor = Floor(1, 1, least)
    if estimator.gains.wanted:
        limits = Limits(estimator.years_left)
        found = _best_first(
            e for each in stacks[:2] for e in estimator.estimates(each, floor, limits)
        )
    else:
        found = _rough(estimator, stacks, floor)
    return next((each for each in found if each.venture.industrializes), None)


def factory_sites(estimator: Estimator) -> set[str]:
    """The sites on which a factory could be built, by the likeliest stacks' rough searches."""
    stacks, _ = _likeliest(estimator, True, MOST_BUILDERS)
    found = (estimate for each in stacks for estimate in estimator.estimates(each, Floor(1, 0)))
    return {each.venture.site for each in found if each.venture.industrializes}


def _likeliest(
    estimator: Estimator, factory: bool, most: int
) -> tuple[list[Candidate], list[Candidate]]:
    """The `most` likeliest stacks, and the next if any. Hermes takes a dirt rocket too (V5c)."""
    able = estimator.candidates(factory)
    if estimator.gains.wanted:
        able = (
            each for each in able if any(is_dirt_rocket(d.thruster) for d in drives(each.cards))
        )
    first = list(islice(able, most + 1))
    return first[:most], first[most:]


def _rough(
    estimator: Estimator,
    stacks: Sequence[Candidate],
    floor: Floor,
    progress: Progress | None = None,
) -> list[Estimate]:
    found: list[Estimate] = []
    ceiling = _ceiling(estimator)
    for done, candidate in enumerate(stacks, 1):
        if ceiling(candidate) > floor.value:
            found += estimator.estimates(candidate, floor)
        if progress:
            progress(done, len(stacks) + 1)
    return _best_first(each for each in found if each.value >= floor.value)


def _best_first(estimates: Iterable[Estimate]) -> list[Estimate]:
    return sorted(estimates, key=lambda estimate: -estimate.value)


def _limits(rough: list[Estimate], sites: int) -> dict[Candidate, Limits]:
    """The best stacks, each with the years and the loads that its good estimates take."""
    limits: dict[Candidate, Limits] = {}
    listed: dict[str, float] = {}
    for each in rough:
        best = listed.setdefault(each.venture.site, each.value)
        is_wanted = len(listed) <= sites and each.value >= best * _MARGIN
        if each.candidate in limits or (is_wanted and len(limits) < MOST_DATED):
            years, loads = limits.get(each.candidate, Limits(0, 0))
            load = each.departure.launch.loads.index(each.departure.load)
            limits[each.candidate] = Limits(
                max(years, each.years + _SPARE_YEARS), max(loads, load + 3)
            )
    return limits


def _ceiling(estimator: Estimator) -> Callable[[Candidate], float]:
    """Make a function for about the most that a stack could be worth, with an instant flight."""
    state, gains = estimator.state, estimator.gains
    colony = max(map(gains.colony, state.owned(state.active, "factory")), default=0)
    building = max(gains.colony(site.id) for site in state.board.sites) + 1

    def ceiling(candidate: Candidate) -> float:
        cards, builds = candidate.cards, candidate.builds_factory
        crewed = max(colony + 1, _GLORY_TRIP_POINTS)
        crewed += measure.STRANDED_CREW_POINTS if candidate.origin != LEO else 0
        points = building if builds else crewed if any(card.human for card in cards) else 1
        points += measure.PRODUCT_POINTS * sum(card.side == "black" for card in cards)
        if any("raygun" in card.platforms for card in cards):
            points += free_disks(state, state.active)
        points += gains.for_target(points + _GLORY_TRIP_POINTS)
        return estimator.measure.value(
            points, max(candidate.operations + builds, 1), candidate.aqua
        )

    return ceiling
