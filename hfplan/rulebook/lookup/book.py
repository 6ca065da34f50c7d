"""A rulebook: its records by number, in order, or by a question."""

import json
import pkgutil
import re
import sqlite3
from functools import cache
from importlib import import_module
from typing import NamedTuple

from hfplan.files.cache import cached, package_files
from hfplan.files.errors import InputError
from hfplan.files.names import fold, one_of
from hfplan.rulebook import records
from hfplan.rulebook.lookup.ranking import Ranker
from hfplan.rulebook.lookup.record import Record, id_key
from hfplan.rulebook.lookup.typos import joined, mended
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

    def __init__(self, package: str) -> None:
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.deserialize(_index(package))
        facts = {name: json.loads(value) for name, value in self._db.execute("SELECT * FROM facts")}
        self.name: str = facts["book"]["name"]
        self.title: str = facts["book"]["title"]
        self._uses: dict[str, int] = facts["uses"]
        self.vocabulary = Vocabulary(**facts["vocabulary"])
        self._ranker = Ranker(self._db, self.vocabulary, facts["holders"], facts["unanswered"])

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
        """The question's words, with typos mended."""
        return [
            word
            for typed in joined(_GLUED.sub(" ", fold(question)).split(), self._uses)
            for word in ([typed] if self.knows(typed) else mended(typed, self._uses))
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
        words = self.words(text)
        beyond = self.vocabulary.reason_beyond
        if reason := beyond(words) or beyond(fold(text).split()):  # "painted" is no slip
            return Finding(reason=reason)
        best = self._ranker.rank(words, MOST_ANSWERS)
        return Finding(tuple(self._select("n = ?", n)[0] for n in best))

    def _no_such_number(self, number: str) -> str:
        from hfplan.rulebook.editions import EDITIONS

        for other in map(rulebook, EDITIONS if self.name in EDITIONS else ()):
            if other.record(number):
                return f"{number} is a rule of {other.title}. Add --rules {other.name}."
        starts = (number[:end] for end in range(len(number) - 1, 0, -1))
        above = next(filter(None, map(self.record, starts)), None)
        nearest = f" The nearest is {above.id} ({above.title})." if above else ""
        return f"There is no record of a rule {number}.{nearest}"

    def _select(self, condition: str, *values: object) -> list[Record]:
        rows = self._db.execute(f"SELECT record FROM records WHERE {condition} ORDER BY n", values)
        return [Record.from_json(text) for (text,) in rows]


def rulebook(name: str) -> Rulebook:
    """One of the rulebooks in the records folder."""
    names = [folder.name for folder in pkgutil.iter_modules(records.__path__) if folder.ispkg]
    return _opened(one_of(name, names, "rulebook called"))


@cache
def _opened(name: str) -> Rulebook:
    return Rulebook(f"{records.__name__}.{name}")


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

    code = package_files(__name__.rpartition(".")[0], ".py").values()
    names = " ".join([sqlite3.sqlite_version, *files]).encode()
    return cached(f"{package}.index", [names, *files.values(), *code], build)
