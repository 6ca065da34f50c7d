"""The kinds of value that actions name, and how each is read and written."""

import re
from typing import Literal, NamedTuple

from hfplan.board.places import find_place
from hfplan.engine.action import Kind
from hfplan.engine.cards import card_words
from hfplan.engine.move import Die
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import counted, fold, listed, one_of
from hfplan.ship.build import find_card
from hfplan.ship.card import Card

MAX_NUMBER = 999

Unit = Literal["water", "isotope", "fuel", "step"]
_UNITS: dict[str, Unit] = {
    **dict.fromkeys(("water", "water tank", "tank", "ft", "aqua", "wt"), "water"),
    **dict.fromkeys(("isotope", "isotope tank"), "isotope"),
    **dict.fromkeys(("fuel", "fuel tank"), "fuel"),
    **dict.fromkeys(("step", "fuel step"), "step"),
}

_NOT_CARDS = {
    "crew": "Name the crew's face, such as NASA.",
    "all": "List the cards.",
    **{kind: f'For the platform, write "by {kind}".' for kind in ("missile", "raygun", "buggy")},
}


class Amount(NamedTuple):
    """Tanks carried as cargo, whole tanks of loaded fuel, or steps of it."""

    number: int
    unit: Unit

    def __str__(self) -> str:
        return counted(self.number, "step") if self.unit == "step" else f"{self.number} {self.unit}"


Goods = Card | Amount | Literal["all"]


class StackName(NamedTuple):
    name: str  # "outpost" with no number is whichever fits, or a new one
    owner: str | None = None  # None for the active player

    def __str__(self) -> str:
        return f"{self.owner}'s {self.name}" if self.owner else self.name


def choice(*options: str, what: str = "choice") -> Kind:
    """One of a few fixed words."""
    return Kind(
        "|".join(options), lambda text, _: one_of(text, options, what), choices=lambda _: options
    )


def ask_consent(player: str, grant: str) -> str:
    """The mend for using what is an opponent's."""
    return f'If {player} agrees, first write "consent {player} to {grant}".'


def read_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) > MAX_NUMBER:
        cause = f'"{text:.40}" is not a whole number from 0 to {MAX_NUMBER}'
        raise InputError(cause, mend="Write it in figures.")
    return int(text)


def read_player(text: str, state: State) -> str:
    return one_of(text, list(state.players), "player called")


def _read_face(text: str, _: State) -> int:
    if text not in list("123456"):
        raise InputError(f'"{text:.40}" is not a roll of a die', mend="Give a number from 1 to 6.")
    return int(text)


def _read_die(text: str, state: State) -> Die:
    return "finao" if text.lower() == "finao" else None if text == "?" else _read_face(text, state)


def _read_card(text: str, state: State) -> Card:
    try:
        return find_card(text, state.rules.catalogue)
    except InputError as error:
        if fold(text) not in _NOT_CARDS:
            raise
        raise InputError(error.cause, mend=_NOT_CARDS[fold(text)]) from None


def _read_stack(text: str, state: State) -> StackName:
    words = re.sub(r"(?i)^(the|my) |['\u2019]s\b| stack$", "", text)
    first, _, rest = words.partition(" ")
    owner = next((name for name in state.players if rest and fold(name) == fold(first)), None)
    found = re.fullmatch(r"(.*?)[\s-]*([1-9][0-9]?)?", rest if owner else words, re.DOTALL)
    assert found
    role = state.rules.role_table[one_of(found[1], list(state.rules.role_table), "stack called")]
    if found[2] and not role.numbered:
        raise InputError(f"there is only one {role.name}", mend="Leave out the number.")
    return StackName(f"{role.name} {found[2]}" if found[2] else role.name, owner)


def _read_amount(text: str, usual: Unit) -> Amount | None:
    number, _, unit = text.partition(" ")
    unit = fold(unit).removesuffix("s") or usual
    return (
        Amount(read_number(number), _UNITS[unit]) if number.isdigit() and unit in _UNITS else None
    )


def amount(*units: Unit) -> Kind:
    """A number of one of these units. A bare number is of the first."""

    def read(text: str, _: State) -> Amount:
        found = _read_amount(text, units[0])
        if found is None or found.unit not in units:
            examples = listed((f'"{Amount(2, unit)}"' for unit in units), "or")
            raise InputError(f'"{text:.40}" will not do here', mend=f"Write it like {examples}.")
        return found

    return Kind(f"N {'|'.join(units)}", read)


def _read_tanks(text: str, state: State) -> Amount:
    """A number of tanks to load. With no grade named, the unit is "fuel"."""
    found: Amount = amount("water", "isotope").read(text, state)
    graded = fold(text.partition(" ")[2]).removesuffix("s") not in ("", "tank", "ft")
    return found if graded else Amount(found.number, "fuel")


def goods(*units: Unit) -> Kind:
    """A card, a number of one of these units, or `all`."""

    def read(text: str, state: State) -> Goods:
        if fold(text) in ("all", "everything"):
            return "all"
        item: Goods = (amount(*units) if _read_amount(text, units[0]) else CARD).read(text, state)
        return item

    def show(item: Goods) -> str:
        return card_words(item) if isinstance(item, Card) else str(item)

    return Kind(f"CARD|{amount(*units).label}|all", read, show, CARD.choices)


NUMBER = Kind("N", lambda text, _: read_number(text), spaced=True)
TANKS = Kind("N water|isotope", _read_tanks, lambda tanks: str(tanks).removesuffix(" fuel"))
FACE = Kind("DIE", _read_face, spaced=True)
DIE = Kind("DIE", _read_die, lambda die: str(die or "?"), spaced=True, words=("finao",))
PLAYER = Kind("PLAYER", read_player, choices=lambda state: state.players, spaced=True)
STACK = Kind("STACK", _read_stack, choices=lambda state: state.rules.role_table)
CARD = Kind(
    "CARD",
    _read_card,
    card_words,
    lambda state: (card.name for card in state.rules.catalogue),
)
PLACE = Kind(
    "PLACE",
    lambda text, state: find_place(state.board, text).id,
    choices=lambda state: (space.name for space in state.board if space.name),
)
