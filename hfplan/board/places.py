"""Finds the place that a player names."""

import re
import unicodedata
from functools import cached_property, lru_cache

from hfplan.board.model import Board, Space
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, ambiguous, fold, listed, squashed

_UMLAUTS = str.maketrans({"\u00e4": "ae", "\u00f6": "oe", "\u00fc": "ue", "\u00e6": "ae"})
# Everyday words, and what the board has for them.
EVERYDAY_WORDS = {"moon": "luna", "lunar": "luna", "sun": "sol", "slingshot": "flyby"}
_FILLER = re.compile(r"(?i)['\u2019]s\b|\b(?:the|of|planet)\b")


def find_place(board: Board, text: str) -> Space:
    """The one space that `text` names, by id, name or alias, or a clear part of a name."""
    found = find_destinations(board, text)
    if len(found) > 1:
        cause = f"{found[0].body} has {len(found)} sites: {listed(map(_label, found))}"
        raise InputError(cause, mend="Name one of them.")
    return found[0]


def find_destinations(board: Board, text: str) -> tuple[Space, ...]:
    """As `find_place`, but a body such as Mars stands for all of its sites."""
    if text in board:
        return (board[text],)
    places = _places(board)
    spelt_out = unicodedata.normalize("NFC", text).lower().translate(_UMLAUTS)
    found = (
        places.whole(text)
        or places.matches(_as_printed(text))
        or places.matches(text)
        or places.matches(spelt_out)
        or (places.names.find(text),)
    )
    if len(found) == 1 or found == places.bodies.get(squashed(found[0].body or "")):
        return found
    labels = [_label(space) for space in found]
    if len(set(labels)) < len(labels):
        labels = [f"{_label(space)} ({space.id})" for space in found]
    raise ambiguous(text, labels)


def destination_ids(board: Board, *texts: str) -> tuple[str, ...]:
    """The ids of all the spaces that these name as destinations, each once and in order."""
    return tuple(dict.fromkeys(s.id for text in texts for s in find_destinations(board, text)))


def names_of(space: Space) -> tuple[str, ...]:
    return (space.name, *space.aliases) if space.name else space.aliases


def _label(space: Space) -> str:
    return space.name or space.id


def _as_printed(text: str) -> str:
    """The text in the board's words: `the Moon` as `luna`, `Sun-Earth` as `sol earth`."""
    return " ".join(EVERYDAY_WORDS.get(word, word) for word in fold(_FILLER.sub(" ", text)).split())


class _Places:
    def __init__(self, board: Board) -> None:
        self.board = board
        named = ((name, space) for space in board for name in names_of(space))
        self.names = NameIndex("place", named, _label)
        self.bodies: dict[str, tuple[Space, ...]] = {}
        for site in board.sites:
            if key := squashed(site.body or ""):
                self.bodies[key] = (*self.bodies.get(key, ()), site)

    def whole(self, text: str) -> tuple[Space, ...]:
        """The spaces of which `text` is the whole id, name, alias or body."""
        key = squashed(text)
        if (space_id := text.strip().lower()) in self.board:
            return (self.board[space_id],)
        return tuple(self.names.exact(text) or self.bodies.get(key) or self.by_id.get(key, ()))

    @cached_property
    def by_id(self) -> dict[str, list[Space]]:
        spaces: dict[str, list[Space]] = {}
        for space in self.board:
            spaces.setdefault(squashed(space.id), []).append(space)
        return spaces

    def matches(self, text: str) -> tuple[Space, ...]:
        return self.whole(text) or tuple(_sites_first(self.names.matches(text), text))


_places = lru_cache(maxsize=8)(_Places)


def _sites_first(found: list[Space], text: str) -> list[Space]:
    """Drops spaces that only borrow a site's word: Sol-Venus L1 is not what `venus` means."""
    typed = tuple(fold(text).split())

    def fitting_words(space: Space) -> set[str]:
        return {word for word in fold(" ".join(names_of(space))).split() if word.startswith(typed)}

    of_sites = [fitting_words(space) for space in found if space.is_site]
    return [space for space in found if space.is_site or fitting_words(space) not in of_sites]
