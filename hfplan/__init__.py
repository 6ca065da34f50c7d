"""A mission planner and rules engine for High Frontier.

The names in `__all__` are the library; docs/library.md describes them. Every submodule is private.
Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hfplan.version import VERSION as __version__

if TYPE_CHECKING:
    from hfplan.api.routes import fewest_tanks, find_routes, reach
    from hfplan.api.ships import load_ship
    from hfplan.engine.action import parse_action
    from hfplan.engine.plan.check import check_plan
    from hfplan.engine.plan.read import parse_plan, read_plan
    from hfplan.engine.step import step
    from hfplan.files.errors import InputError
    from hfplan.rulebook.violation import Violation

__all__ = [
    "InputError",
    "Violation",
    "__version__",
    "check_plan",
    "fewest_tanks",
    "find_routes",
    "load_ship",
    "parse_action",
    "parse_plan",
    "reach",
    "read_plan",
    "step",
]

_HOMES = {
    "api.routes": ("fewest_tanks", "find_routes", "reach"),
    "api.ships": ("load_ship",),
    "engine.action": ("parse_action",),
    "engine.plan.check": ("check_plan",),
    "engine.plan.read": ("parse_plan", "read_plan"),
    "engine.step": ("step",),
    "files.errors": ("InputError",),
    "rulebook.violation": ("Violation",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
