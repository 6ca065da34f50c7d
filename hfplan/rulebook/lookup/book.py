"""A rulebook: its records by number, in order, or by a question."""

import json
import pkgutil
import re
import sqlite3
from collections.abc import Collection
from functools import cache, partial
from importlib import import_module
from typing import NamedTuple

from hfplan.files.cache import cached, package_files
from hfplan.files.errors import InputError
from hfplan.files.names import fold, one_of
from hfplan.rulebook import records
from hfplan.rulebook.lookup.clauses import asking_clause
from hfplan.rulebook.lookup.ranking import Ranker
from hfplan.rulebook.lookup.record import LIVING, Record, applies, id_key
from hfplan.rulebook.lookup.typos import corrected, joined
from hfplan.rulebook.lookup.words import Vocabulary

MAX_QUESTION_LETTERS = 1000
MOST_ANSWERS = 3

_NUMBER = re.compile(r"\b(?=[\w.]*\d)(?=[\w.]*[^\W\d])\w+(?:\.\d+)?")  # has a digit and a letter
_GLUED = re.compile(r"(?<=[a-z]{3})(?=\d)")  # isru2


class Finding(NamedTuple):
    """The records that answer, best first; or none, and why."""

    records: tuple[Record, ...] = ()
    by_number: bool = False
    reason: str | None = None


class Rulebook:
    """The records in a package's TOML files, wherever that package is."""

    def __init__(
        self, package: str, *, living: bool = False, modules: Collection[str] | None = None
    ) -> None:
        """`living` chooses the living text. Given a game's `modules`, it answers for them."""
        self.modules = modules
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.deserialize(_index(package))
        facts = {name: json.loads(value) for name, value in self._db.execute("SELECT * FROM facts")}
        self.name: str = LIVING if living else facts["book"]["name"]
        self.title: str = facts["book"]["living_title" if living else "title"]
        self._uses: dict[str, int] = facts["uses"]
        self.vocabulary = Vocabulary(**facts["vocabulary"])
        self._ranker = Ranker(self._db, self.vocabulary, facts["frequencies"], facts["unanswered"])

    def records(self) -> list[Record]:
        """Every record, in the book's order."""
        return self._select("1")

    def record(self, rule_id: str) -> Record | None:
        """The record with this id, whatever its letter case and punctuation."""
        found = self._select("n = (SELECT n FROM ids WHERE key = ?)", id_key(rule_id))
        return found[0] if found else None

    def under(self, record: Record) -> list[Record]:
        """The rules one level below a section or rule."""
        return self._select("parent = (SELECT n FROM ids WHERE key = ?)", id_key(record.id))

    def words(self, question: str) -> list[str]:
        """The question's words, with typos corrected."""
        return [
            word
            for typed in joined(_GLUED.sub(" ", fold(question)).split(), self._uses)
            for word in ([typed] if self.knows(typed) else corrected(typed, self._uses))
        ]

    def knows(self, word: str) -> bool:
        """Whether the records or the vocabulary use some form of a lower-case word."""
        return word in self._uses or all(map(self._ranker.knows, self.vocabulary.terms([word])))

    def look_up(self, text: str) -> Finding:
        """The rule that `text` gives the number of, or the rules that answer it."""
        if len(text) > MAX_QUESTION_LETTERS:
            cause = f"the question is longer than the limit of {MAX_QUESTION_LETTERS} letters"
            raise InputError(cause, mend="Ask it in a sentence or two.")
        if record := self.record(text):
            return Finding((record,), by_number=True)
        numbers = _NUMBER.findall(text)
        # Within a sentence, a section's id or a term of the vocabulary is likelier something else.
        ids = (number for number in numbers if fold(number) not in self.vocabulary.same)
        if cited := tuple(dict.fromkeys(r for r in map(self.record, ids) if r and r.parent)):
            return Finding(cited[:MOST_ANSWERS], by_number=True)
        if numbers == [text.strip()] and not self.knows(fold(text)):
            return Finding(reason=self._no_such_number(text.strip()))
        clause = asking_clause(text)
        words, asking = self.words(text), self.words(clause)
        beyond = self.vocabulary.reason_beyond
        if reason := beyond(asking) or beyond(fold(clause).split()):  # "painted" is no typo
            return Finding(reason=reason)
        best = self._ranker.rank(
            words, asking, MOST_ANSWERS, partial(applies, in_play=self.modules)
        )
        if not best:
            return Finding(reason=beyond(words))
        return Finding(tuple(self._select("n = ?", n)[0] for n in best))

    def _no_such_number(self, number: str) -> str:
        others = sorted(book_names(), key=lambda name: name != "hf4")
        for other in map(rulebook, others if self.name in (*others, LIVING) else ()):
            if other.record(number):
                return f"{number} is a rule of {other.title}. Add --rules {other.name}."
        starts = (number[:end] for end in range(len(number) - 1, 0, -1))
        above = next(filter(None, map(self.record, starts)), None)
        nearest = f" The nearest is {above.id} ({above.title})." if above else ""
        return f"There is no record of a rule {number}.{nearest}"

    def _select(self, condition: str, *values: object) -> list[Record]:
        column = "coalesce(living, record)" if self.name == LIVING else "record"
        query = f"SELECT {column} FROM records WHERE {condition} ORDER BY n"
        return [
            self._for_game(Record.from_json(text)) for (text,) in self._db.execute(query, values)
        ]

    def _for_game(self, record: Record) -> Record:
        """The record for this edition, without the exceptions of modules that are not in play."""
        record = record._replace(edition=self.name)
        if not applies(record.modules, self.modules):
            return record
        kept = (each for each in record.exceptions if applies(each.modules, self.modules))
        return record._replace(exceptions=tuple(kept))


def book_names() -> list[str]:
    """The rulebooks that have a folder of records. The living text shares HF4's."""
    return [folder.name for folder in pkgutil.iter_modules(records.__path__) if folder.ispkg]


def rulebook(name: str, modules: Collection[str] | None = None) -> Rulebook:
    """The rulebook of an edition. Given a game's `modules`, it answers for that game."""
    name = one_of(name, [*book_names(), LIVING], "rulebook called")
    return _opened(name, None if modules is None else frozenset(modules))


@cache
def _opened(name: str, modules: frozenset[str] | None) -> Rulebook:
    folder = "hf4" if name == LIVING else name
    return Rulebook(f"{records.__name__}.{folder}", living=name == LIVING, modules=modules)


def _index(package: str) -> bytes:
    borrows = getattr(import_module(package), "BORROWS", ())  # packages whose vocabulary it shares
    files = {
        f"{folder}/{name}": content
        for folder in (records.__name__, *borrows, package)
        for name, content in package_files(folder, ".toml").items()
        if folder == package or name == "vocabulary.toml"
    }

    def build() -> bytes:
        from hfplan.rulebook.lookup.build import build_index

        return build_index(files)

    names = " ".join([sqlite3.sqlite_version, *files]).encode()
    return cached(f"{package}.index", [names, *files.values()], build)
