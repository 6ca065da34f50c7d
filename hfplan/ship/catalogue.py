"""Every card, printed or a player's own, by id, name or deck."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from hfplan.files.cache import cached, package_files
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, fold, one_of, squashed
from hfplan.files.text import read_text
from hfplan.ship.card import DECKS, Card, Deck, card_id
from hfplan.ship.card_json import dump_cards, load_cards

if TYPE_CHECKING:
    from hfplan.ship.card_file import Entry

_END = re.compile(r"(heavy|light)(?: side| end)? (.+)|(.+) (heavy|light)(?: side| end)?")
_DECK_NAMES: dict[str, Deck] = {
    **{name: deck for deck in DECKS for name in (deck, f"{deck}s")},
    "refineries": "refinery",
    **dict.fromkeys(("gw", "tw", "tw-thruster", "tw-thrusters"), "gw-thruster"),
}


class _Listing(NamedTuple):
    names: tuple[str, ...]  # the printed name first
    card: Card
    in_deck: bool

    @classmethod
    def of(cls, entry: "Entry") -> "_Listing":
        return cls((entry.card.name, *entry.aliases), entry.card, entry.in_deck)

    def without_aliases(self, taken: set[str]) -> "_Listing":
        """Drop the aliases that a player's own cards have taken as names."""
        name, *aliases = self.names
        return self._replace(names=(name, *(a for a in aliases if squashed(a) not in taken)))


class Catalogue:
    """Faces of cards. A radiator is filed heavy end up."""

    def __init__(
        self,
        own: Iterable["Entry"] = (),
        reprint: Callable[[Card], Card] | None = None,
        replacing: bool = False,
    ) -> None:
        """With `replacing`, a player's card takes the place of a printed one with its id."""
        self._replacing = replacing
        self._own = list(own)
        self._reprint = reprint and cache(reprint)
        self._preferred: set[str] = set()

    def __getitem__(self, id: str) -> Card:
        card = self._listings[id].card
        return self._reprint(card) if self._reprint else card

    def reprinted(self, reprint: Callable[[Card], Card]) -> "Catalogue":
        """The same cards, with the figures that another edition gives them."""
        return Catalogue(self._own, reprint, self._replacing)

    def preferring(self, cards: Iterable[Card]) -> "Catalogue":
        """The same cards, where a name that fits several means the one that is among these."""
        catalogue = copy(self)
        catalogue._preferred = {id for card in cards for id in (card.id, card.other_side) if id}
        return catalogue

    def is_own(self, id: str) -> bool:
        """Whether a face comes from a player's file."""
        return any(entry.card.id == id for entry in self._own)

    def __contains__(self, id: object) -> bool:
        return id in self._listings

    def __iter__(self) -> Iterator[Card]:
        return (self[id] for id in self._listings)

    def __len__(self) -> int:
        return len(self._listings)

    def find(self, text: str) -> Card:
        """The face that `text` names. "Heavy" or "light" picks a radiator's end."""
        card, end = self.find_with_end(text)
        return card.light if end == "light" and card.light else card

    def find_either_face(self, text: str) -> Card:
        """As `find`, but a name that fits both faces of one card means its front."""
        fits = self._index.matches(text)
        both = len(fits) == 2 and self[fits[0]].other_side == fits[1]
        return self[fits[0]] if both else self.find(text)

    def find_with_end(self, text: str) -> tuple[Card, str | None]:
        """The face, heavy end up, and the end that `text` asks for, if any."""
        found = None if self._index.exact(text) else _END.fullmatch(fold(text))
        if found:
            name, end = found[2] or found[3], found[1] or found[4]
            fits = [
                id for id in self._index.matches(name) if self._listings[id].card.deck == "radiator"
            ]
            if len(fits) == 1:
                return self[fits[0]], end
            if not self._index.matches(text):  # not the VCR Light Bulb, say
                card = self[self._index.find(name)]
                cause = f"{card.name} has no {end} end"
                raise InputError(cause, mend=f'Only a radiator has. Leave out "{end}".')
        own = self._preferred and self._preferred.intersection(self._index.matches(text))
        return self[own.pop() if len(own) == 1 else self._index.find(text)], None

    def names(self, card: Card) -> tuple[str, ...]:
        """A card's printed name, then its aliases."""
        return self._listings[card.id].names

    def faces(self, deck: str) -> tuple[Card, ...]:
        """Every face of a deck's cards, each front before its back."""
        name = deck_named(deck)
        return tuple(
            self[id] for id, listing in self._listings.items() if listing.card.deck == name
        )

    def deck(self, name: str) -> tuple[Card, ...]:
        """The front faces of the cards that are shuffled into a deck."""
        return tuple(card for card in self.faces(name) if self._listings[card.id].in_deck)

    def flip(self, card: Card) -> Card:
        """The face on the back. A radiator keeps the same end up."""
        if card.other_side is None:
            raise InputError(f"{card.name} has no other side")
        other = self[card.other_side]
        return other.light if card.orientation == "light" and other.light else other

    @cached_property
    def _listings(self) -> dict[str, _Listing]:
        if not self._own:
            return _printed()
        replaced = {entry.card.id for entry in self._own if self._replacing}
        own = {squashed(name) for entry in self._own for name in (entry.card.id, entry.card.name)}
        listings = {
            id: each.without_aliases(own) for id, each in _printed().items() if id not in replaced
        }
        taken = {
            squashed(name) for id, listing in listings.items() for name in (id, *listing.names)
        }
        for entry in self._own:
            card = entry.card
            names = {squashed(name): name for name in (card.id, card.name, *entry.aliases)}
            for name in (name for key, name in names.items() if key in taken):
                with entry.document.at(*entry.location):
                    cause = f'there is already a card called "{name}"'
                    raise InputError(cause, mend="Give this one another name.")
            taken.update(names)
            listings[card.id] = _Listing.of(entry)
        return listings

    @cached_property
    def _index(self) -> NameIndex[str]:
        listings = self._listings
        names = [(name, id) for id, listing in listings.items() for name in listing.names]
        names += [(id, id) for id, listing in listings.items() if id != card_id(listing.names[0])]
        return NameIndex("card", names, lambda id: listings[id].names[0])


def load_catalogue(
    extra_files: Iterable[str | os.PathLike[str]] = (), *, replacing: bool = False
) -> Catalogue:
    """The printed cards, and those in a player's own files."""
    paths = {os.path.realpath(path): path for path in extra_files}
    own = (entry for path in paths.values() for entry in _entries(read_text(path), os.fspath(path)))
    catalogue = Catalogue(own, replacing=replacing)
    if paths:
        len(catalogue)  # a fault in a file is reported now, whether or not its cards are used
    return catalogue


def deck_named(text: str) -> Deck:
    return _DECK_NAMES.get(card_id(text)) or _DECK_NAMES[one_of(text, DECKS, "deck called")]


@cache
def _printed() -> dict[str, _Listing]:
    decks = package_files("hfplan.ship.cards", ".toml")

    def read() -> bytes:
        texts = (decks[f"{deck}.toml"].decode() for deck in DECKS)
        entries = (entry for text in texts for entry in _entries(text, "the printed cards"))
        return dump_cards(tuple(map(_Listing.of, entries)))

    listings = map(_Listing._make, load_cards(cached("cards.json", decks.values(), read)))
    return {listing.card.id: listing for listing in listings}


def _entries(text: str, file: str) -> Iterator["Entry"]:
    from hfplan.ship.card_file import entries  # pydantic is slow to import

    return entries(text, file)
