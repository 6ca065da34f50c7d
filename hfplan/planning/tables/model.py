"""A table, whatever it is written as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

# A Fraction is a mass, a float is a chance, and None is a blank.
Cell = str | int | bool | Fraction | float | None
Row = tuple[Cell, ...]
# A label says what its row is about. Prose may run to a sentence or more.
Kind = Literal["label", "name", "figure", "prose"]


@dataclass(frozen=True, slots=True)
class Column:
    key: str  # in JSON
    heading: str
    kind: Kind = "figure"

    @property
    def names_row(self) -> bool:
        return self.kind == "label"


@dataclass
class Findings:
    """What is known only once the rows have been read."""

    complete: bool = True  # False if any search met a bound
    in_reach: int = 0  # rows or cells that answer yes
    empty: str | None = None  # why there are no rows
    notes: list[str] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        return [self.empty, *self.notes] if self.empty else self.notes


@dataclass(frozen=True)
class Table:
    """A table whose rows are worked out as they are read, so they can be read only once."""

    title: str
    about: Sequence[tuple[str, str]]  # the ship, year, rules and version that made it
    columns: Sequence[Column]
    rows: Iterable[Row]
    findings: Findings = field(default_factory=Findings)
