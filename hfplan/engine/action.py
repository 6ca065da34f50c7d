"""Actions, and the one line of a player's words that each is written as.

Each subclass of `Action` becomes a frozen dataclass. Each field is a slot of its line: `boost CARD,
... [to STACK]` is a field with no keyword and a field with the keyword `to`. Reading, printing,
usage lines and completion all come from those declarations.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, Self, dataclass_transform

from hfplan.engine.draft import Draft
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, fold, listed

MAX_LINE = 8000
_SET_APART = ("roll", "glitch", "flare", "bid", "bonus", "winner", "liftoff", "landing")
# What players write for an action, where that is not near its verb in spelling.
_MEANT = {
    **dict.fromkeys(("go", "land", "launch", "liftoff", "travel", "burn", "coast"), "move"),
    **dict.fromkeys(("isru", "site", "factory"), "refuel"),
    **dict.fromkeys(("free", "market"), "sell"),
    "et": "produce",
    "claim": "prospect",
    "buy": "research",
    "switch": "disable",
}
_FILLER = re.compile(r"(?i)^(?:(?:the|my|at|on|and) )+|\.$")
_AND = re.compile(r"(?i) (?:and|\+|&) ")

# A bare thrust triangle keeps its commas; any other comma parts two items.
_TOKEN = re.compile(
    r"\d+[x\u00b7\u2022][\d/.]+(?:,(?:\w+=\d+|solar|push|sail|dirt|isotope)\b)*|[^\s,;]+|[,;]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Kind:
    """A kind of value, such as a card or a place."""

    label: str  # in usage lines
    read: Callable[[str, State], Any]
    show: Callable[[Any], str] = str
    choices: Callable[[State], Iterable[str]] = lambda state: ()  # for completion
    spaced: bool = False  # each is one word, so that a list of them needs no commas
    words: tuple[str, ...] = ()  # its own words, which do not end a list of them


@dataclass(frozen=True)
class Slot:
    name: str
    keyword: str  # "" for what follows the verb
    kind: Kind | None  # None for a keyword that stands alone
    default: Any

    @property
    def many(self) -> bool:
        return self.default == () or self.default is _SOME

    @property
    def required(self) -> bool:
        return self.default is MISSING or self.default is _SOME

    def __str__(self) -> str:
        value = self.kind.label + (", ..." if self.many else "") if self.kind else ""
        words = " ".join(filter(None, [self.keyword, value]))
        return words if self.required else f"[{words}]"


_SOME = object()


def one(kind: Kind, keyword: str = "", default: Any = MISSING) -> Any:
    """A slot for one value, which must be given unless it has a default."""
    return field(default=default, metadata={"slot": (keyword, kind, default)})


def maybe(kind: Kind, keyword: str = "") -> Any:
    return one(kind, keyword, None)


def some(kind: Kind, keyword: str = "") -> Any:
    """A slot for one value or more."""
    return field(metadata={"slot": (keyword, kind, _SOME)})


def any_of(kind: Kind, keyword: str = "") -> Any:
    return one(kind, keyword, ())


def flag(keyword: str) -> Any:
    return field(default=False, metadata={"slot": (keyword, None, False)})


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class Action:
    """Something that the active player does. The first line of its docstring is its help."""

    verb: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    ends_turn: ClassVar[bool] = False
    on_the_map: ClassVar[bool] = True  # False if it concerns only hands, decks and Aqua

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError

    @classmethod
    def usage(cls) -> str:
        return " ".join([cls.verb, *map(str, slots(cls))])

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").partition("\n")[0]

    @classmethod
    def read(cls, text: str, state: State) -> Self:
        """Read the action from the words that follow its verb."""
        given = split_slots(cls, text)
        for slot in slots(cls):
            if slot.required and slot not in given:
                raise _misused(cls, f'"{cls.verb}" needs {slot}')
        return cls(**{slot.name: _value(slot, items, state) for slot, items in given.items()})

    def __str__(self) -> str:
        line = self.verb
        for slot in slots(type(self)):
            value = getattr(self, slot.name)
            if value == slot.default:
                continue
            if slot.kind is None:
                line += f", {slot.keyword}"
                continue
            items = map(slot.kind.show, value if slot.many else [value])
            words = (" " if slot.kind.spaced else ", ").join(items)
            comma = "," if slot.keyword in _SET_APART else ""
            line += f"{comma} {slot.keyword} {words}" if slot.keyword else f" {words}"
        return line


class Operation(Action):
    """An action that spends the turn's operation (D1b)."""

    def is_free(self, state: State) -> bool:
        """Whether an ability makes this one a free action."""
        return False


