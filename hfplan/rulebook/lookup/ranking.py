"""Which records answer a question, and whether any does.

BM25 picks the candidates. Each then gains for being like the question, in its terms and in its
n-grams, and loses for being about something that the question leaves out. The clause that asks
counts for more than the one that sets the scene.
"""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from operator import mul
from typing import NamedTuple

from hfplan.rulebook.lookup.clauses import defined_term, refers_back
from hfplan.rulebook.lookup.ngrams import NgramVector, Phrase, ngrams
from hfplan.rulebook.lookup.words import Vocabulary, pairs

# These were set by cross-validation on the tuning questions, and WEIGHTS by softmax regression on
# them. benchmarks/rules.py measures the result.
COLUMN_WEIGHTS = (3.0, 2.0, 2.0, 1.0, 0.5)  # title, asks, answer, details, the rest
NEAR_WEIGHT = 0.7
FAINT_WEIGHT = 0.35
PAIR_WEIGHT = 0.35
SCENE_WEIGHT = 0.8  # of a term that stands only outside the clause that asks
IDLE_SCENE_WEIGHT = 0.6  # the same, if that clause is a whole question by itself
WHOLE_QUESTION_BM25 = 6
CANDIDATES = 30
AMPLE_BM25 = 8  # from this score a record is a clear match
CLOSEST_PHRASES = 3
PARENT_WEIGHT = 1.5
OUT_OF_PLAY_PENALTY = 3.0

# For declining a question.
LEAST_FIT = 0.92
LEAST_VAGUE_SIMILARITY = 0.45
AMPLE_PHRASES = 12
HINT_PENALTY = 0.5
STORY_ALLOWANCE = 0.2
ANSWERED_NGRAM_WEIGHT = 1.5
UNANSWERED_NGRAM_WEIGHT = 3.5


class Profile(NamedTuple):
    """What the index holds about a record for ranking. Records are given by their numbers."""

    parent: int | None
    modules: list[str]
    phrases: list[str]  # the terms of its title, then of each search phrase
    ngram_phrases: list[Phrase]
    texts: list[str]  # the terms of its answer, of each detail and of its example
    exceptions: list[str]  # the terms of each exception that it makes to another rule
    subject: dict[str, float]  # the terms that run through it, and the share of its texts with each


class Features(NamedTuple):
    """How one record compares with a question. Shares and similarities run from 0 to 1."""

    share_of_best: float  # its BM25 as a share of the highest
    asking_share: float  # the same for the clause that asks; less if that clause says little
    parent_share: float  # the same for the rule that it stands under
    terms_met: float  # the share of the question's terms that it has
    phrase_similarity: float  # in terms, to its closest search phrases
    is_phrase: float  # 1 if the question is its title or one of those phrases
    is_defined: float  # for "what is X": the share of its title or such a phrase that is X
    text_similarity: float  # in terms, to its answer, its example or one detail
    exception_similarity: float  # in terms, to an exception that it makes to another rule
    ngram_similarity: float  # to its closest search phrases
    asking_ngram_similarity: float  # the same for the clause that asks
    unasked: float  # how much of its subject the question leaves out


# A record's score, in log odds, is the sum of its features times these.
WEIGHTS = Features(
    share_of_best=4.3,
    asking_share=2.8,
    parent_share=1.0,
    terms_met=3.6,
    phrase_similarity=1.9,
    is_phrase=2.7,
    is_defined=5.0,
    text_similarity=2.4,
    exception_similarity=1.0,
    ngram_similarity=8.8,
    asking_ngram_similarity=5.8,
    unasked=-0.75,
)


class _Candidate(NamedTuple):
    number: int
    profile: Profile
    features: Features
    fit: float  # how fully it meets the question, whatever the other records do
    best_similarity: float  # in terms, to any one of its phrases
    best_ngram_similarity: float


class _QueryTerm(NamedTuple):
    meanings: dict[str, float]  # the terms that it may stand for, and how surely
    weight: float  # by its rarity
    emphasis: float  # 1 in the clause that asks, and less in the scene
    scores: dict[int, float]  # BM25, by record
    cover: dict[int, float]  # how surely each record has it


