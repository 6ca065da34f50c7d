"""Puts a ruleset together from the packages that a plan names. Only those are imported."""

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, cast

from hfplan.board.maps import load_board
from hfplan.board.model import Board
from hfplan.engine import editions, modules
from hfplan.engine.core.rules import CoreRules
from hfplan.engine.ruleset import Ruleset
from hfplan.files.errors import InputError
from hfplan.files.names import fold, listed, one_of
from hfplan.rulebook.editions import EDITIONS, HF4, Edition, find_edition, find_house_rule
from hfplan.ship.catalogue import Catalogue, load_catalogue

if TYPE_CHECKING:
    from hfplan.ship.box import Box


def module_names() -> list[str]:
    """The modules' names in a plan: `module_1` is "1", and `quick_start` is "quick-start"."""
    return list(_packages(modules))


def modules_for(edition: str) -> list[str]:
    return list(find_edition(edition).modules)


def edition_names() -> list[str]:
    return list(EDITIONS)


def assemble(
    rules: str = HF4.name,
    module_list: Iterable[str | int] = (),
    house: Iterable[str] = (),
    board: Board | None = None,
    catalogue: Catalogue | None = None,
    box: "Box | None" = None,
) -> Ruleset:
    """The ruleset of an edition with some modules, on its own board unless another is given."""
    edition = find_edition(rules)
    names = tuple(sorted({_module_name(name) for name in module_list}))
    ruleset = rules_class(edition, names)(
        edition,
        names,
        frozenset(map(find_house_rule, house)),
        board or load_board(edition.board),
        catalogue or load_catalogue(),
    )
    if box:
        ruleset.use_box(box)
    return ruleset


@cache
def rules_class(edition: Edition, names: tuple[str, ...]) -> type[Ruleset]:
    """Stack the modules on the edition, so that a later one's hooks win (A2d)."""
    base = _rules_of(editions, edition.family) if edition.family in _packages(editions) else None
    layers = [_rules_of(modules, name) for name in names]
    for name, layer in zip(names, layers, strict=True):
        if name not in edition.modules:
            raise InputError(
                f"module {name} is not for the {edition.name} rules", mend="Remove it."
            )
        if missing := [needed for needed in layer.needs(names) if needed not in names]:
            cause = f"module {name} needs {listed(f'module {each}' for each in missing)}"
            raise InputError(cause, mend="Add to the list of modules.")
    return type("Rules", (*reversed(layers), base or CoreRules), {})


def _module_name(given: str | int) -> str:
    name = fold(str(given)).removeprefix("module").strip()
    return one_of(name, module_names(), "module called")


def _packages(folder: ModuleType) -> dict[str, str]:
    found = (p.name for p in pkgutil.iter_modules(folder.__path__) if not p.name.startswith("_"))
    return {name.removeprefix("module_").replace("_", "-"): name for name in sorted(found)}


def _rules_of(folder: ModuleType, name: str) -> type[Ruleset]:
    package = importlib.import_module(f"{folder.__name__}.{_packages(folder)[name]}")
    return cast(type[Ruleset], package.Rules)
