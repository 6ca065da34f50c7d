"""The plain-text exports: CSV, TSV, JSON and Markdown."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from hfplan.planning.tables.model import Cell, Table
from hfplan.report.tables.cells import number, printable, shown
from hfplan.ship.strip import show_mass

JSON_VERSION = 1

_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join(f"{month}|{month[:3]}" for month in _MONTHS.split())
# What a spreadsheet would take for a formula, or for a number, a date, a time or a truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    rf"\s*([=+\-@\uff1d\uff0b\uff0d\uff20].*|(?=.*\d)([\d\s.,:/%$()e+-]|[ap]m|{_MONTH})+|true|false)",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$]")


class _Echo:
    """Makes a csv writer return each line."""

    def write(self, line: str) -> str:
        return line


def delimited(table: Table, delimiter: str) -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=delimiter, lineterminator="\n")
    for row in chain([[column.heading for column in table.columns]], table.rows):
        yield writer.writerow(map(_for_spreadsheet, row))


def _for_spreadsheet(cell: Cell) -> object:
    if (figure := number(cell)) is not None:
        return figure
    text = shown(cell)
    return f"'{text}" if _NOT_KEPT_AS_TEXT.fullmatch(text) else text


def as_json(table: Table) -> Iterator[str]:
    """The table as JSON, a row to a line. What is known only at the end follows the rows."""
    keys = [column.key for column in table.columns]
    head = {
        "version": JSON_VERSION,
        "title": table.title,
        "about": [{"label": label, "text": text} for label, text in table.about],
        "columns": [{"key": column.key, "heading": column.heading} for column in table.columns],
    }
    yield "{\n" + "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in head.items())
    yield '  "rows": ['
    encoder = json.JSONEncoder(default=show_mass)
    for count, row in enumerate(table.rows):
        yield f"{',' if count else ''}\n    {encoder.encode(dict(zip(keys, row, strict=True)))}"
    yield f'\n  ],\n  "complete": {json.dumps(table.findings.complete)},\n'
    yield f'  "notes": {json.dumps(table.findings.remarks)}\n}}\n'


def markdown(table: Table) -> Iterator[str]:
    yield f"# {_escaped(table.title)}\n\n"
    yield from (f"- **{label}:** {_escaped(text)}\n" for label, text in table.about)
    yield "\n" + _markdown_row(_escaped(column.heading) for column in table.columns)
    yield _markdown_row("---:" if column.kind == "figure" else "---" for column in table.columns)
    for row in table.rows:
        yield _markdown_row(_escaped(shown(cell)) for cell in row)
    yield from (f"\nNote: {_escaped(note)}\n" for note in table.findings.remarks)


def _markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _escaped(text: str) -> str:
    plain = _MARKDOWN.sub(r"\\\g<0>", printable(text))
    return plain.replace("&", "&amp;").replace("<", "&lt;")
