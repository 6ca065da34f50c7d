"""How alike two questions are as they were put, small words and word order included.

Terms alone cannot tell "how many ..." from "when ...", or "can I ..." from "should I ...".
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

Phrase = tuple[str, float]  # its stems, and the length of its vector


def ngrams(stems: Sequence[str]) -> set[str]:
    """Each stem, and each pair of stems in order. The first is paired with the start."""
    return {*stems, *map(" ".join, pairwise(["", *stems]))}


def ngram_weights(phrases: Sequence[Sequence[str]]) -> dict[str, float]:
    """The squared IDF of each n-gram. The empty one stands for any that no phrase has."""
    frequencies = Counter(ngram for stems in phrases for ngram in ngrams(stems))
    frequencies[""] = 0
    size = len(phrases) + 1
    return {ngram: math.log(size / (count + 1)) ** 2 for ngram, count in frequencies.items()}


def phrase(stems: Sequence[str], weights: Mapping[str, float]) -> Phrase:
    return " ".join(stems), round(math.sqrt(sum(weights[ngram] for ngram in ngrams(stems))), 2)


class NgramVector:
    """A question as a vector of its weighted n-grams."""

    def __init__(self, stems: Sequence[str], weights: Mapping[str, float]) -> None:
        self._weights = {
            f" {ngram} ": weights.get(ngram, weights[""]) for ngram in sorted(ngrams(stems))
        }
        self._length = math.sqrt(sum(self._weights.values()))

    def similarities(self, phrases: Iterable[Phrase]) -> list[float]:
        """The cosine with each phrase."""
        return [self._cosine(f"  {text} ", length) for text, length in phrases]

    def _cosine(self, text: str, length: float) -> float:
        shared = sum([weight for ngram, weight in self._weights.items() if ngram in text])
        return shared and shared / self._length / length
