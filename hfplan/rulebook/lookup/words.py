"""From table talk to search terms. Records and questions go through the same steps."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from hfplan.files.names import fold

_LONGEST_PHRASE = 6
_ENDINGS = ("", "s", "d", "ed", "ing")


@dataclass
class Vocabulary:
    """A rulebook's words. Phrases are held as their stems, joined by spaces."""

    unstemmed: list[str]  # words whose stem would be another word's: engineer, engine
    filler: list[str]  # words that say nothing, as they are spelt
    faint: list[str] = field(default_factory=list)  # terms that say little
    same: dict[str, list[str]] = field(
        default_factory=dict
    )  # a phrase, and the book's terms for it
    near: dict[str, list[str]] = field(default_factory=dict)  # a term, and what else it may mean
    beyond: dict[str, str] = field(default_factory=dict)  # words, and why no rule answers them
    hints: list[str] = field(default_factory=list)  # words that only suggest such a topic

    def __post_init__(self) -> None:
        self._filler = frozenset(self.filler)
        self._stems = {
            spelling + end: f"{word}0"
            for word in self.unstemmed
            for spelling in (word, word[:-2] + "er" if word.endswith("or") else word)  # radiater
            for end in ("", "s")
        }

    def is_filler(self, word: str) -> bool:
        return word in self._filler

    def stems(self, words: Sequence[str]) -> list[str]:
        new = [word for word in dict.fromkeys(words) if word not in self._stems]
        if new:
            self._stems.update(_porter_stems(new))
        return [self._stems[word] for word in words]

    def phrase(self, text: str) -> str:
        return " ".join(self.stems(fold(text).split()))

    def terms(self, words: Sequence[str]) -> list[str]:
        """The stems that matter, with players' phrases put into the book's words."""
        stems = self.stems(words)
        terms: list[str] = []
        at = 0
        while at < len(stems):
            known = next((p for p in _phrases_at(stems, at) if p in self.same), None)
            if known:
                terms += self.same[known]
            elif not self.is_filler(words[at]):
                terms.append(stems[at])
            at += len(known.split()) if known else 1
        return terms

    def reason_beyond(self, words: Sequence[str]) -> str | None:
        """Why the rules have no answer, if the words show a topic that they leave out."""
        return next((self.beyond[sign] for sign in _signs(words) if sign in self.beyond), None)

    def hints_beyond(self, words: Sequence[str]) -> bool:
        return not set(self.hints).isdisjoint(_signs(words))


def pairs(terms: Sequence[str]) -> list[str]:
    """Neighbouring terms as terms of their own, so that "bonus burn" is more than its words."""
    return ["_".join(sorted(pair)) for pair in zip(terms, terms[1:], strict=False)]  # noqa: RUF007


def _signs(words: Sequence[str]) -> Iterator[str]:
    # Not by stems: "quite" has the stem of "quit", and a false sign hides a good answer.
    phrases = (phrase for at in range(len(words)) for phrase in _phrases_at(words, at))
    return (phrase.removesuffix(end) for phrase in phrases for end in _ENDINGS)


def _phrases_at(words: Sequence[str], at: int) -> Iterator[str]:
    for end in range(min(len(words), at + _LONGEST_PHRASE), at, -1):
        yield " ".join(words[at:end])


def _porter_stems(words: Sequence[str]) -> dict[str, str]:
    """SQLite has the stemmer, but gives its results only by way of an index."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize='porter ascii')")
        db.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        db.executemany("INSERT INTO words(rowid, word) VALUES (?, ?)", enumerate(words))
        stems = dict(db.execute("SELECT doc, term FROM stems"))
    return {word: stems.get(at, word) for at, word in enumerate(words)}