class Ranker:
    def __init__(
        self,
        db: sqlite3.Connection,
        vocabulary: Vocabulary,
        frequencies: dict[str, int],
        unanswered: list[Phrase],
    ) -> None:
        """`frequencies` counts the records with each term. No rule answers the `unanswered`."""
        self._db = db
        self._vocabulary = vocabulary
        self._faint = frozenset(vocabulary.faint)
        (self._size,) = db.execute("SELECT count(*) FROM records").fetchone()
        self._frequencies = frequencies
        self._unanswered = unanswered
        self._weight = cache(self._term_weight)
        # A worked answer ranks two wordings of one question.
        self._bm25, self._profile = lru_cache(256)(self._search), cache(self._read_profile)

    def knows(self, term: str) -> bool:
        return term in self._frequencies or term in self._vocabulary.near or term in self._faint

    def rank(
        self,
        words: Sequence[str],
        asking: Sequence[str],
        most: int,
        in_play: Callable[[Sequence[str]], bool],
    ) -> list[int]:
        """The numbers of the best records, in order; none unless one of them fits.

        `asking` is the clause of `words` that asks, and `in_play` tests a record's modules.
        """
        best = _in_order(list(self._candidates(words, asking)), in_play)[:most]
        if not best:
            return []
        margin = self._fit_margin(words, best) + self._ngram_margin(words, best)
        if asking != words:  # a story always has words that no rule has
            margin += STORY_ALLOWANCE
        if self._vocabulary.hints_beyond(words) or self._vocabulary.reason_beyond(words):
            margin -= HINT_PENALTY
        return [each.number for each in best] if margin >= 0 else []

    def _fit_margin(self, words: Sequence[str], best: Sequence[_Candidate]) -> float:
        """By how much the best records fit better than the least that will do."""
        if all(map(self._is_faint, self._vocabulary.terms(words))):
            # "Who goes next?" must be close to a search phrase.
            return max(each.best_similarity for each in best) - LEAST_VAGUE_SIMILARITY
        return max(each.fit for each in best) - LEAST_FIT

    def _ngram_margin(self, words: Sequence[str], best: Sequence[_Candidate]) -> float:
        """Above 0 if the question is worded like search phrases, below if like unanswered ones."""
        unanswered = max(self._ngram_vector(words).similarities(self._unanswered), default=0)
        lead = max(each.best_ngram_similarity for each in best) - unanswered
        if lead > 0:
            return ANSWERED_NGRAM_WEIGHT * lead
        # Records with few search phrases cannot be blamed for having none like the question.
        phrases = sum(len(each.profile.phrases) - 1 for each in best)
        return UNANSWERED_NGRAM_WEIGHT * lead * min(phrases / AMPLE_PHRASES, 1)

    def _ngram_vector(self, words: Sequence[str]) -> NgramVector:
        stems = self._vocabulary.stems(words)
        query = "SELECT ngram, weight FROM ngrams WHERE ngram = ?"
        rows = (row for each in ("", *ngrams(stems)) for row in self._db.execute(query, (each,)))
        return NgramVector(stems, dict(rows))

    def _candidates(self, words: Sequence[str], asking: Sequence[str]) -> Iterator[_Candidate]:
        terms, asked = self._vocabulary.terms(words), self._vocabulary.terms(asking)
        scene_weight = IDLE_SCENE_WEIGHT if self._stands_alone(asking) else SCENE_WEIGHT
        query = [
            self._query_term(t, 1 if t in asked else scene_weight) for t in dict.fromkeys(terms)
        ]
        bm25 = self._total_bm25(query, terms)
        numbers = sorted(bm25, key=lambda n: (-bm25[n], n))[:CANDIDATES]
        asking_query = [each for each in query if each.emphasis == 1] or query
        asking_bm25 = {n: sum(each.scores.get(n, 0) for each in asking_query) for n in numbers}
        best_asking = max((AMPLE_BM25, *asking_bm25.values()))
        defined = set(self._vocabulary.terms(defined_term(asking)))
        meant = {term: sure for each in query for term, sure in each.meanings.items()}
        meant |= dict.fromkeys(terms, 1)
        vector, asking_vector = self._ngram_vector(words), self._ngram_vector(asking)
        for n in numbers:
            profile = self._profile(n)
            by_terms = self._similarities(query, profile.phrases)
            by_ngrams = by_asking = vector.similarities(profile.ngram_phrases)
            if asking != words:
                by_asking = asking_vector.similarities(profile.ngram_phrases)
            above = 0 if profile.parent is None else bm25.get(profile.parent, 0)
            met = sum(each.emphasis for each in query if n in each.cover)
            features = Features(
                share_of_best=bm25[n] / bm25[numbers[0]],
                asking_share=asking_bm25[n] / best_asking,
                parent_share=above / bm25[numbers[0]],
                terms_met=met / sum(each.emphasis for each in query),
                phrase_similarity=_mean_of_closest(by_terms),
                is_phrase=math.isclose(max(by_terms), 1),
                is_defined=_share_named(defined, profile.phrases),
                text_similarity=max(self._similarities(query, profile.texts)),
                exception_similarity=max(self._similarities(query, profile.exceptions), default=0),
                ngram_similarity=_mean_of_closest(by_ngrams),
                asking_ngram_similarity=_mean_of_closest(by_asking),
                unasked=self._unasked(meant, profile.subject),
            )
            fit = _fit(query, n, max(by_terms), bm25[n])
            yield _Candidate(n, profile, features, fit, max(by_terms), max(by_ngrams))

    def _stands_alone(self, asking: Sequence[str]) -> bool:
        """Whether the clause that asks names its own subject, and points back at nothing."""
        terms = self._vocabulary.terms(asking)
        bm25 = self._total_bm25([self._query_term(term, 1) for term in dict.fromkeys(terms)], terms)
        return max(bm25.values(), default=0) >= WHOLE_QUESTION_BM25 and not refers_back(asking)

    def _total_bm25(self, query: Sequence[_QueryTerm], terms: Sequence[str]) -> dict[int, float]:
        """Each record's score for the question's terms, and for its pairs of neighbouring terms."""
        bm25: dict[int, float] = defaultdict(float)
        for each in query:
            for n, score in each.scores.items():
                bm25[n] += each.emphasis * score
        emphases = dict(zip(dict.fromkeys(terms), (each.emphasis for each in query), strict=True))
        for pair in dict.fromkeys(pairs(terms)):
            emphasis = min(emphases[term] for term in pair.split("_"))
            for n, score in self._bm25(pair).items():
                bm25[n] += emphasis * PAIR_WEIGHT * score
        return bm25

    def _unasked(self, meant: dict[str, float], subject: dict[str, float]) -> float:
        """A penalty that keeps a rule about freighters from answering a question with none."""
        return sum(
            share**2 * self._weight(term) * (1 - meant.get(term, 0))
            for term, share in subject.items()
        )

    def _query_term(self, term: str, emphasis: float) -> _QueryTerm:
        meanings = dict.fromkeys(self._vocabulary.near.get(term, ()), NEAR_WEIGHT) | {term: 1.0}
        strength = FAINT_WEIGHT if self._is_faint(term) else 1
        scores: dict[int, float] = {}
        cover: dict[int, float] = {}
        for meaning, sureness in meanings.items():
            for n, score in self._bm25(meaning).items():
                scores[n] = max(scores.get(n, 0), score * sureness * strength)
                cover[n] = max(cover.get(n, 0), sureness)
        # A word that no record uses weighs most, unless it is known to be harmless.
        weight = strength * self._idf(self._frequencies.get(term, len(scores)))
        if strength < 1 and not scores:
            weight = 0
        return _QueryTerm(meanings, weight, emphasis, scores, cover)

    def _similarities(self, query: Sequence[_QueryTerm], phrases: Sequence[str]) -> list[float]:
        """The cosine between the question and each phrase, rare terms weighing most."""
        length = math.hypot(*[each.emphasis * each.weight for each in query])
        similarities = []
        for phrase in phrases:
            terms, shared = dict.fromkeys(phrase.split()), 0.0
            for meanings, weight, emphasis, _, _ in query:
                if met := meanings.keys() & terms.keys():
                    shared += emphasis * weight * max([meanings[t] * self._weight(t) for t in met])
            similarities.append(shared and shared / length / math.hypot(*map(self._weight, terms)))
        return similarities

    def _read_profile(self, n: int) -> Profile:
        (text,) = self._db.execute("SELECT profile FROM records WHERE n = ?", (n,)).fetchone()
        return Profile(*json.loads(text))

    def _search(self, term: str) -> dict[int, float]:
        query = "SELECT rowid, -bm25(search, ?, ?, ?, ?, ?) FROM search WHERE search MATCH ?"
        return dict(self._db.execute(query, (*COLUMN_WEIGHTS, f'"{term}"')))

    def _is_faint(self, term: str) -> bool:
        return term in self._faint or term[0].isdigit()

    def _term_weight(self, term: str) -> float:
        strength = FAINT_WEIGHT if self._is_faint(term) else 1
        return strength * self._idf(self._frequencies[term])

    def _idf(self, frequency: int) -> float:
        return math.log((self._size + 1) / (frequency + 0.5))


