"""Which records answer a question, and whether any does.

BM25 picks the leading records. Each then gains for being like the question, in terms and in
wording, and loses for being about something that the question leaves out.
"""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from hfplan.rulebook.lookup.wording import Phrase, Wording, grams
from hfplan.rulebook.lookup.words import Vocabulary, pairs

# These and the weights below were set by cross-validation on the records' search phrases and on
# the tuning questions. benchmarks/rules.py measures the result.
COLUMN_WEIGHTS = (3.0, 2.0, 2.0, 1.0, 0.5)  # title, asks, answer, details, the rest
NEAR_WEIGHT = 0.7
FAINT_WEIGHT = 0.35
PAIR_WEIGHT = 0.35
LEADERS = 30
CLOSEST_PHRASES = 3
RELATED_WEIGHT = 1.3
PARENT_WEIGHT = 1.5
LEAST_FIT = 0.92
LEAST_VAGUE_LIKENESS = 0.45
AMPLE_BM25 = 8
AMPLE_PHRASES = 12
HINT_DOUBT = 0.5
WORDING_TRUST = 1.5
WORDING_DOUBT = 3.5


class Profile(NamedTuple):
    """What the index holds about a record for ranking. Records are given by their numbers."""

    parent: int | None
    related: list[int]
    phrases: list[str]  # the terms of its title, then of each search phrase
    wordings: list[Phrase]
    subject: dict[str, float]


class _Match(NamedTuple):
    """How one record compares with a question. Shares run from 0 to 1."""

    n: int
    profile: Profile
    bm25: float
    share_of_best: float  # its BM25 beside the leader's
    parent_share: float  # the same for the rule that it stands under
    terms_met: float  # the share of the question's terms that it has
    cover: float  # the same, with rare terms weighing most
    likeness: list[float]  # in terms, to its title and then to each search phrase
    wording: list[float]  # in wording, greatest first
    unasked: float  # how much of its subject the question leaves out

    @property
    def merit(self) -> float:
        """In log odds."""
        closest = sorted(self.likeness, reverse=True)
        return (
            1.5 * self.share_of_best
            + 0.2 * self.bm25
            + 1.0 * self.parent_share
            + 4.3 * self.terms_met
            + 2.2 * _mean_of_first(closest)
            + 2.4 * math.isclose(closest[0], 1)  # the very phrase, or the term's own name
            + 0.6 * self.likeness[0]
            + 5.3 * _mean_of_first(self.wording)
            - 0.75 * self.unasked
        )

    @property
    def fit(self) -> float:
        ample = max(self.bm25 - AMPLE_BM25, 0)  # a long story is never covered whole
        return self.cover + 0.5 * max(self.likeness) + 0.02 * self.bm25 + 0.05 * ample


class _Idea(NamedTuple):
    """One term of a question."""

    meanings: dict[str, float]  # the terms that it may stand for, and how surely
    weight: float  # how much of the question it is
    scores: dict[int, float]  # BM25, by record
    cover: dict[int, float]  # how surely each record has it


