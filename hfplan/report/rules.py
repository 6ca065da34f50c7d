"""Rules as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from hfplan.report.prose import Line, text_width
from hfplan.rulebook.lookup.book import Finding, Rulebook, rulebook
from hfplan.rulebook.lookup.record import Record

if TYPE_CHECKING:
    from hfplan.planning.explain.answers import Worked
    from hfplan.rulebook.lookup.compare import Comparison, Stance

_ID_WIDTH = 6
_EDITION_WIDTH = 14


def finding_lines(
    book: Rulebook, finding: Finding, worked: "Worked | None" = None
) -> Iterator[Line]:
    """The worked answer, the best rule in full, and the next best in a line each."""
    if not finding.records:
        yield Line(f"Nothing in the rules of {book.title} answers that.")
        yield Line(finding.reason or "Try the book's own words, or see the contents with --list.")
        return
    if worked:
        yield from (Line(sentence, style="bold") for sentence in worked.sentences)
        yield Line()
    best, *others = finding.records
    yield from _in_full(book, best)
    if finding.by_number and (under := book.under(best)):
        yield from (Line(), Line(f"Under {best.id}:"))
        yield from _in_brief(under)
    if others:
        yield from (Line(), Line("See also:"))
        yield from _in_brief(others)


def finding_json(book: Rulebook, finding: Finding, worked: "Worked | None" = None) -> object:
    return {
        "answers": [_record_json(book, record) for record in finding.records],
        "worked": asdict(worked) if worked else None,
        "reason": finding.reason,
    }


def comparison_lines(comparison: "Comparison") -> Iterator[Line]:
    """Each edition's name, with its rules beside it."""
    found = comparison.finding.records
    if not found:
        yield Line("Nothing in any of the rulebooks answers that.")
        yield Line(comparison.finding.reason or "Try the books' own words, such as landing.")
    elif not comparison.point:
        yield from _in_full(rulebook(found[0].edition), found[0])
        yield from (Line(), Line("No rule of another edition is recorded as its counterpart."))
    else:
        yield Line(comparison.point, style="bold")
        for stance in comparison.stances:
            yield from (Line(), *_stance_lines(stance))
        if comparison.nearby:
            yield from (Line(), Line(f"{'; '.join(comparison.nearby)}.", "Compare also: "))


def _stance_lines(stance: "Stance") -> Iterator[Line]:
    texts = []
    for record in stance.records:
        texts.append(f"{record.id}: {record.text}")
        texts += [f"Open point: {each.point}. Our reading: {each.reading}" for each in record.open]
    texts += [f"See also {', '.join(stance.more)}."] if stance.more else []
    first, *rest = texts or ["Silent: the rules that are recorded say nothing on this."]
    yield Line(first, stance.book.name.ljust(_EDITION_WIDTH), "" if texts else "dim")
    yield from (Line(text, " " * _EDITION_WIDTH) for text in rest)


def comparison_json(comparison: "Comparison") -> object:
    found = comparison.finding.records
    editions = [
        {
            "edition": stance.book.name,
            "silent": not stance.records,
            "answers": [_record_json(stance.book, record) for record in stance.records],
            "more": stance.more,
        }
        for stance in comparison.stances
    ]
    return {
        "answers": [_record_json(rulebook(record.edition), record) for record in found],
        "worked": None,
        "reason": comparison.finding.reason,
        "point": comparison.point,
        "editions": editions,
        "nearby": comparison.nearby,
    }


def contents_lines(book: Rulebook) -> Iterator[Line]:
    """Each section, and the rules directly under it."""
    yield Line(book.title, style="bold")
    flat = not any(record.parent for record in book.records())
    for section in (record for record in book.records() if not record.parent):
        yield from [] if flat else [Line()]
        yield Line(section.title, lead=_lead(section.id), style="" if flat else "bold")
        for rule in book.under(section):
            named = " " in rule.id  # a glossary term is its own title
            yield Line(rule.id, "  ") if named else Line(rule.title, f"  {_lead(rule.id)}")


def contents_json(book: Rulebook) -> object:
    rules = [{"rule": r.id, "title": r.title, "parent": r.parent} for r in book.records()]
    return {"edition": book.name, "contents": rules}


def _in_full(book: Rulebook, record: Record) -> Iterator[Line]:
    yield Line(f"{record.title} ({book.title})", lead=f"{record.id}  ", style="bold")
    yield Line(record.answer)
    yield from (Line(detail, lead="  - ") for detail in record.details)
    if record.example:
        yield Line(record.example, lead="Example: ")
    for point in record.open:
        yield Line(f"{point.point}. Our reading: {point.reading}", lead="Open point: ")
    if record.related:
        yield Line(", ".join(record.related), lead="Related: ")


def _in_brief(records: Sequence[Record]) -> Iterator[Line]:
    for record in records:
        line = Line(f"{record.title}: {record.answer}", lead=f"  {_lead(record.id)}")
        first, *more = line.wrapped(text_width() - len("..."))
        yield Line(first[len(line.lead) :].rstrip(".,:") + "..." if more else line.text, line.lead)


def _lead(rule_id: str) -> str:
    return f"{rule_id}  ".ljust(_ID_WIDTH)


def _record_json(book: Rulebook, record: Record) -> object:
    return {
        "rule": record.id,
        "edition": record.edition,
        "title": record.title,
        "text": record.text,
        "example": record.example,
        "open_points": [point._asdict() for point in record.open],
        "related": record.related,
        "also": record.also,
        "under": [rule.id for rule in book.under(record)],
    }
