"""Any result of the library, as the text or the JSON that its command prints."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from hfplan.api.advice import Advice, Appraisal
from hfplan.api.missions import MissionResult
from hfplan.api.rules import Ruling
from hfplan.api.scores import Scores
from hfplan.api.ships import CardAnswer, add_up_ship
from hfplan.api.sites import SiteAnswer
from hfplan.engine.plan.check import Verdict
from hfplan.engine.plan.save import position
from hfplan.engine.state import State
from hfplan.planning.landing.methods import Landing
from hfplan.planning.routes.front import Routes
from hfplan.planning.routes.loading import Loading
from hfplan.report import (
    advice,
    card,
    check,
    landing,
    loading,
    mission,
    routes,
    rules,
    score,
    ship,
    site,
    worth,
)
from hfplan.report.prose import Line, plain
from hfplan.ship.loading import LoadedShip


class _Report(NamedTuple):
    lines: Callable[[Any], Iterable[Line]]
    data: Callable[[Any], Any]


_REPORTS: dict[type, _Report] = {
    Routes: _Report(routes.routes_lines, routes.routes_json),
    Loading: _Report(loading.loading_lines, loading.loading_json),
    Landing: _Report(landing.landing_lines, landing.landing_json),
    MissionResult: _Report(mission.mission_lines, mission.mission_json),
    Advice: _Report(advice.advice_lines, advice.advice_json),
    Appraisal: _Report(worth.appraisal_lines, worth.appraisal_json),
    Ruling: _Report(
        lambda ruling: rules.finding_lines(ruling.book, ruling.finding, ruling.worked),
        lambda ruling: rules.finding_json(ruling.book, ruling.finding, ruling.worked),
    ),
    Verdict: _Report(check.check_lines, check.check_json),
    Scores: _Report(
        lambda scores: score.score_lines(scores.verdict),
        lambda scores: score.score_json(scores.verdict),
    ),
    State: _Report(check.state_lines, position),
    SiteAnswer: _Report(site.site_lines, site.site_json),
    CardAnswer: _Report(card.cards_lines, card.cards_json),
    LoadedShip: _Report(
        lambda loaded: ship.ship_lines(add_up_ship(loaded), loaded.notes),
        lambda loaded: ship.ship_data(add_up_ship(loaded), loaded.notes),
    ),
}


def to_text(result: object) -> str:
    """A result as its command prints it, 80 columns wide. A state is each player's position."""
    return plain(_report(result).lines(result))


def to_json(result: object) -> Any:
    """A result as the data that its command prints with --json. A state has a plan file's keys."""
    return _report(result).data(result)


def _report(result: object) -> _Report:
    for kind, report in _REPORTS.items():
        if isinstance(result, kind):
            return report
    raise TypeError(f"hfplan has no report for a {type(result).__name__}")
