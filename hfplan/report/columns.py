"""A small table inside an answer, whose long cells wrap and whose rows may each have a remark."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from hfplan.report.prose import Line, text_width

_GAP = "  "
_NARROWEST = 12


class Column(NamedTuple):
    title: str
    right: bool = False
    wraps: bool = False


def column_lines(
    columns: Sequence[Column], rows: Sequence[Sequence[str]], remarks: Sequence[str] = ()
) -> list[Line]:
    titles = [column.title for column in columns]
    widths = [max(map(cell_len, cells)) for cells in zip(titles, *rows, strict=True)]
    wrapping = [number for number, column in enumerate(columns) if column.wraps]
    while wrapping and sum(widths) + len(_GAP) * (len(widths) - 1) > text_width():
        widest = max(wrapping, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] -= 1

    def printed(cells: Sequence[str], style: str = "") -> list[Line]:
        wrapped = (Line(cell).wrapped(width) for cell, width in zip(cells, widths, strict=True))
        return [
            Line(lead=_GAP.join(map(_padded, parts, widths, columns)), style=style)
            for parts in zip_longest(*wrapped, fillvalue="")
        ]

    lines, indent = printed(titles, "bold"), " " * widths[0] + _GAP
    for cells, remark in zip_longest(rows, remarks):
        lines += [*printed(cells), *([Line(remark, indent, "dim")] if remark else [])]
    return lines


def _padded(text: str, width: int, column: Column) -> str:
    space = " " * (width - cell_len(text))
    return space + text if column.right else text + space
