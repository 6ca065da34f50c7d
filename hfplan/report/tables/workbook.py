"""A table as an Excel workbook."""

import io
from datetime import datetime
from fractions import Fraction
from typing import Any

from hfplan.files.errors import InputError
from hfplan.planning.tables.model import Table
from hfplan.report.tables.cells import number, shown

MAX_ROWS = 1_048_575  # Excel's own limits, less the header
MAX_COLUMNS = 16_384

_CREATED = datetime(2000, 1, 1)  # fixed, so that the same table is the same file
_WIDEST = 100
_FILTER_BUTTON = 4


def workbook(table: Table) -> bytes:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()
    try:
        with xlsxwriter.Workbook(packed, {"constant_memory": True}) as book:
            book.set_properties({"title": shown(table.title), "created": _CREATED})
            _write_rows(book, table)
            _write_about(book, table)
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError from its scratch files
    return packed.getvalue()


def _write_rows(book: Any, table: Table) -> None:
    sheet = book.add_worksheet("Table")
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EDF4"})
    chance = book.add_format({"num_format": "0%"})
    mass = book.add_format({"num_format": "# ?/?"})
    widths = [len(column.heading) + _FILTER_BUTTON for column in table.columns]
    for across, column in enumerate(table.columns):
        sheet.write_string(0, across, shown(column.heading), heading)
    down = 0
    for down, row in enumerate(table.rows, 1):
        if down > MAX_ROWS or len(row) > MAX_COLUMNS:
            cause = f"a sheet holds at most {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
            raise InputError(cause, mend="Filter the table, or write it as CSV.")
        for across, cell in enumerate(row):
            if isinstance(cell, Fraction):
                sheet.write_number(down, across, float(cell), mass)
            elif (figure := number(cell)) is not None:
                sheet.write_number(
                    down, across, figure, chance if isinstance(cell, float) else None
                )
            elif text := shown(cell):
                sheet.write_string(down, across, text)  # never as a formula or a link
                widths[across] = max(widths[across], len(text) + 1)
    for across, width in enumerate(widths):
        sheet.set_column(across, across, min(width, _WIDEST))
    sheet.freeze_panes(1, sum(column.names_row for column in table.columns))
    sheet.autofilter(0, 0, down, len(widths) - 1)
    sheet.repeat_rows(0)


def _write_about(book: Any, table: Table) -> None:
    sheet = book.add_worksheet("About")
    sheet.set_column(0, 0, 10, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, _WIDEST, book.add_format({"text_wrap": True}))
    notes = [("Note", note) for note in table.findings.remarks]
    for down, (label, text) in enumerate([("Table", table.title), *table.about, *notes]):
        sheet.write_string(down, 0, label)
        sheet.write_string(down, 1, shown(text))
