"""Finds the place that a player names."""

import unicodedata
from functools import lru_cache

from hfplan.board.model import Board, Space
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, fold, listed

_UMLAUTS = str.maketrans({"\u00e4": "ae", "\u00f6": "oe", "\u00fc": "ue", "\u00e6": "ae"})
_MOST_LISTED = 8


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
    found = places.matches(text) or places.matches(spelt_out) or (places.names.find(text),)
    if len(found) == 1 or found == places.bodies.get(_key(found[0].body or "")):
        return found
    labels = [_label(space) for space in found]
    if len(set(labels)) < len(labels):
        labels = [f"{_label(space)} ({space.id})" for space in found]
    if len(labels) > _MOST_LISTED + 1:
        labels[_MOST_LISTED:] = [f"{len(labels) - _MOST_LISTED} others"]
    raise InputError(f'"{text}" could be {listed(labels, "or")}', mend="Give more of the name.")


def destination_ids(board: Board, *texts: str) -> tuple[str, ...]:
    """The ids of all the spaces that these name as destinations, each once and in order."""
    return tuple(dict.fromkeys(s.id for text in texts for s in find_destinations(board, text)))


def names_of(space: Space) -> tuple[str, ...]:
    return (space.name, *space.aliases) if space.name else space.aliases


def _label(space: Space) -> str:
    return space.name or space.id


def _key(text: str) -> str:
    return fold(text).replace(" ", "")


class _Places:
    def __init__(self, board: Board) -> None:
        self.board = board
        named = ((name, space) for space in board for name in names_of(space))
        self.names = NameIndex("place", named, _label)
        self.bodies: dict[str, tuple[Space, ...]] = {}
        for site in board.sites:
            if key := _key(site.body or ""):
                self.bodies[key] = (*self.bodies.get(key, ()), site)

    def matches(self, text: str) -> tuple[Space, ...]:
        key = _key(text)
        if (space_id := text.strip().lower()) in self.board:
            return (self.board[space_id],)
        return tuple(
            self.names.exact(text)
            or self.bodies.get(key)
            or [space for space in self.board if _key(space.id) == key]
            or _sites_first(self.names.matches(text), text)
        )


_places = lru_cache(maxsize=8)(_Places)


def _sites_first(found: list[Space], text: str) -> list[Space]:
    """Drops spaces that only borrow a site's word: Sol-Venus L1 is not what `venus` means."""
    typed = tuple(fold(text).split())

    def fitting_words(space: Space) -> set[str]:
        return {word for word in fold(" ".join(names_of(space))).split() if word.startswith(typed)}

    of_sites = [fitting_words(space) for space in found if space.is_site]
    return [space for space in found if space.is_site or fitting_words(space) not in of_sites]
