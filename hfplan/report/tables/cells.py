"""A cell as people read it, and as a spreadsheet should hold it."""

from fractions import Fraction

from hfplan.planning.tables.model import Cell
from hfplan.report.risk import percent
from hfplan.ship.strip import show_mass

_MASS_PLACES = 3


def shown(cell: Cell) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case int():
            return str(cell)
        case str():
            return printable(cell)
        case float():
            return percent(Fraction(cell))
        case _:
            return show_mass(cell)


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def number(cell: Cell) -> int | float | None:
    """The figure in a cell, if it holds one. A mass is a decimal, since 8 1/2 looks like a date."""
    if cell is None or isinstance(cell, bool | str):
        return None
    if isinstance(cell, int | float):
        return cell
    return int(cell) if cell.denominator == 1 else round(float(cell), _MASS_PLACES)
