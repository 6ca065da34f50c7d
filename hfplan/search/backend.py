"""Chooses the search: the compiled kernel, or the Python reference where that was not built."""

import importlib
import os
from collections.abc import Callable

from hfplan.search.problem import Problem, Solution

Solver = Callable[[Problem], Solution]


def _choose() -> tuple[Solver, bool]:
    if os.environ.get("HFPLAN_SEARCH") != "reference":
        try:
            return importlib.import_module("hfplan.search.kernel.search").solve, True
        except ImportError:
            pass
    from hfplan.search import reference

    return reference.solve, False


solve, COMPILED = _choose()
SEARCH_NAME = "Cython kernel" if COMPILED else "Python reference"
