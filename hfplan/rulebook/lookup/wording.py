"""How alike two questions are as they were put, small words and word order included.

Terms alone cannot tell "how many ..." from "when ...", or "can I ..." from "should I ...".
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

Phrase = tuple[str, float]  # its stems, and the length of its vector


def grams(stems: Sequence[str]) -> set[str]:
    """Each stem, and each pair of them in order. The first is paired with the start."""
    return {*stems, *map(" ".join, pairwise(["", *stems]))}


def gram_weights(phrases: Sequence[Sequence[str]]) -> dict[str, float]:
    """Rare grams weigh most. The empty gram stands for any that no phrase has."""
    holders = Counter(gram for stems in phrases for gram in grams(stems))
    holders[""] = 0
    size = len(phrases) + 1
    return {gram: math.log(size / (count + 1)) ** 2 for gram, count in holders.items()}


def phrase(stems: Sequence[str], weights: Mapping[str, float]) -> Phrase:
    return " ".join(stems), round(math.sqrt(sum(weights[gram] for gram in grams(stems))), 2)


class Wording:
    """A question's grams."""

    def __init__(self, stems: Sequence[str], weights: Mapping[str, float]) -> None:
        self._weights = {
            f" {gram} ": weights.get(gram, weights[""]) for gram in sorted(grams(stems))
        }
        self._length = math.sqrt(sum(self._weights.values()))

    def likeness(self, phrases: Iterable[Phrase]) -> list[float]:
        """The cosine with each phrase, greatest first."""
        return sorted(
            (self._cosine(f"  {text} ", length) for text, length in phrases), reverse=True
        )

    def _cosine(self, text: str, length: float) -> float:
        shared = sum([weight for gram, weight in self._weights.items() if gram in text])
        return shared and shared / self._length / length