def _fit(query: Sequence[_QueryTerm], n: int, similarity: float, bm25: float) -> float:
    """How fully record `n` meets the question. It is mostly the share of the terms that it has."""
    cover = sum(each.emphasis * each.weight * each.cover.get(n, 0) for each in query)
    cover /= sum(each.emphasis * each.weight for each in query)
    ample = max(bm25 - AMPLE_BM25, 0)  # a long story is never covered whole
    return cover + 0.5 * similarity + 0.02 * bm25 + 0.05 * ample


def _share_named(terms: set[str], phrases: Sequence[str]) -> float:
    """The greatest share that the terms make up of any phrase that has them all."""
    wholes = (set(phrase.split()) for phrase in phrases if terms)
    return max((len(terms) / len(whole) for whole in wholes if terms <= whole), default=0)


def _in_order(
    candidates: Sequence[_Candidate], in_play: Callable[[Sequence[str]], bool]
) -> list[_Candidate]:
    """Sort the best first. The rule above the first is favoured for the next places."""
    if not candidates:
        return []
    scores = {
        each.number: sum(map(mul, WEIGHTS, each.features))
        - (0 if in_play(each.profile.modules) else OUT_OF_PLAY_PENALTY)
        for each in candidates
    }
    first = max(candidates, key=lambda each: scores[each.number])
    if first.profile.parent in scores:
        scores[first.profile.parent] += PARENT_WEIGHT
    return sorted(candidates, key=lambda each: (each is not first, -scores[each.number]))


def _mean_of_closest(similarities: Sequence[float]) -> float:
    return sum(sorted(similarities, reverse=True)[:CLOSEST_PHRASES]) / CLOSEST_PHRASES
