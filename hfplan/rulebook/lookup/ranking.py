"""Which records answer a question, and whether any does.

BM25 scores each record as a whole. The leaders then gain by how like the question their closest
search phrases are. A record that covers too little of the question is no answer.
"""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hfplan.rulebook.lookup.words import Vocabulary, pairs

# Set by cross-validation on the records' search phrases, and checked on the tuning questions.
# benchmarks/rules.py measures the result.
COLUMN_WEIGHTS = (3.0, 2.0, 2.0, 1.0, 0.5)  # title, asks, answer, details, the rest
NEAR_WEIGHT = 0.7
FAINT_WEIGHT = 0.35
PAIR_WEIGHT = 0.35
LEADERS = 30
CLOSEST_PHRASES = 3
LEAST_FIT = 0.82
LEAST_VAGUE_LIKENESS = 0.5

_PHRASES_AND_PARENT = "SELECT asks, parent FROM records WHERE n = ?"


@dataclass(frozen=True)
class _Match:
    """How one record compares with a question. Shares run from 0 to 1."""

    n: int
    bm25: float
    share_of_best: float  # its BM25 beside the leader's
    parent_share: float  # the same for the rule that it stands under
    terms_met: float  # the share of the question's terms that it has
    cover: float  # the same, with rare terms weighing most
    likeness: list[float]  # to its title, then to each search phrase

    @property
    def merit(self) -> float:
        closest = sorted(self.likeness)[-CLOSEST_PHRASES:]
        return (
            self.share_of_best
            + 0.25 * self.parent_share
            + 1.2 * self.terms_met
            + 1.0 * sum(closest) / CLOSEST_PHRASES
            + 0.5 * math.isclose(closest[-1], 1)  # the very phrase, or the term's own name
            + 0.15 * self.likeness[0]
            + 0.1 * math.log(len(self.likeness))  # a main rule before a cross-reference
        )

    @property
    def fits(self) -> bool:
        return self.cover + 0.5 * max(self.likeness) + 0.02 * self.bm25 >= LEAST_FIT


@dataclass(frozen=True)
class _Idea:
    """One term of a question."""

    meanings: dict[str, float]  # the terms that it may stand for, and how surely
    weight: float  # how much of the question it is
    scores: dict[int, float]  # BM25, by record
    cover: dict[int, float]  # how surely each record has it


class Ranker:
    def __init__(
        self, db: sqlite3.Connection, vocabulary: Vocabulary, holders: dict[str, int]
    ) -> None:
        """`holders` counts the records that have each term."""
        self._db = db
        self._vocabulary = vocabulary
        self._faint = frozenset(vocabulary.faint)
        (self._size,) = db.execute("SELECT count(*) FROM records").fetchone()
        self._holders = holders

    def knows(self, term: str) -> bool:
        return term in self._holders or term in self._vocabulary.near or term in self._faint

    def rank(self, terms: Sequence[str], most: int) -> list[int]:
        """The numbers of the best records, in order; none unless one of them fits."""
        best = sorted(self._leaders(terms), key=lambda match: -match.merit)[:most]
        if all(map(self._is_faint, terms)):  # "who goes next?" must be close to a search phrase
            answered = any(max(match.likeness) >= LEAST_VAGUE_LIKENESS for match in best)
        else:
            answered = any(match.fits for match in best)
        return [match.n for match in best] if answered else []

    def _leaders(self, terms: Sequence[str]) -> Iterator[_Match]:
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
        for n in leaders:
            asks, parent = self._db.execute(_PHRASES_AND_PARENT, (n,)).fetchone()
            yield _Match(
                n,
                bm25[n],
                share_of_best=bm25[n] / bm25[leaders[0]],
                parent_share=bm25.get(parent, 0) / bm25[leaders[0]],
                terms_met=sum(n in idea.cover for idea in ideas) / len(ideas),
                cover=sum(idea.weight * idea.cover.get(n, 0) for idea in ideas) / whole,
                likeness=[self._likeness(ideas, ask) for ask in json.loads(asks)],
            )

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
        weight = strength * self._rarity(self._holders.get(term, len(scores)))
        return _Idea(meanings, 0 if strength < 1 and not scores else weight, scores, cover)

    def _likeness(self, ideas: Sequence[_Idea], phrase: Sequence[str]) -> float:
        """The cosine between the question and a search phrase, rare terms weighing most."""
        shared = sum(
            idea.weight * max(idea.meanings[term] * self._weight(term) for term in met)
            for idea in ideas
            if (met := idea.meanings.keys() & phrase)
        )
        if not shared:
            return 0
        question = math.hypot(*(idea.weight for idea in ideas))
        return shared / question / math.hypot(*map(self._weight, dict.fromkeys(phrase)))

    def _bm25(self, term: str) -> dict[int, float]:
        query = "SELECT rowid, -bm25(search, ?, ?, ?, ?, ?) FROM search WHERE search MATCH ?"
        return dict(self._db.execute(query, (*COLUMN_WEIGHTS, f'"{term}"')))

    def _is_faint(self, term: str) -> bool:
        return term in self._faint or term[0].isdigit()

    def _weight(self, term: str) -> float:
        return (FAINT_WEIGHT if self._is_faint(term) else 1) * self._rarity(self._holders[term])

    def _rarity(self, holders: int) -> float:
        return math.log((self._size + 1) / (holders + 0.5))
