"""CSV tables that add to a trace what it lacks. Each row has the `trace_id` of a point."""

import csv
import io
import os
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Any

from hfplan.board.builder import clean_text
from hfplan.board.marks import TAGS
from hfplan.files.errors import InputError
from hfplan.files.names import counted, fold, listed, one_of
from hfplan.files.text import read_text
from hfplan.rulebook.seasons import SEASONS
from hfplan.rulebook.zones import ZONES

_FIELDS = {
    **{name: name for name in ("zone", "hazard", "season", "name", "body", "group", *TAGS)},
    "label": "name",
    "synodic": "season",
}
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")


@dataclass
class SideTables:
    facts: dict[str, dict[str, Any]] = field(default_factory=dict)  # by point, then field or tag
    notes: list[str] = field(default_factory=list)


def read_side_tables(paths: Iterable[str | os.PathLike[str]], points: Container[str]) -> SideTables:
    tables = SideTables()
    for path in paths:
        text = read_text(path)
        heading = next((row for row in text.split("\n") if "trace id" in fold(row)), "")
        delimiter = max(",;\t|", key=heading.count)
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            _read_rows(rows, points, tables, os.path.basename(path))
        except csv.Error as error:
            cause = f"this is not a CSV table ({error})"
            raise InputError(cause, file=path, line=rows.line_num, mend="Save it as CSV.") from None
        except InputError as error:
            raise error.at(path, rows.line_num) from None
    return tables


def _read_rows(
    rows: Iterable[list[str]], points: Container[str], tables: SideTables, name: str
) -> None:
    filled = (row for row in rows if "".join(row).strip())
    for row in filled:  # a title may stand above the heading
        heads = [fold(head).replace(" ", "-") for head in row]
        if "trace-id" in heads:
            break
    else:
        raise InputError("there is no trace_id column", mend="Name the columns in the first row.")
    without_id = 0
    for row in filled:
        if "".join(row[len(heads) :]).strip():
            mend = "Put text that has a comma in double quotes."
            raise InputError("this row has more cells than there are columns", mend=mend)
        cells = dict(zip(heads, [*map(str.strip, row), *[""] * len(heads)], strict=False))
        point = cells.pop("trace-id")
        if not point:
            without_id += 1
        elif point not in points:
            mend = "A spreadsheet may have rounded it: keep the ids as text."
            raise InputError(f'the trace has no point "{point:.40}"', mend=mend)
        else:
            tables.facts.setdefault(point, {}).update(_facts(cells))
    if unused := [head for head in heads if head and head not in (*_FIELDS, "trace-id")]:
        tables.notes.append(f"{name}: columns not used: {listed(unused)}.")
    if without_id:
        tables.notes.append(f"{name}: left out {counted(without_id, 'row')} with no trace_id.")


def _facts(cells: dict[str, str]) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for head, text in cells.items():
        key = _FIELDS.get(head)
        if key == "season":  # the only column in which a blank says something: none
            facts[key] = _or_none(text or "none", SEASONS, key)
        elif not key or not text:
            continue
        elif key == "hazard":
            facts[key] = _or_none(text, ("crash", "aerobrake"), key)
        elif key == "zone":
            facts[key] = one_of(text, ZONES, key)
        elif key in TAGS and text.lower() in TAGS:  # a science column may say science or tno
            facts[text.lower()] = True
        elif key in TAGS:
            facts[key] = one_of(text, (*_YES, *_NO), f"{key} value") in _YES
        else:
            facts[key] = clean_text(text)
    return facts


def _or_none(text: str, choices: tuple[str, ...], what: str) -> str | None:
    choice = one_of(text, (*choices, "none"), what)
    return None if choice == "none" else choice
