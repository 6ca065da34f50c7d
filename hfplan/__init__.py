"""A mission planner and rules engine for High Frontier.

The names in `__all__` are the library; docs/library.md has them, and the few public submodules.
Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hfplan.version import VERSION as __version__

if TYPE_CHECKING:
    from hfplan.api.advice import Advice, Appraisal, advise, worth
    from hfplan.api.missions import MissionResult, plan_mission
    from hfplan.api.request import TripRequest
    from hfplan.api.routes import fewest_tanks, find_routes, plan_fuel, reach, route_from
    from hfplan.api.rules import Ruling, look_up_rule
    from hfplan.api.scores import Scores, score
    from hfplan.api.ships import CardAnswer, load_ship, look_up_card
    from hfplan.api.sites import SiteAnswer, landing, look_up_site
    from hfplan.engine.action import parse_action
    from hfplan.engine.plan.check import check_plan
    from hfplan.engine.plan.read import parse_plan, read_plan
    from hfplan.engine.state import State
    from hfplan.engine.step import step
    from hfplan.files.errors import InputError
    from hfplan.planning.landing.methods import Landing
    from hfplan.planning.plans.plan import Plan
    from hfplan.planning.routes.front import Routes
    from hfplan.planning.routes.loading import Loading
    from hfplan.report.answers import to_json, to_text
    from hfplan.rulebook.violation import Violation

__all__ = [
    "Advice",
    "Appraisal",
    "CardAnswer",
    "InputError",
    "Landing",
    "Loading",
    "MissionResult",
    "Plan",
    "Routes",
    "Ruling",
    "Scores",
    "SiteAnswer",
    "State",
    "TripRequest",
    "Violation",
    "__version__",
    "advise",
    "check_plan",
    "fewest_tanks",
    "find_routes",
    "landing",
    "load_ship",
    "look_up_card",
    "look_up_rule",
    "look_up_site",
    "parse_action",
    "parse_plan",
    "plan_fuel",
    "plan_mission",
    "reach",
    "read_plan",
    "route_from",
    "score",
    "step",
    "to_json",
    "to_text",
    "worth",
]

_HOMES = {
    "api.advice": ("Advice", "Appraisal", "advise", "worth"),
    "api.missions": ("MissionResult", "plan_mission"),
    "api.request": ("TripRequest",),
    "api.routes": ("fewest_tanks", "find_routes", "plan_fuel", "reach", "route_from"),
    "api.rules": ("Ruling", "look_up_rule"),
    "api.scores": ("Scores", "score"),
    "api.ships": ("CardAnswer", "load_ship", "look_up_card"),
    "api.sites": ("SiteAnswer", "landing", "look_up_site"),
    "engine.action": ("parse_action",),
    "engine.plan.check": ("check_plan",),
    "engine.plan.read": ("parse_plan", "read_plan"),
    "engine.state": ("State",),
    "engine.step": ("step",),
    "files.errors": ("InputError",),
    "planning.landing.methods": ("Landing",),
    "planning.plans.plan": ("Plan",),
    "planning.routes.front": ("Routes",),
    "planning.routes.loading": ("Loading",),
    "report.answers": ("to_json", "to_text"),
    "rulebook.violation": ("Violation",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
