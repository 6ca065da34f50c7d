"""A table in aligned columns, for a terminal or a pipe."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from rich.cells import cell_len

from hfplan.planning.tables.model import Column, Table
from hfplan.report.prose import PIPED_WIDTH, Line
from hfplan.report.tables.cells import printable, shown

_MEASURED = 2000  # rows that set the columns' widths; the rest stream
_GAP = "  "
_INDENT = "    "
_LEAST_PROSE = 36
_WIDEST_LABEL = 33  # in a terminal, a longer one takes a line of its own

Texts = Sequence[str]


def text(table: Table, width: int | None = None) -> Iterator[str]:
    """The table as text, wrapped and split to any `width`. Without one, a row is a line."""
    rows = ([shown(cell) for cell in row] for row in table.rows)
    first = list(islice(rows, _MEASURED))
    record = [Line(value, lead=f"{label}:".ljust(9)) for label, value in table.about]
    yield from _wrapped([Line(table.title), *record], width)
    if first:
        layout = _Layout(table.columns, first, width)
        blocks = layout.blocks()
        if len(blocks) > 1:
            first += rows
        for block in blocks:
            yield "\n"
            yield from layout.lines(block, chain(first, rows))
    if table.findings.empty:
        yield "\n"
        yield from _wrapped([Line(table.findings.empty)], width)
    if table.findings.notes:
        yield "\n"
        yield from _wrapped((Line(note, lead="Note: ") for note in table.findings.notes), width)


def _wrapped(lines: Iterable[Line], width: int | None) -> Iterator[str]:
    return (f"{row}\n" for line in lines for row in line.wrapped(width or PIPED_WIDTH))


class _Layout:
    """Sets figures and names in columns. Prose runs on from the last filled cell."""

    def __init__(
        self, columns: Sequence[Column], sample: list[list[str]], width: int | None
    ) -> None:
        self.columns, self.width = columns, width
        self.headings = [printable(column.heading) for column in columns]
        self.widths = [
            max(map(cell_len, cells)) for cells in zip(self.headings, *sample, strict=True)
        ]
        for n, column in enumerate(columns):
            if width and column.names_row and self._span(range(len(columns)), " ") > width:
                self.widths[n] = min(self.widths[n], _WIDEST_LABEL, width // 2)
        self.prose = [n for n, column in enumerate(columns) if column.kind == "prose"]
        self.aligned = [n for n in range(len(columns)) if n not in self.prose]
        room = width or PIPED_WIDTH
        tight = self._span(self.aligned, " ") <= room < self._span(self.aligned, _GAP)
        self.gap = " " if tight else _GAP

    def _span(self, places: Sequence[int], gap: str) -> int:
        return sum(self.widths[n] + len(gap) for n in places) - len(gap)

    def blocks(self) -> list[list[int]]:
        """Columns that fit side by side. Each block repeats those that name a row."""
        if self.width is None or self._span(self.aligned, self.gap) <= self.width:
            return [self.aligned + self.prose]
        names = [n for n in self.aligned if self.columns[n].names_row] or self.aligned[:1]
        blocks: list[list[int]] = []
        for n in (n for n in self.aligned if n not in names):
            if blocks and self._span([*blocks[-1], n], self.gap) <= self.width:
                blocks[-1].append(n)
            else:
                blocks.append([*names, n])
        *most, last = blocks or [names]
        return [*most, last + self.prose]

    def lines(self, block: Sequence[int], rows: Iterable[Texts]) -> Iterator[str]:
        aligned = [n for n in block if n not in self.prose]
        prose = block[len(aligned) :]
        # A reason stands where the figures would, so it needs no heading.
        titles = " ".join(self.headings[n] for n in prose if self.columns[n].key != "why")
        yield from self._line(aligned, self.headings, titles)
        yield from self._line(aligned, ["-" * width for width in self.widths], "-" * len(titles))
        for row in rows:
            yield from self._line(aligned, row, " ".join(row[n] for n in prose if row[n]))

    def _line(self, aligned: Sequence[int], row: Texts, words: str) -> Iterator[str]:
        if self.width:
            long = [
                n
                for n in aligned
                if self.columns[n].names_row and cell_len(row[n]) > self.widths[n]
            ]
            yield from _wrapped((Line(row[n]) for n in long), self.width)
            row = ["  ..." if n in long else cell for n, cell in enumerate(row)]
        line = self._cells(aligned, row)
        if not words:
            yield f"{line.rstrip()}\n"
            return
        filled = max((count for count, n in enumerate(aligned, 1) if row[n]), default=0)
        line = self._cells(aligned[:filled], row) + _GAP
        if self.width is None or cell_len(line + words) <= self.width:
            yield f"{line}{words}\n"
        elif self.width - cell_len(line) >= _LEAST_PROSE:
            yield from _wrapped([Line(words, lead=line)], self.width)
        else:
            yield f"{line.rstrip()}\n"
            yield from _wrapped([Line(words, lead=_INDENT)], self.width)

    def _cells(self, places: Sequence[int], row: Texts) -> str:
        cells = []
        for n in places:
            padding = " " * (self.widths[n] - cell_len(row[n]))
            cells.append(padding + row[n] if self.columns[n].kind == "figure" else row[n] + padding)
        return self.gap.join(cells)
