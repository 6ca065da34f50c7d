"""Forgiving names: any letter case, accents or punctuation; a prefix or a word; never a guess."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from hfplan.files.errors import InputError

T = TypeVar("T", bound=Hashable)

_MOST_LISTED = 8
_FEWEST_LETTERS = 3  # that can stand for a name without being its start
_WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation, joined by single spaces."""
    if not text.isascii():
        with suppress(UnicodeError):  # under an ASCII locale, arguments arrive as escaped bytes
            text = text.encode(errors="surrogateescape").decode()
        letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_WORD.findall(text.casefold().replace("'", "")))


def squashed(text: str) -> str:
    """The folded text without spaces. Two names that squash alike are the same name."""
    return fold(text).replace(" ", "")


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Join words as a sentence does: `a`, `a and b`, `a, b and c`."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def some_of(words: Sequence[str], conjunction: str = "and", most: int = _MOST_LISTED) -> str:
    """As `listed`, but a long list ends with a count of the others."""
    more = len(words) - most
    return listed([*words[:most], f"{more} others"] if more > 1 else words, conjunction)


def counted(number: object, noun: str, plural: str | None = None) -> str:
    """A number with its noun in the right form: `1 step`, `2 steps`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def near_misses(text: str, known: Iterable[str]) -> list[str]:
    """Up to three of the known names that `text` may be a slip for, likeliest first."""
    from rapidfuzz import fuzz

    typed = fold(text)[:80]

    def likeness(name: str) -> float:
        words = fold(name).split()
        span = len(typed.split())
        parts = (" ".join(words[i : i + span]) for i in range(len(words)))
        best_part = max((fuzz.ratio(typed, part) for part in parts), default=0)
        return max(fuzz.ratio(typed, " ".join(words)), best_part - 3)

    scored = sorted(((likeness(name), name) for name in dict.fromkeys(known)), key=lambda s: -s[0])
    return [name for score, name in scored[:3] if score >= max(65, scored[0][0] - 12)]


def did_you_mean(text: str, known: Iterable[str]) -> str | None:
    """A mend that offers the near misses, if there are any."""
    misses = near_misses(text, known)
    return f"Did you mean {listed(misses, 'or')}?" if misses else None


def one_of(text: str, choices: Sequence[str], what: str) -> str:
    """The choice that `text` spells, from a short list."""
    for choice in choices:
        if squashed(choice) == squashed(text):
            return choice
    mend = did_you_mean(text, choices) or f"Use {listed(choices, 'or')}."
    raise InputError(f'there is no {what} "{text}"', mend=mend)


class NameIndex(Generic[T]):
    """Finds things by any of their names."""

    def __init__(
        self, what: str, names: Iterable[tuple[str, T]], label: Callable[[T], str]
    ) -> None:
        self._what = what
        self._label = label
        self._names = [(fold(name), name, item) for name, item in names]
        self._whole: dict[str, list[T]] = {}
        for folded, _, item in self._names:
            self._whole.setdefault(folded.replace(" ", ""), []).append(item)

    def exact(self, text: str) -> list[T]:
        """The things of which `text` is a whole name."""
        return list(dict.fromkeys(self._whole.get(squashed(text), ())))

    def matches(self, text: str) -> list[T]:
        """The closest fits: a whole name, else whole words, else the starts of words.

        A letter or two fits only the start of a thing's own name: "x" is not Aerostat-Xity.
        """
        typed = fold(text).split()
        if not typed or self.exact(text):
            return self.exact(text)
        joined, typed = "".join(typed), list(dict.fromkeys(typed))
        short = len(joined) < _FEWEST_LETTERS
        by_word, by_start = [], []
        for folded, _, item in self._names:
            words = folded.split()
            if short and not squashed(self._label(item)).startswith(joined):
                continue
            if all(word in words for word in typed):
                by_word.append(item)
            elif "".join(words).startswith(joined) or all(
                any(word.startswith(start) for word in words) for start in typed
            ):
                by_start.append(item)
        return list(dict.fromkeys(by_word or by_start))

    def find(self, text: str) -> T:
        """The one thing that `text` names. Anything else is an error that offers the candidates."""
        found = self.matches(text) or self.matches(fold(text).removeprefix("the "))
        if len(found) == 1:
            return found[0]
        if found:
            raise ambiguous(text, [self._label(item) for item in found])
        near = dict.fromkeys(map(self._label, self._near(text)))
        mend = f"Did you mean {listed(near, 'or')}?" if near else "Check the spelling."
        raise InputError(f'there is no {self._what} called "{text}"', mend=mend)

    def _near(self, text: str) -> list[T]:
        """Things spelt much like it; or else the one thing whose name has its first word."""
        by_name = {name: item for _, name, item in self._names}
        if misses := near_misses(text, by_name):
            return [by_name[name] for name in misses]
        first = fold(text).partition(" ")[0]
        bearers = {item for folded, _, item in self._names if first in folded.split()}
        return list(bearers) if len(bearers) == 1 else []


class Ambiguous(InputError):
    """A name fits several things."""


def ambiguous(text: str, labels: Sequence[str]) -> Ambiguous:
    return Ambiguous(f'"{text}" could be {some_of(labels, "or")}', mend="Give more of the name.")