class Ranker:
    def __init__(
        self,
        db: sqlite3.Connection,
        vocabulary: Vocabulary,
        holders: dict[str, int],
        unanswered: list[Phrase],
    ) -> None:
        """`holders` counts the records that have each term. No rule answers the `unanswered`."""
        self._db = db
        self._vocabulary = vocabulary
        self._faint = frozenset(vocabulary.faint)
        (self._size,) = db.execute("SELECT count(*) FROM records").fetchone()
        self._holders = holders
        self._unanswered = unanswered
        self._weights: dict[str, float] = {}
        # A worked answer ranks two wordings of one question.
        self._bm25, self._profile = lru_cache(256)(self._search), cache(self._read_profile)

    def knows(self, term: str) -> bool:
        return term in self._holders or term in self._vocabulary.near or term in self._faint

    def rank(self, words: Sequence[str], most: int) -> list[int]:
        """The numbers of the best records, in order; none unless one of them fits."""
        terms, wording = self._vocabulary.terms(words), self._wording(words)
        best = _in_order(list(self._leaders(terms, wording)))[:most]
        if not best:
            return []
        doubt = HINT_DOUBT * self._vocabulary.hints_beyond(words)
        margin = self._fit_to_spare(terms, best) + self._tone(wording, best) - doubt
        return [match.n for match in best] if margin >= 0 else []

    def _fit_to_spare(self, terms: Sequence[str], best: Sequence[_Match]) -> float:
        if all(map(self._is_faint, terms)):  # "who goes next?" must be close to a search phrase
            return max(max(match.likeness) for match in best) - LEAST_VAGUE_LIKENESS
        return max(match.fit for match in best) - LEAST_FIT

    def _tone(self, wording: Wording, best: Sequence[_Match]) -> float:
        """Above 0 if it is worded like the search phrases, and below if like the unanswered."""
        unanswered = max(wording.likeness(self._unanswered), default=0)
        lead = max(match.wording[0] for match in best) - unanswered
        if lead > 0:
            return WORDING_TRUST * lead
        # Records with few search phrases cannot be blamed for having none like the question.
        phrases = sum(len(match.wording) - 1 for match in best)
        return WORDING_DOUBT * lead * min(phrases / AMPLE_PHRASES, 1)

    def _wording(self, words: Sequence[str]) -> Wording:
        stems = self._vocabulary.stems(words)
        query = "SELECT gram, weight FROM grams WHERE gram = ?"
        rows = (row for gram in ("", *grams(stems)) for row in self._db.execute(query, (gram,)))
        return Wording(stems, dict(rows))

    def _leaders(self, terms: Sequence[str], wording: Wording) -> Iterator[_Match]:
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
        meant = {term: sure for idea in ideas for term, sure in idea.meanings.items()}
        meant |= dict.fromkeys(terms, 1)
        for n in leaders:
            profile = self._profile(n)
            above = 0 if profile.parent is None else bm25.get(profile.parent, 0)
            yield _Match(
                n,
                profile,
                bm25[n],
                share_of_best=bm25[n] / bm25[leaders[0]],
                parent_share=above / bm25[leaders[0]],
                terms_met=sum(n in idea.cover for idea in ideas) / len(ideas),
                cover=sum(idea.weight * idea.cover.get(n, 0) for idea in ideas) / whole,
                likeness=[self._likeness(ideas, phrase.split()) for phrase in profile.phrases],
                wording=wording.likeness(profile.wordings),
                unasked=self._unasked(meant, profile.subject),
            )

    def _unasked(self, meant: dict[str, float], subject: dict[str, float]) -> float:
        """So that a rule about freighters is no answer to a question that names none."""
        return sum(
            share**2 * self._weight(term) * (1 - meant.get(term, 0))
            for term, share in subject.items()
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
        shared = 0.0
        for meanings, weight, _, _ in ideas:
            if met := meanings.keys() & phrase:
                shared += weight * max([meanings[term] * self._weight(term) for term in met])
        if not shared:
            return 0
        question = math.hypot(*[idea.weight for idea in ideas])
        return shared / question / math.hypot(*map(self._weight, dict.fromkeys(phrase)))

    def _read_profile(self, n: int) -> Profile:
        (text,) = self._db.execute("SELECT profile FROM records WHERE n = ?", (n,)).fetchone()
        return Profile(*json.loads(text))

    def _search(self, term: str) -> dict[int, float]:
        query = "SELECT rowid, -bm25(search, ?, ?, ?, ?, ?) FROM search WHERE search MATCH ?"
        return dict(self._db.execute(query, (*COLUMN_WEIGHTS, f'"{term}"')))

    def _is_faint(self, term: str) -> bool:
        return term in self._faint or term[0].isdigit()

    def _weight(self, term: str) -> float:
        if term not in self._weights:
            strength = FAINT_WEIGHT if self._is_faint(term) else 1
            self._weights[term] = strength * self._rarity(self._holders[term])
        return self._weights[term]

    def _rarity(self, holders: int) -> float:
        return math.log((self._size + 1) / (holders + 0.5))


def _in_order(matches: Sequence[_Match]) -> list[_Match]:
    """Best first. A likely record lifts those related to it, and the first lifts its parent."""
    if not matches:
        return []
    merits = {match.n: match.merit for match in matches}
    top = max(merits.values())
    odds = {n: math.exp(merit - top) for n, merit in merits.items()}
    total = sum(odds.values())
    for match in matches:
        for n in merits.keys() & match.profile.related:
            merits[n] += RELATED_WEIGHT * odds[match.n] / total
    first = max(matches, key=lambda match: merits[match.n])
    if first.profile.parent in merits:
        merits[first.profile.parent] += PARENT_WEIGHT
    return sorted(matches, key=lambda match: (match is not first, -merits[match.n]))


def _mean_of_first(likeness: Sequence[float]) -> float:
    return sum(likeness[:CLOSEST_PHRASES]) / CLOSEST_PHRASES
