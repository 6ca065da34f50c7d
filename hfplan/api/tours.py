"""The fastest trip in Space Diamonds that collects some chits and returns to LEO."""

from collections.abc import Sequence
from dataclasses import dataclass

from hfplan.engine.modules.chits.keys import find_site
from hfplan.engine.state import State
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.trip import DEFAULT_TURNS
from hfplan.planning.tour import plans
from hfplan.planning.tour.diagnosis import why_no_tour
from hfplan.planning.tour.request import TourRequest, fewest_chits


@dataclass(frozen=True)
class TourResult:
    plan: Plan | None
    reason: str | None  # why there is none


def plan_tour(
    start: State,
    count: int | None = None,
    visit: Sequence[str] = (),
    max_turns: int = DEFAULT_TURNS,
    max_hazards: int | None = None,
    *,
    keep_chits: bool = False,
) -> TourResult:
    """Discover `count` chits, by default enough to return with, those of `visit` among them."""
    visits = frozenset(find_site(start, name, "--visit") for name in visit)
    wanted = fewest_chits(start, visits) if count is None else count
    request = TourRequest(start, wanted, visits, max_turns, max_hazards, keep_chits)
    plan = plans.plan_tour(request)
    return TourResult(plan, None if plan else why_no_tour(request))
