"""Sorting a table's rows, by columns that it need not show."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from hfplan.files.names import fold
from hfplan.planning.tables.columns import Field
from hfplan.planning.tables.model import Cell, Row
from hfplan.rulebook.seasons import SEASONS
from hfplan.rulebook.zones import ZONES

T = TypeVar("T")

_OWN_ORDER: dict[str, Sequence[Cell]] = {"zone": ZONES, "season": SEASONS}


class Sorting(Generic[T]):
    """Sorts rows by named columns. A minus puts the greatest first, and blanks come last."""

    def __init__(self, keys: Sequence[str], find: Callable[[str], Field[T]]) -> None:
        self._keys = [(find(key.strip().lstrip("+-")), key.strip().startswith("-")) for key in keys]

    def row(self, facts: T, fields: Sequence[Field[T]]) -> Row:
        """The cells to show, and after them those to sort by, which `sorted` takes off again."""
        cells = [each.read(facts) for each in fields]
        return (*cells, *[each.read(facts) for each, _ in self._keys])

    def sorted(self, rows: Iterable[Row]) -> Iterator[Row]:
        if not self._keys:
            yield from rows
            return
        ordered = list(rows)
        for back, (each, descending) in enumerate(reversed(self._keys), 1):
            blank = [row for row in ordered if row[-back] is None]
            filled = (row for row in ordered if row[-back] is not None)
            ordered = sorted(filled, key=_key(each.name, -back), reverse=descending) + blank
        yield from (row[: -len(self._keys)] for row in ordered)


def _key(name: str, place: int) -> Callable[[Row], Any]:
    if name in _OWN_ORDER:
        return lambda row: _OWN_ORDER[name].index(row[place])
    return lambda row: fold(cell) if isinstance(cell := row[place], str) else cell
