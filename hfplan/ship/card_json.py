"""Cards as JSON, for the cache. Unlike a pickle, it can hold nothing but cards."""

import json
from collections.abc import Callable
from dataclasses import fields
from fractions import Fraction
from typing import Any

from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.card import Card, Triangle

# Each value that JSON lacks is an object with one key, the name of its type.
_MAKERS: dict[str, Callable[[Any], object]] = {
    "Card": lambda values: Card(**dict(values)),
    "Triangle": lambda values: Triangle(**dict(values)),
    "Ability": lambda values: Ability(**dict(values)),
    "Effect": Effect,
    "Fraction": lambda parts: Fraction(*parts),
    "frozenset": frozenset,
    "tuple": tuple,
}


def dump_cards(data: object) -> bytes:
    """Write cards, and any tuples of them and of plain values."""
    return json.dumps(_plain(data)).encode()


def load_cards(text: bytes) -> Any:
    return json.loads(text, object_pairs_hook=lambda pairs: _MAKERS[pairs[0][0]](pairs[0][1]))


def _plain(value: object) -> object:
    match value:
        case Card() | Triangle() | Ability():
            given = ((field, getattr(value, field.name)) for field in fields(value))
            stated = [[field.name, _plain(each)] for field, each in given if each != field.default]
            return {type(value).__name__: stated}
        case Effect():
            return {"Effect": value.value}
        case Fraction():
            return {"Fraction": value.as_integer_ratio()}
        case frozenset():
            return {"frozenset": sorted(value)}
        case tuple():
            return {"tuple": list(map(_plain, value))}
    return value
