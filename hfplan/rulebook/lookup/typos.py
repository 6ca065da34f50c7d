"""Mending slips of the fingers, without turning one real word into another."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase

_VOWELS = "aeiouy"
_SHORTEST = 4
_SHORTEST_PART = 3
_LONG = 7  # from this length a word is unlikely to be one letter from a different word
_LONGEST = 24


def mended(word: str, uses: Mapping[str, int]) -> list[str]:
    """The known word or words that were meant, else the word itself. `uses` counts known words."""
    if not _SHORTEST <= len(word) <= _LONGEST or not word.isalpha():
        return [word]
    if found := [slip for slip in _one_slip(word) if slip in uses]:
        # A dropped letter is likelier than a wrong one: radiaton is radiation, not radiator.
        return [
            max(
                found,
                key=lambda known: (len(word) >= _LONG and len(known) > len(word), uses[known]),
            )
        ]
    if len(word) < _LONG:
        return [word]
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        if uses.get(word[:cut]) and uses.get(word[cut:]):
            return [word[:cut], word[cut:]]
    from difflib import get_close_matches

    alike = [known for known in uses if known[0] == word[0] and uses[known]]
    return get_close_matches(word, alike, n=1, cutoff=0.82) or [word]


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


def _one_slip(word: str) -> Iterator[str]:
    long = len(word) >= _LONG
    for at, letter in enumerate(word):
        head, tail = word[:at], word[at + 1 :]
        yield head + tail[:1] + letter + tail[1:]
        if long or head.endswith(letter) or (letter in _VOWELS and len(word) > _SHORTEST):
            yield head + tail
        for other in ascii_lowercase:
            yield head + letter + other + tail
            if long or (at and letter in _VOWELS and other in _VOWELS and len(word) > _SHORTEST):
                yield head + other + tail
