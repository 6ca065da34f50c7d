"""Names, dice and amounts as players type them."""

import re
from collections.abc import Iterable

from hfplan.alien.actions import Dice
from hfplan.alien.pieces import Card, Cost, Die, Facility, Field, N, Territory
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, fold

MOST_DICE = 12
DIE = r"(?:r?\d{1,2}|x)"
DICE = rf"{DIE}(?: {DIE})*"


def _index(what: str, kind: type[N]) -> NameIndex[N]:
    return NameIndex(what, [(name, each) for each in kind for name in (each, each.word)], str)


FACILITIES = _index("facility", Facility)
TERRITORIES = _index("territory", Territory)
FIELDS = _index("field generator", Field)
CARDS = _index("card", Card)


def player_index(names: Iterable[str]) -> NameIndex[str]:
    return NameIndex("player", [(name, name) for name in names], str)


def read_dice(text: str, *, blank: bool = False) -> Dice:
    """Read dice such as `2 2 r5`. With `blank`, an x stands for a dummy's die."""
    words = fold(text).split()
    pattern = "r?[1-6]|x" if blank else "r?[1-6]"
    if not 0 < len(words) <= MOST_DICE or not all(re.fullmatch(pattern, word) for word in words):
        mend = "Give each ship's value from 1 to 6, as in 2,2,5; r5 is the Relic Ship."
        raise InputError(f'"{text:.60}" is not a list of ships', mend=mend)
    return tuple(Die(0 if word == "x" else int(word[-1]), word[0] == "r") for word in words)


def read_d10s(text: str) -> tuple[int, ...]:
    """Read three d10s and then any re-rolls. Most d10s print their 10 as 0."""
    words = fold(text).split()
    if len(words) < 3 or not all(re.fullmatch("10|[0-9]", word) for word in words):
        mend = "Give three values from 1 to 10, as in 4,4,7, and then any re-rolls."
        raise InputError(f'"{text:.60}" is not a roll of three d10s', mend=mend)
    return tuple(int(word) or 10 for word in words)


def read_resources(folded: str) -> Cost | None:
    """Read an amount such as `2 fuel and 1 ore`; None if the text is something else."""
    amount = r"(\d{1,2}) ?(fuel|ore)s?"
    if not re.fullmatch(rf"{amount}( (and )?{amount})*", folded):
        return None
    found = re.findall(amount, folded)
    return Cost(*(sum(int(n) for n, what in found if what == kind) for kind in Cost._fields))
