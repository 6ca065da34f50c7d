"""Which records answer a question, and whether any does.

BM25 scores each record as a whole. The leaders then gain by how like the question their closest
search phrase is. A record that covers too little of the question is no answer.
"""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from hfplan.rulebook.lookup.words import Vocabulary, pairs

# Set on tests/rulebook/questions/tuning.toml; benchmarks/rules.py measures the result.
COLUMN_WEIGHTS = (3.0, 2.0, 2.0, 1.0, 0.5)  # title, asks, answer, details, example and open points
NEAR_WEIGHT = 0.7
FAINT_WEIGHT = 0.35
PAIR_WEIGHT = 0.3
PHRASE_WEIGHT = 0.6
COVER_WEIGHT = 0.7
BREADTH_WEIGHT = 0.1
LEAST_FIT = 0.9
LIKENESS_FIT = 0.5
BM25_FIT = 0.02
SURE_LIKENESS = 0.6
LEADERS = 25


@dataclass(frozen=True)
class _Idea:
    """One term of a question."""

    meanings: dict[str, float]  # the terms that it may stand for, and how surely
    weight: float  # how much of the question it is
    scores: dict[int, float]  # BM25, by record
    cover: dict[int, float]  # how surely each record has it


class Ranker:
    def __init__(self, db: sqlite3.Connection, vocabulary: Vocabulary) -> None:
        self._db = db
        self._vocabulary = vocabulary
        self._faint = frozenset(vocabulary.faint)
        (self._size,) = db.execute("SELECT count(*) FROM records").fetchone()
        self._holders: dict[str, int] = {}
        db.execute("CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, search, row)")

    def knows(self, term: str) -> bool:
        return bool(self._held_by(term)) or term in self._vocabulary.near or term in self._faint

    def rank(self, terms: Sequence[str]) -> list[int]:
        """The numbers of the records that fit, best first."""
        ideas = [self._idea(term) for term in dict.fromkeys(terms)]
        bm25: dict[int, float] = defaultdict(float)
        for idea in ideas:
            for n, score in idea.scores.items():
                bm25[n] += score
        for pair in dict.fromkeys(pairs(terms)):
            for n, score in self._bm25(pair).items():
                bm25[n] += PAIR_WEIGHT * score
        leaders = sorted(bm25, key=lambda n: (-bm25[n], n))[:LEADERS]
        whole = sum(idea.weight for idea in ideas)
        cover = {n: sum(i.weight * i.cover.get(n, 0) for i in ideas) / whole for n in leaders}

        asks = {n: self._asks(n) for n in leaders}
        likeness = {n: max(self._likeness(ideas, ask) for ask in asks[n]) for n in leaders}

        def fits(n: int) -> bool:
            if all(map(self._is_faint, terms)):
                return likeness[n] >= SURE_LIKENESS
            return cover[n] + LIKENESS_FIT * likeness[n] + BM25_FIT * bm25[n] >= LEAST_FIT

        def merit(n: int) -> float:
            return (
                bm25[n] / bm25[leaders[0]]
                + PHRASE_WEIGHT * likeness[n]
                + COVER_WEIGHT * cover[n]
                + BREADTH_WEIGHT * math.log(len(asks[n]))  # a main rule before a cross-reference
            )

        ranked = sorted(leaders, key=merit, reverse=True)
        return ranked if any(map(fits, ranked[:3])) else []

    def _asks(self, n: int) -> list[list[str]]:
        (row,) = self._db.execute("SELECT asks FROM records WHERE n = ?", (n,)).fetchone()
        asks: list[list[str]] = json.loads(row)
        return asks

    def _idea(self, term: str) -> _Idea:
        meanings = dict.fromkeys(self._vocabulary.near.get(term, ()), NEAR_WEIGHT) | {term: 1.0}
        strength = FAINT_WEIGHT if self._is_faint(term) else 1
        scores: dict[int, float] = {}
        cover: dict[int, float] = {}
        for meaning, sureness in meanings.items():
            for n, score in self._bm25(meaning).items():
                scores[n] = max(scores.get(n, 0), score * sureness * strength)
                cover[n] = max(cover.get(n, 0), sureness)
        # A word that no record uses weighs most, unless it is known to be harmless.
        weight = strength * self._rarity(self._held_by(term) or len(scores))
        return _Idea(meanings, 0 if strength < 1 and not scores else weight, scores, cover)

    def _likeness(self, ideas: Sequence[_Idea], phrase: Sequence[str]) -> float:
        """The cosine between the question and a search phrase, rare terms weighing most."""
        weights = {term: self._weight(term) for term in phrase}
        shared = sum(
            idea.weight * max(weights.get(term, 0) * sure for term, sure in idea.meanings.items())
            for idea in ideas
        )
        lengths = math.hypot(*(idea.weight for idea in ideas)) * math.hypot(*weights.values())
        return shared / lengths if lengths else 0

    def _bm25(self, term: str) -> dict[int, float]:
        query = "SELECT rowid, -bm25(search, ?, ?, ?, ?, ?) FROM search WHERE search MATCH ?"
        return dict(self._db.execute(query, (*COLUMN_WEIGHTS, f'"{term}"')))

    def _is_faint(self, term: str) -> bool:
        return term in self._faint or term[0].isdigit()

    def _weight(self, term: str) -> float:
        return (FAINT_WEIGHT if self._is_faint(term) else 1) * self._rarity(self._held_by(term))

    def _rarity(self, holders: int) -> float:
        return math.log((self._size + 1) / (holders + 0.5))

    def _held_by(self, term: str) -> int:
        if term not in self._holders:
            row = self._db.execute("SELECT doc FROM terms WHERE term = ?", (term,)).fetchone()
            self._holders[term] = row[0] if row else 0
        return self._holders[term]
