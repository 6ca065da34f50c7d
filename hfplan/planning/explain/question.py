"""The sites, cards and figures that a rules question names."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from hfplan.files.cache import cached, package_files
from hfplan.files.names import fold
from hfplan.rulebook.lookup.book import Rulebook
from hfplan.rulebook.lookup.clauses import asking_clause
from hfplan.rulebook.lookup.record import applies
from hfplan.rulebook.lookup.typos import one_typo_from

if TYPE_CHECKING:  # the board and the cards are slow to load, and most questions need neither
    from hfplan.board.model import Board, Space
    from hfplan.engine.state import State
    from hfplan.ship.card import Card

_LONGEST_NAME = 6
_MOST_RESPELT = 5  # unknown words in one question
_SHORTEST_RESPELT = 3
_NOT_BEFORE_A_SITE = {"a", "an", "any", "another", "some", "small", "little", "big", "tiny"}
_NOT_AFTER_A_SITE = {"zone", "flyby", "slingshot", "orbit", "glory", "moon", "moons"}
_SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_STOP = re.compile(r"([.?!;:,])(?=\s|$)")
_LINK = r"(?: (?:of|is|rating|only|just|number|at))*"


class Question:
    def __init__(self, book: Rulebook, text: str, game: "State | None" = None) -> None:
        self.text = text
        self.game = game
        self.book = book
        self._words = _words_and_stops(text)
        self._named = _find_names(book, self._words)

    def without_names(self, *, even_known: bool) -> str:
        """The question with "site" or "card" in place of names, which the records do not list."""
        words = list(self._words)
        for kind, (span, _) in self._named.items():
            if even_known or not all(map(self.book.knows, words[span])):
                words[span] = [kind] + [""] * (len(words[span]) - 1)
        if even_known and "site" in self._named:  # "what does NASA get on Ceres" is about its crew
            words = ["crew" if word in _crews() else word for word in words]
        return self.text if words == self._words else _as_text(words)

    def respellings(self) -> "Iterator[tuple[str, Question]]":
        """The question with one unknown word corrected to name another "site" or "card"."""
        words = self._words
        unknown = [at for at, w in enumerate(words) if w.isalnum() and not self.book.knows(w)]
        for at in unknown[:_MOST_RESPELT]:
            for word in _name_words_like(self._words[at]):
                text = _as_text([*words[:at], word, *words[at + 1 :]])
                other = Question(self.book, text, self.game)
                for kind, (_, ids) in other._named.items():
                    if kind not in self._named or ids != self._named[kind][1]:
                        yield kind, other

    def name(self, kind: str) -> str:
        """The proper name of the "site" or "card" that it names."""
        if kind == "card" and self.card:
            return self.card.name
        site, *others = self.sites
        return str(site.body if others else site.name)

    @property
    def has_name_or_figure(self) -> bool:
        """Whether it names a site or a card, or gives a figure."""
        return bool(self._named) or self.mentions(r"\d")

    def mentions(self, pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})", self._plain))

    def in_play(self, module: str) -> bool:
        """Whether a module may be in use: it is in the game, or no game was given."""
        return applies([module], self.book.modules)

    def asks_about(self, pattern: str) -> bool:
        """Whether the pattern is in the clause that asks, and not just in the story."""
        return Question(self.book, asking_clause(self.text)).mentions(pattern)

    def figure(self, label: str) -> int | None:
        """The one whole number that goes with a word: "thrust 3", "thrust of 3" or "3 thrust"."""
        number = r"(minus \d{1,3}|\d{1,3})"
        after = re.findall(rf"\b(?:{label}){_LINK} {number}\b", self._plain)
        found = set(after or re.findall(rf"\b{number} (?:{label})\b", self._plain))
        return int(found.pop().replace("minus ", "-")) if len(found) == 1 else None

    @cached_property
    def _plain(self) -> str:
        """Lower-case words without names or typos, and with numbers in digits."""
        signed = re.sub(r"(?<!\w)[-\u2212](?=\d)", "minus ", self.text)
        words = fold(signed).split()
        for span, _ in _find_names(self.book, words).values():
            words[span] = [""] * len(words[span])
        corrected = self.book.words(" ".join(words))
        return " ".join(str(_SPELT.index(word)) if word in _SPELT else word for word in corrected)

    @property
    def board(self) -> "Board":
        from hfplan.board.maps import load_board

        return load_board()

    @cached_property
    def sites(self) -> "list[Space]":
        """The site that is named, or all the sites of the body that is."""
        return [self.board[id_] for id_ in self._named["site"][1]] if "site" in self._named else []

    @cached_property
    def card(self) -> "Card | None":
        return _card(self._named["card"][1][0]) if "card" in self._named else None

    @cached_property
    def crew(self) -> "Card | None":
        """The crew of the faction that the question names, if it names just one."""
        # "ESA's" names one, and "un-claimed" does not.
        words = fold(re.sub(r"(?i)['\u2019]s\b|\bun-", "", self.text)).split()
        named = {_crews()[word] for word in words if word in _crews()}
        return _card(named.pop()) if len(named) == 1 else None


def _words_and_stops(text: str) -> list[str]:
    """The folded words, and between them the punctuation that ends a clause."""
    parts = _STOP.split(text)
    return [
        word for at, part in enumerate(parts) for word in ([part] if at % 2 else fold(part).split())
    ]


def _as_text(words: list[str]) -> str:
    return re.sub(r" (?=\W)", "", " ".join(filter(None, words)))


def _card(id_: str) -> "Card":
    from hfplan.ship.catalogue import load_catalogue

    return load_catalogue()[id_]


def _find_names(book: Rulebook, words: list[str]) -> dict[str, tuple[slice, list[str]]]:
    """For "site" and "card": the words that name one, and its ids. The longest name wins."""
    found: dict[str, tuple[slice, list[str]]] = {}
    taken: set[int] = set()
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            end = start + length
            kind, ids, whole = _names().get(" ".join(words[start:end]), (None, [], False))
            if not kind or kind in found or taken & {*range(start, end)}:
                continue
            if not whole and all(map(book.knows, words[start:end])):
                continue
            before, after = {*words[:start][-1:]}, {*words[end:][:1]}
            if kind == "site" and (before & _NOT_BEFORE_A_SITE or after & _NOT_AFTER_A_SITE):
                continue
            found[kind] = (slice(start, end), ids)
            taken.update(range(start, end))
    return found


def _name_words_like(typed: str) -> list[str]:
    """The words of names that are one typo from `typed`."""
    words = _name_words()
    if typed in words or typed.isdigit() or len(typed) < _SHORTEST_RESPELT:
        return []
    return sorted(one_typo_from(typed, words))


@cache
def _name_words() -> frozenset[str]:
    return frozenset(" ".join(_names()).split())


@cache
def _names() -> dict[str, tuple[str, list[str], bool]]:
    """Each name, with its kind, its ids and whether it is a whole name."""
    names: dict[str, tuple[str, list[str], bool]] = _stored()["names"]
    return names


def _crews() -> dict[str, str]:
    """The id of each crew, by each of its names."""
    crews: dict[str, str] = _stored()["crews"]
    return crews


@cache
def _stored() -> Any:
    files = package_files("hfplan.maps", ".hfmap", deep=True)
    files |= package_files("hfplan.ship.cards", ".toml")
    with open(__file__, "rb") as code:
        return json.loads(cached("names.json", [*files.values(), code.read()], _list_names))


def _list_names() -> bytes:
    from hfplan.board.maps import load_board
    from hfplan.board.places import names_of
    from hfplan.ship.catalogue import load_catalogue

    sites, catalogue = load_board().sites, load_catalogue()
    whole = {fold(card.name): ("card", [card.id]) for card in catalogue}
    for body in filter(None, dict.fromkeys(site.body for site in sites)):
        whole[fold(body)] = ("site", [site.id for site in sites if site.body == body])
    whole |= {fold(name): ("site", [site.id]) for site in sites for name in names_of(site)}
    whole["the moon"] = whole["luna"]
    parts = {
        (" ".join(words[at : at + length]), kind, *ids)
        for name, (kind, ids) in whole.items()
        for words in [name.split()]
        for length in (1, 2, 3)
        for at in range(len(words))
    }
    uses = Counter(part for part, *_ in parts)
    clear = {p: (kind, ids, False) for p, kind, *ids in parts if uses[p] == 1 and len(p) > 4}
    names = clear | {name: (*named, True) for name, named in whole.items()}
    crews = {
        fold(name): crew.id
        for crew in catalogue.faces("crew")
        for name in (crew.id, *catalogue.names(crew))
    }
    return json.dumps({"names": names, "crews": crews}).encode()
