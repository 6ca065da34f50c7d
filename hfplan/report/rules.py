"""Rules as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hfplan.files.names import listed
from hfplan.report.prose import Line
from hfplan.rulebook.lookup.book import Finding, Rulebook, rulebook
from hfplan.rulebook.lookup.record import LIVING, Record, applies

if TYPE_CHECKING:
    from hfplan.planning.explain.answers import Worked
    from hfplan.rulebook.lookup.compare import Comparison, EditionRules

_ID_WIDTH = 6
_EDITION_WIDTH = 14


def finding_lines(
    book: Rulebook, finding: Finding, worked: "Worked | None" = None
) -> Iterator[Line]:
    """The best rule in full, the short text of the next best, and any worked answer."""
    if not finding.records:
        yield Line(f"Nothing in the rules of {book.title} answers that.")
        yield Line(finding.reason or "Try the book's own words, or see the contents with --list.")
        return
    best, *others = finding.records
    if worked and worked.leads:
        yield from (*(Line(sentence, style="bold") for sentence in worked.sentences), Line())
    yield from _in_full(book, best)
    if worked and not worked.leads:
        yield from (Line(), Line(f"By {worked.rule}, for your figures:"))
        yield from (Line(sentence, lead="  ") for sentence in worked.sentences)
    if finding.by_number and (under := book.under(best)):
        yield from (Line(), Line(f"Under {best.id}:"))
        yield from _in_brief(book, under)
    if others:
        yield from (Line(), Line("See also:"))
        yield from _in_brief(book, others)


def finding_json(book: Rulebook, finding: Finding, worked: "Worked | None" = None) -> object:
    return {
        "answers": [_record_json(book, record) for record in finding.records],
        "worked": {"rule": worked.rule, "sentences": worked.sentences} if worked else None,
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
        for rules in comparison.editions:
            yield from (Line(), *_edition_lines(rules))
        if comparison.nearby:
            yield from (Line(), Line(f"{'; '.join(comparison.nearby)}.", "Compare also: "))


def _edition_lines(rules: "EditionRules") -> Iterator[Line]:
    texts = []
    for record in rules.records:
        if record.edition == LIVING and record.difference:
            texts.append(f"{record.id} differs: {record.difference.living}")
            continue
        texts.append(f"{record.id}: {record.text}")
        texts += [f"Open point: {each.point}. Our reading: {each.reading}" for each in record.open]
    texts += [f"See also {', '.join(rules.more)}."] if rules.more else []
    first, *rest = texts or ["Silent: the rules that are recorded say nothing on this."]
    yield Line(first, rules.book.name.ljust(_EDITION_WIDTH), "" if texts else "dim")
    yield from (Line(text, " " * _EDITION_WIDTH) for text in rest)


def comparison_json(comparison: "Comparison") -> object:
    found = comparison.finding.records
    editions = [
        {
            "edition": rules.book.name,
            "silent": not rules.records,
            "answers": [_record_json(rules.book, record) for record in rules.records],
            "more": rules.more,
        }
        for rules in comparison.editions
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
    if not applies(record.modules, book.modules):
        yield Line(f"This needs {_module_names(record)}, which your game does not use.")
    yield Line(record.answer)
    yield from (Line(detail, lead="  - ") for detail in record.details)
    yield from _exception_lines(book, record)
    if record.difference and record.edition == LIVING:
        yield Line(f"The 2021 print differs: {record.difference.printed}")
    elif record.difference:
        yield Line(f"The living rules differ: {record.difference.living}")
    if record.example:
        yield Line(record.example, lead="Example: ")
    for point in record.open:
        yield Line(f"{point.point}. Our reading: {point.reading}", lead="Open point: ")
    if record.related:
        yield Line(", ".join(record.related), lead="Related: ")


def _exception_lines(book: Rulebook, record: Record) -> Iterator[Line]:
    """With a game, the exceptions that its modules make come first, under their own heading."""
    in_game = book.modules is not None and applies(record.modules, book.modules)
    own = [each for each in record.exceptions if in_game and each.modules]
    others = [each for each in record.exceptions if each not in own]
    for heading, exceptions in (("With your modules:", own), ("Exceptions:", others)):
        if exceptions:
            yield from (Line(heading), *(Line(str(each), lead="  - ") for each in exceptions))


def _module_names(record: Record) -> str:
    names = (f"Module {name}" if name.isdigit() else f'"{name}"' for name in record.modules)
    return listed(names, "or")


def _in_brief(book: Rulebook, records: Sequence[Record]) -> Iterator[Line]:
    """Each rule's short text, with a word of warning if that is not the whole of it."""
    for record in records:
        if not applies(record.modules, book.modules):
            note = " (Not in your game.)"
        elif record.difference:
            note = " (The print and the living rules differ.)"
        else:
            note = " (It has exceptions.)" if record.exceptions else ""
        text = f"{record.title}: {record.answer}{note}"
        if len(_lead(record.id)) > _ID_WIDTH + 2:  # a glossary term would leave little room
            yield from (Line(record.id, "  "), Line(text, f"  {_lead('')}"))
        else:
            yield Line(text, lead=f"  {_lead(record.id)}")


def _lead(rule_id: str) -> str:
    return f"{rule_id}  ".ljust(_ID_WIDTH)


def _record_json(book: Rulebook, record: Record) -> object:
    return {
        "rule": record.id,
        "edition": record.edition,
        "title": record.title,
        "text": record.text,
        "exceptions": [{"text": each.text, "rule": each.rule} for each in record.exceptions],
        "differs": record.difference
        and {"print": record.difference.printed, "living": record.difference.living},
        "modules": record.modules,
        "in_play": applies(record.modules, book.modules),
        "example": record.example,
        "open_points": [point._asdict() for point in record.open],
        "related": record.related,
        "also": record.also,
        "under": [rule.id for rule in book.under(record)],
    }
