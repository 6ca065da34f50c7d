"""Puts a ruleset together from the packages that a plan names. Only those are imported."""

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, cast

from hfplan.board.maps import load_board
from hfplan.board.model import Board
from hfplan.engine import core, editions, modules
from hfplan.engine.ruleset import Ruleset
from hfplan.files.errors import InputError
from hfplan.files.names import fold, listed, one_of
from hfplan.rulebook.editions import HF4, find_edition, find_house_rule
from hfplan.ship.catalogue import Catalogue, load_catalogue

if TYPE_CHECKING:
    from hfplan.ship.box import Box


def module_names() -> list[str]:
    """As a plan writes them: the package `module_1` is "1", and `quick_start` is "quick-start"."""
    return list(_packages(modules))


def modules_for(edition: str) -> list[str]:
    """This imports every module."""
    return [name for name in module_names() if _rules_of(modules, name).adds_to == edition]


def edition_names() -> list[str]:
    return [HF4.name, *_packages(editions)]


def assemble(
    rules: str = HF4.name,
    module_list: Iterable[str | int] = (),
    house: Iterable[str] = (),
    board: Board | None = None,
    catalogue: Catalogue | None = None,
    box: "Box | None" = None,
) -> Ruleset:
    """The ruleset of an edition with some modules, on its own board unless another is given."""
    edition = find_edition(one_of(rules, edition_names(), "rulebook called"))
    names = tuple(sorted({_module_name(name) for name in module_list}))
    ruleset = rules_class(edition.name, names)(
        edition,
        names,
        frozenset(map(find_house_rule, house)),
        board or load_board(edition.board),
        catalogue or load_catalogue(),
    )
    if box:
        ruleset.unpack(box)
    return ruleset


@cache
def rules_class(edition: str, names: tuple[str, ...]) -> type[Ruleset]:
    """Later modules come first, so that their hooks wrap the earlier ones' (A2d)."""
    base = core.Rules if edition == HF4.name else _rules_of(editions, edition)
    layers = [_rules_of(modules, name) for name in names]
    for name, layer in zip(names, layers, strict=True):
        if layer.adds_to != edition:
            raise InputError(f"module {name} is not for the {edition} rules", mend="Remove it.")
        if missing := [needed for needed in layer.needs(names) if needed not in names]:
            cause = f"module {name} needs {listed(f'module {each}' for each in missing)}"
            raise InputError(cause, mend="Add to the list of modules.")
    return type("Rules", (*reversed(layers), base), {})


def _module_name(given: str | int) -> str:
    name = fold(str(given)).removeprefix("module").strip()
    return one_of(name, module_names(), "module called")


def _packages(folder: ModuleType) -> dict[str, str]:
    found = (p.name for p in pkgutil.iter_modules(folder.__path__) if not p.name.startswith("_"))
    return {name.removeprefix("module_").replace("_", "-"): name for name in sorted(found)}


def _rules_of(folder: ModuleType, name: str) -> type[Ruleset]:
    package = importlib.import_module(f"{folder.__name__}.{_packages(folder)[name]}")
    return cast(type[Ruleset], package.Rules)