def slots(action: type[Action]) -> tuple[Slot, ...]:
    return tuple(Slot(f.name, *f.metadata["slot"]) for f in fields(action) if "slot" in f.metadata)


def parse_action(line: str, state: State) -> Action:
    """The action that a line spells. Only the state's rules and its players' names matter."""
    if len(line) > MAX_LINE:
        raise InputError(f"an action is longer than {MAX_LINE} letters", mend="Split it up.")
    word, rest = [*re.split(r"[\s,:]+", line.strip(), maxsplit=1), ""][:2]
    verbs = state.rules.verbs
    if fold(word) not in verbs:
        mend = (
            offer_action(word, state)
            or did_you_mean(word, verbs)
            or f"The actions are {listed(state.rules.action_table)}."
        )
        raise InputError(f'there is no action "{word:.40}" under these rules', mend=mend)
    return verbs[fold(word)].read(rest, state)


def offer_action(word: str, state: State) -> str | None:
    """Suggest the action meant, if this is a word that players use for one."""
    meant = state.rules.verbs.get(_MEANT.get(fold(word), ""))
    return f"Did you mean {meant.verb}? Write: {meant.usage()}" if meant else None


def split_list(text: str) -> list[str]:
    """The items of a list written with commas."""
    items: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        items.append([]) if token in ",;" else items[-1].append(token)
    return [" ".join(words) for words in items if words]


def split_slots(action: type[Action], text: str) -> dict[Slot, list[str]]:
    """Sort the words after a verb into the items of each slot."""
    by_keyword = {slot.keyword: slot for slot in slots(action)}
    slot = by_keyword.get("")
    found: dict[Slot, list[str]] = {}
    for token in _TOKEN.findall(text):
        word = token.lower()
        if word in by_keyword and not (slot and slot.kind and word in slot.kind.words):
            if slot and slot.keyword == "with" and not (found[slot] or by_keyword[word].kind):
                del found[slot]  # as in "with afterburn"
            slot = by_keyword[word]
            if slot in found:
                raise _misused(action, f'"{word}" is given twice')
            found[slot] = []
        elif slot and slot.kind:
            if token not in ",;" or slot in found:
                found.setdefault(slot, []).append(token)
        elif token not in ",;":
            raise _misused(action, f'"{token:.40}" has no place in "{action.verb}"')
    items = {
        slot: split_list(("," if slot.kind and slot.kind.spaced else " ").join(tokens))
        for slot, tokens in found.items()
    }
    for slot, given in items.items():
        if slot.kind and not given:
            raise _misused(action, f'{slot.kind.label} is missing after "{slot.keyword}"')
        if slot.kind and len(given) > 1 and not slot.many:
            raise _misused(action, f'"{given[1]:.40}" has no place after "{given[0]:.40}"')
    return items


def _value(slot: Slot, items: list[str], state: State) -> Any:
    if slot.kind is None:
        return True
    values = tuple(value for item in items for value in _read(slot.kind, item, slot.many, state))
    return values if slot.many else values[0]


def _read(kind: Kind, item: str, many: bool, state: State) -> list[Any]:
    """Read one item, which may be worded as in a sentence: "the sail and the crew"."""
    try:
        return [kind.read(item, state)]
    except InputError as error:
        parts = [_FILLER.sub("", part) for part in (_AND.split(item) if many else [item])]
        if parts != [item] and all(parts):
            return [value for part in parts for value in _read(kind, part, False, state)]
        if many and " " in item and fold(item.split()[0]) in state.rules.action_table:
            mend = f'If "{item:.40}" is another action, give it quotes of its own.'
            raise InputError(error.cause, mend=mend) from None
        raise


def _misused(action: type[Action], cause: str) -> InputError:
    return InputError(cause, mend=f"Write: {action.usage()}")
