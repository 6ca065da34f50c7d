"""A rulebook's files, read and checked. docs/rules.md describes them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from pydantic import Field

from hfplan.files.documents import Table, parse_document
from hfplan.files.errors import InputError
from hfplan.rulebook.lookup.record import id_key

FORMAT_VERSION = 1
BOOK_FILE = "book.toml"
VOCABULARY_FILE = "vocabulary.toml"
CARD_TEXT = "card"  # in place of a rule's id, for an exception that a card makes

_T = TypeVar("_T", bound=Table)


class OpenTable(Table):
    point: str
    reading: str
    text: Literal["print", "living"] | None = None  # if it is open in only one of them


class DiffersTable(Table):
    """Where the print and the living text disagree. The rule's details hold under both."""

    print: str
    living: str
    living_answer: str | None = None
    living_example: str | None = None


class RuleTable(Table):
    id: str
    also: tuple[str, ...] = ()
    modules: tuple[str, ...] | None = None  # if not those of its section
    title: str
    answer: str
    details: tuple[str, ...] = ()
    example: str | None = None
    related: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()
    exceptions: dict[str, str] = Field(default_factory=dict)  # by the rule that makes each
    differs: DiffersTable | None = None
    open: tuple[OpenTable, ...] = ()


class SectionFile(Table):
    modules: tuple[str, ...] = ()
    rule: tuple[RuleTable, ...]


class BeyondTable(Table):
    reason: str
    signs: tuple[str, ...]
    hints: tuple[str, ...] = ()


class BookFile(Table):
    name: str
    title: str
    living_title: str | None = None  # if the book has a living text too


class VocabularyFile(Table):
    filler: str = ""
    faint: str = ""
    unstemmed: str = ""
    unrelated: str = ""
    unanswered: tuple[str, ...] = ()
    same: dict[str, str] = Field(default_factory=dict)
    near: dict[str, str] = Field(default_factory=dict)
    beyond: tuple[BeyondTable, ...] = ()


@dataclass(frozen=True)
class Source:
    book: BookFile
    vocabularies: list[VocabularyFile]
    rules: list[tuple[RuleTable, str | None]]  # each with its parent's id


def read_source(files: Mapping[str, bytes]) -> Source:
    """Read and check a rulebook. `files` holds each file's content under `package/name`."""

    def read(name: str, model: type[_T]) -> _T:
        return parse_document(files[name].decode(), model, FORMAT_VERSION, name).content

    books = [name for name in files if name.endswith(f"/{BOOK_FILE}")]
    vocabularies = [name for name in files if name.endswith(f"/{VOCABULARY_FILE}")]
    sections = {
        name: read(name, SectionFile) for name in files if name not in (*books, *vocabularies)
    }
    if not books:
        raise InputError(
            f"this rulebook has no {BOOK_FILE}", mend="Add one with its name and title."
        )
    _check_ids(sections)
    own = books[0].removesuffix(BOOK_FILE) + VOCABULARY_FILE
    # What lies beyond a lender's rules may be the very subject of the borrower's.
    borrowed = [name for name in vocabularies[1:] if name != own]
    return Source(
        read(books[0], BookFile),
        [
            read(name, VocabularyFile).model_copy(update={"beyond": ()} if name in borrowed else {})
            for name in vocabularies
        ],
        [pair for section in sections.values() for pair in _with_parents(section)],
    )


def _with_parents(section: SectionFile) -> Iterator[tuple[RuleTable, str | None]]:
    """A rule belongs to the longest id in its file with which its own begins: H5e to H5."""
    ids = [rule.id for rule in section.rule]
    for rule in section.rule:
        parent = max((id_ for id_ in ids if _is_under(rule.id, id_)), key=len, default=None)
        modules = section.modules if rule.modules is None else rule.modules
        yield rule.model_copy(update={"modules": modules}), parent


def _is_under(child: str, parent: str) -> bool:
    if child == parent or not child.startswith(parent) or " " in parent:
        return False
    return not (parent[-1].isdigit() and child[len(parent)].isdigit())  # H10 is not under H1


def _check_ids(sections: Mapping[str, SectionFile]) -> None:
    rules = [(file, rule) for file, section in sections.items() for rule in section.rule]
    known: set[str] = set()
    for file, rule in rules:
        for name in (rule.id, *rule.also):
            if id_key(name) in known:
                raise InputError(f'the id "{name}" is used twice', file=file, mend="Change one.")
            known.add(id_key(name))
    for file, rule in rules:
        for name in (*rule.related, *(rule.exceptions.keys() - {CARD_TEXT})):
            if id_key(name) not in known:
                cause = f'the related rule "{name}" has no record'
                raise InputError(cause, file=file, place=rule.id, mend="Add it, or mend its id.")
