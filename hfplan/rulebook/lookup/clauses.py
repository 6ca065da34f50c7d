"""Telling the part of a question that asks from the part that sets the scene."""

import re
from collections.abc import Iterable

from hfplan.files.names import fold

_SENTENCE_END = re.compile(r"(?<=[.?!;:])\s+")
_COMMA = re.compile(r",\s+|\s[-\u2013\u2014]+\s")
_VERB = r"(?:can|could|may|must|do|does|did|is|are|am|was|will|would|should|has|have)n?t?"
_QUESTION_WORD = r"(?:what|which|who|whose|when|where|why|how)s?"
_OPENS_QUESTION = re.compile(rf"(?:(?:so|but|and|then|now) )?(?:{_QUESTION_WORD}|{_VERB})\b")
# With no punctuation, only an inverted subject and verb surely begin a question.
_INVERSION = re.compile(
    rf"\b(?:(?:{_QUESTION_WORD}(?: m\w+)?(?: \w+)? )?{_VERB} (?:i|we|they|he|she)|what happens)\b"
)
_DEFINITION = re.compile(r"(?:whats|what is|what are|explain) (.+)|how (?:do|does) (.+) work")
_LEAST_SCENE_WORDS = 3
_REFERRING = re.compile("its?|that|this|the[my]|their|th[eo]se|t?here|one|both|s?he|hi[ms]|her")


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text.strip())


def asking_clause(text: str) -> str:
    """The part of the text that asks, which is all of it if no part stands out."""
    parts = sentences(text)
    asking = [part for part in parts if part.endswith("?")] or list(filter(_asks, parts))
    return " ".join(map(_without_preamble, asking or parts))


def refers_back(words: Iterable[str]) -> bool:
    """Whether a clause has a word such as "it", whose meaning lies in the story before."""
    return any(map(_REFERRING.fullmatch, words))


def defined_term(words: Iterable[str]) -> list[str]:
    """The X of "what is X" or "how does X work"; no words for any other question."""
    found = _DEFINITION.fullmatch(" ".join(words))
    return (found[1] or found[2]).split() if found else []


def _asks(clause: str) -> bool:
    return bool(_OPENS_QUESTION.match(fold(clause)))


def _without_preamble(sentence: str) -> str:
    """Drop what leads up to the question, as in "if I land there, can I refuel?"."""
    for start in (0, *(comma.end() for comma in _COMMA.finditer(sentence))):
        if _asks(sentence[start:]):
            return sentence[start:]
    words = fold(sentence)
    found = _INVERSION.search(words)
    if found and len(words[: found.start()].split()) >= _LEAST_SCENE_WORDS:
        return words[found.start() :]
    return sentence
