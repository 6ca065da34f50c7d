"""Correcting typos in a question, without turning one real word into another."""

from collections.abc import Iterable, Mapping, Sequence

_VOWELS = frozenset("aeiouy")
_SHORTEST = 4
_SHORTEST_PART = 3
_LONG = 7  # from this length a word is unlikely to be one letter from a different word
_LEAST_RATIO = 82  # of 100, for a long word with more than one typo


def one_typo_from(word: str, known: Iterable[str]) -> list[str]:
    """The known words that differ by one letter lost, added, changed or swapped with the next."""
    from rapidfuzz import distance, process

    near = process.extract_iter(word, list(known), scorer=distance.OSA.distance, score_cutoff=1)
    return [each for each, *_ in near]


def corrected(word: str, uses: Mapping[str, int]) -> list[str]:
    """The known word or words that were meant, else the word itself. `uses` counts known words."""
    if len(word) < _SHORTEST or not word.isalpha():
        return [word]
    near = one_typo_from(word, uses)
    if len(word) < _LONG:
        likely = (known for known in near if _is_likely_typo(word, known))
        return [max(likely, key=uses.__getitem__, default=word)]
    if near:
        # A dropped letter is likelier than a wrong one: radiaton is radiation, not radiator.
        return [max(near, key=lambda known: (len(known) > len(word), uses[known]))]
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        if uses.get(word[:cut]) and uses.get(word[cut:]):
            return [word[:cut], word[cut:]]
    from rapidfuzz import fuzz, process

    alike = [known for known in uses if known[0] == word[0] and uses[known]]
    best = process.extractOne(word, alike, scorer=fuzz.ratio, score_cutoff=_LEAST_RATIO)
    return [best[0] if best else word]


def joined(words: Sequence[str], uses: Mapping[str, int]) -> list[str]:
    """The words, with any that was typed as two made whole: moon cable, out post."""
    whole: list[str] = []
    for word in words:
        if (
            whole
            and min(len(whole[-1]), len(word)) >= _SHORTEST_PART
            and uses.get(whole[-1] + word)
        ):
            whole[-1] += word
        else:
            whole.append(word)
    return whole


def _is_likely_typo(word: str, known: str) -> bool:
    """Whether a short word is a typo. A new consonant more often makes another real word."""
    ignored = _VOWELS if len(word) > _SHORTEST and word[0] == known[0] else frozenset()
    dropped_letter = len(known) > len(word) and word[0] == known[0]
    return dropped_letter or set(word) - ignored == set(known) - ignored
