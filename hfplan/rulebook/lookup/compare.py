"""One point of the rules, as each edition has it."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from hfplan.files.names import fold
from hfplan.rulebook import records
from hfplan.rulebook.editions import EDITIONS, HF4
from hfplan.rulebook.lookup.book import Finding, Rulebook, rulebook
from hfplan.rulebook.lookup.record import LIVING, Record

BOOKS = tuple(name for name in EDITIONS if name != LIVING)
MOST_SHOWN = 2  # of a point's records in one edition; the rest are given by number


@dataclass(frozen=True)
class Point:
    title: str
    rules: Mapping[str, tuple[str, ...]]  # by edition, the main one first


@dataclass(frozen=True)
class EditionRules:
    """What one edition says on a point. With no records, it is silent."""

    book: Rulebook
    records: tuple[Record, ...]
    more: tuple[str, ...] = ()  # the ids of further records on the point


@dataclass(frozen=True)
class Comparison:
    finding: Finding  # in the rulebook that answered
    point: str | None = None  # None if the rule found is tied to no other edition's
    editions: tuple[EditionRules, ...] = ()  # the living text is among them only where it differs
    nearby: tuple[str, ...] = ()  # the points of the next best answers


@cache
def points() -> tuple[Point, ...]:
    tables = tomllib.loads((files(records) / "counterparts.toml").read_text("utf-8"))["point"]
    return tuple(
        Point(table["title"], {name: tuple(table.get(name, ())) for name in BOOKS})
        for table in tables
    )


def point_of(record: Record) -> Point | None:
    """The point that lists this rule earliest, or else the point of the rule above it."""
    book, rule = rulebook(_printed(record.edition)), record
    while True:
        listing = [point for point in points() if rule.id in point.rules[book.name]]
        if listing:
            return min(listing, key=lambda point: point.rules[book.name].index(rule.id))
        above = book.record(rule.parent) if rule.parent else None
        # A whole section is too wide to stand for one of its rules, unless it is the only point.
        if above is None or (above.parent is None and _is_split(book, above)):
            return None
        rule = above


def _is_split(book: Rulebook, section: Record) -> bool:
    under = {rule.id for rule in book.under(section)}
    return any(
        under & set(ids) and section.id not in ids
        for ids in (point.rules[book.name] for point in points())
    )


def compare(book: Rulebook, text: str) -> Comparison:
    """Compare the editions on a point given by title, number or question. `book` goes first."""
    if point := next((point for point in points() if fold(point.title) == fold(text)), None):
        editions = tuple(_by_edition(point, None))
        found = next(rules.records for rules in editions if rules.records)
        return Comparison(Finding(found), point.title, editions)
    finding = _look_up(book, text)
    if finding.records and (point := point_of(best := finding.records[0])):
        titles = dict.fromkeys(each.title for each in map(point_of, finding.records) if each)
        return Comparison(finding, point.title, tuple(_by_edition(point, best)), tuple(titles)[1:])
    return Comparison(finding)


def _printed(edition: str) -> str:
    return HF4.name if edition == LIVING else edition


def _look_up(book: Rulebook, text: str) -> Finding:
    books = [book, *(rulebook(name) for name in BOOKS if name != _printed(book.name))]
    # A word of another edition would be taken for a slip, so the books that know them all lead.
    books.sort(key=lambda each: not all(map(each.knows, fold(text).split())))
    numbered = (each for each in books if each.record(text))
    findings = (each.look_up(text) for each in (*numbered, *books))
    return next((found for found in findings if found.records), None) or book.look_up(text)


def _by_edition(point: Point, asked: Record | None) -> Iterator[EditionRules]:
    for name, ids in point.rules.items():
        book = rulebook(name)
        if asked and _printed(asked.edition) == name:
            ids = tuple(dict.fromkeys((asked.id, *ids)))
        shown = tuple(filter(None, map(book.record, ids[:MOST_SHOWN])))
        yield EditionRules(book, shown, ids[MOST_SHOWN:])
        if differing := [record.id for record in shown if record.difference]:
            living = rulebook(LIVING)
            yield EditionRules(living, tuple(filter(None, map(living.record, differing))))
