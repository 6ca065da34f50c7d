"""Chooses a table's format, and writes it to a file or to standard output."""

import codecs
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial

from hfplan.files.errors import InputError
from hfplan.files.names import listed, one_of
from hfplan.files.output import export_text, exporting
from hfplan.planning.tables.model import Table
from hfplan.report.console import is_unread, show_json, show_text, warn
from hfplan.report.progress import ProgressBar
from hfplan.report.tables.cells import printable
from hfplan.report.tables.page import page
from hfplan.report.tables.plain import as_json, delimited, markdown
from hfplan.report.tables.text import text
from hfplan.report.tables.workbook import workbook

_WRITERS: dict[str, Callable[[Table], Iterator[str]]] = {
    "text": text,
    "csv": partial(delimited, delimiter=","),
    "tsv": partial(delimited, delimiter="\t"),
    "json": as_json,
    "markdown": markdown,
    "html": page,
}
FORMATS = (*_WRITERS, "xlsx")
_EXTENSIONS = {
    "txt": "text",
    "csv": "csv",
    "tsv": "tsv",
    "json": "json",
    "md": "markdown",
    "html": "html",
    "xlsx": "xlsx",
}
_SYNONYMS = {**_EXTENSIONS, "htm": "html", "markdown": "markdown"}
_ROWS_ONLY = ("csv", "tsv")


def choose_format(named: str | None, path: str | None) -> str:
    """The format that was named, or else that of the file's extension."""
    if named is not None:
        chosen = _SYNONYMS.get(named.strip().lower()) or one_of(named, FORMATS, "format called")
        if chosen == "xlsx" and path is None:
            raise InputError("a workbook needs a file", mend="Give --output routes.xlsx.")
        return chosen
    if path is None:
        return "text"
    extension = os.path.splitext(path)[1].removeprefix(".").lower()
    if extension not in _SYNONYMS:
        mend = (
            f"End it with {listed((f'.{each}' for each in _EXTENSIONS), 'or')}, or give --format."
        )
        raise InputError("this name does not say which format to write", file=path, mend=mend)
    return _SYNONYMS[extension]


def write_table(
    table: Table, format_: str, path: str | None = None, progress: ProgressBar | None = None
) -> None:
    """Write a table. Its notes go to standard error too, unless it is shown on screen."""
    progress = progress or ProgressBar()
    try:
        if path is None:
            _print(table, format_, progress)
        else:
            _save(table, format_, path)
    finally:
        progress.wipe()
    if path is not None or format_ in _ROWS_ONLY:
        for note in table.findings.remarks:
            warn(f"Note: {printable(note)}")


def write_json(data: object, path: str | None = None) -> None:
    if path is None:
        show_json(data)
    else:
        export_text(path, json.dumps(data, indent=2) + "\n")


def _print(table: Table, format_: str, progress: ProgressBar) -> None:
    if sys.stdout.isatty():
        width = shutil.get_terminal_size().columns
        for part in text(table, width) if format_ == "text" else _WRITERS[format_](table):
            progress.wipe()
            show_text(part)
    else:
        for part in _WRITERS[format_](table):
            show_text(part)
            # The exit status is settled, so further rows would be searched for in vain.
            if table.findings.in_reach and is_unread():
                break
    sys.stdout.flush()


def _save(table: Table, format_: str, path: str) -> None:
    with exporting(path) as file:
        if format_ == "xlsx":
            file.write(workbook(table))
            return
        if format_ in _ROWS_ONLY:
            file.write(codecs.BOM_UTF8)  # without it, Excel misreads accents
        file.writelines(part.encode() for part in _WRITERS[format_](table))
