"""Bare thrust triangles, written like `3x1` or `7x2,afterburn=1,pivots=1`."""

import re

from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.card import Card, Triangle
from hfplan.ship.strip import parse_number

MAX_FIGURE = 40
MAX_DENOMINATOR = 100
MAX_PIVOTS = 9
MAX_LENGTH = 200

_FIGURES = re.compile(r"\s*([0-9]{1,6})\s*[x*\u00d7\u00b7\u2022\u2219\u22c5]\s*(.+)", re.IGNORECASE)
_NUMBERS = {"afterburn": MAX_FIGURE, "gain": MAX_FIGURE, "pivots": MAX_PIVOTS}
_FLAGS = ("solar", "push", "sail", "dirt", "isotope")
_SYNONYMS = {"pivot": "pivots", "pushable": "push", "ab": "afterburn"}
_MEND = "Write thrust x consumption, then any extras: 3x1, 2x1/2 or 7x2,afterburn=1,pivots=1,solar."


def looks_bare(text: str) -> bool:
    """Whether the text is meant as a thrust triangle, and not as a card's name."""
    return _FIGURES.match(text) is not None


def parse_thruster(spec: str) -> Card:
    """Make a massless card from a triangle such as `3x1`. Its id is the triangle, tidied."""
    try:
        return _parse(spec)
    except InputError as error:
        raise error.at(place=f'thruster "{spec:.60}"') from None


def _parse(spec: str) -> Card:
    # A comma before a digit is a decimal comma.
    head, *extras = re.split(r"[,;](?![0-9])|\s(?=[a-z]{2})", spec.strip().lower())
    found = _FIGURES.fullmatch(head)
    if not found or len(spec) > MAX_LENGTH:
        raise InputError("this is not a thrust triangle", mend=_MEND)
    thrust, consumption = int(found[1]), parse_number(found[2])
    too_big = thrust > MAX_FIGURE or consumption > MAX_FIGURE
    if too_big or consumption.denominator > MAX_DENOMINATOR:
        mend = f"Use figures up to {MAX_FIGURE}, in fractions no finer than 1/{MAX_DENOMINATOR}."
        raise InputError("these figures are beyond the limits", mend=mend)
    given = _extras(extras)
    if "dirt" in given and "isotope" in given:
        raise InputError("a triangle has one fuel grade", mend="Give dirt or isotope, not both.")
    if "gain" in given and "afterburn" not in given:
        raise InputError("gain is the thrust of an afterburn", mend="Add afterburn=STEPS.")
    triangle = Triangle(
        thrust,
        consumption,
        grade="dirt" if "dirt" in given else "isotope" if "isotope" in given else "water",
        afterburn=given.get("afterburn"),
        afterburn_gain=given.get("gain", 1),
        pivots=given.get("pivots", 0),
        pushable="push" in given,
    )
    words = [f"{key}={given[key]}" for key in _NUMBERS if key in given]
    name = ",".join([str(triangle), *words, *(flag for flag in _FLAGS if flag in given)])
    abilities = (Ability(Effect.SAIL),) if "sail" in given else ()
    return Card(name, name, "bare", triangle=triangle, solar="solar" in given, abilities=abilities)


def _extras(extras: list[str]) -> dict[str, int]:
    given: dict[str, int] = {}
    for extra in filter(str.strip, extras):
        word, equals, value = (part.strip() for part in extra.partition("="))
        key = one_of(_SYNONYMS.get(word, word), (*_NUMBERS, *_FLAGS), "extra called")
        if key in given:
            raise InputError(f"{key} is given twice", mend="Remove one.")
        if key in _FLAGS and equals:
            raise InputError(f"{key} takes no value", mend=f'Write just "{key}", or leave it out.')
        if key in _NUMBERS and not (
            re.fullmatch("[0-9]{1,6}", value) and int(value) <= _NUMBERS[key]
        ):
            mend = f"Write {key}=N, with N from 0 to {_NUMBERS[key]}."
            raise InputError(f"{key} needs a whole number", mend=mend)
        given[key] = int(value or 1)
    return given
