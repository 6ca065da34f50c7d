"""The fuel strip (F): its positions, its black and red lines, and the weight classes."""

import re
import unicodedata
from bisect import bisect_right
from fractions import Fraction
from typing import NamedTuple

from hfplan.files.errors import InputError

Mass = Fraction

MAX_DRY = 23  # F2a
MAX_WET = 32  # F3a

_STEPS_TO_NEXT_MASS = {1: 9, 2: 6, 3: 4, 4: 3, 5: 3, 6: 2, 7: 2, 8: 2, 9: 2, 10: 2}
# The black line, up to where it forks into an odd and an even arm.
_TRUNK = (
    *(whole + Mass(i, steps) for whole, steps in _STEPS_TO_NEXT_MASS.items() for i in range(steps)),
    *map(Mass, range(11, MAX_DRY + 1)),
)
_RANK = {mass: steps for steps, mass in enumerate(_TRUNK)}
POSITIONS = (*_TRUNK, *map(Mass, range(MAX_DRY + 1, MAX_WET + 1)))

# The red line from each fractional position, as the fraction reached one mass higher.
_RED_FRACTIONS = {
    1: "1/6 1/6 1/3 1/2 1/2 2/3 5/6 5/6",
    2: "1/4 1/4 1/2 3/4 3/4",
    3: "1/3 2/3 2/3",
    4: "1/3 2/3",
    5: "0 1/2",
    **dict.fromkeys((6, 7, 8, 9), "1/2"),
    10: "0",
}
_RED_RIGHT = {
    _TRUNK[_RANK[Mass(whole)] + i]: whole + 1 + Mass(fraction)
    for whole, fractions in _RED_FRACTIONS.items()
    for i, fraction in enumerate(fractions.split(), 1)
}
# Going left from a merge, the lighter branch (G1g).
_RED_LEFT = {heavy: light for light, heavy in reversed(_RED_RIGHT.items()) if heavy.denominator > 1}


class WeightClass(NamedTuple):
    name: str
    modifier: int
    lightest: Mass
    heaviest: Mass


WEIGHT_CLASSES = (  # H3b
    WeightClass("wisp", +2, Mass(1), Mass(17, 9)),
    WeightClass("probe", +1, Mass(2), Mass(13, 3)),
    WeightClass("scout", 0, Mass(14, 3), Mass(8)),
    WeightClass("transport", -1, Mass(17, 2), Mass(16)),
    WeightClass("tug", -2, Mass(17), Mass(MAX_WET)),
)


def weight_class(wet: Mass) -> WeightClass:
    return next((each for each in WEIGHT_CLASSES if wet <= each.heaviest), WEIGHT_CLASSES[-1])


def rank(mass: Mass | int) -> int:
    """Black-line steps from this position down to mass 1. Above 23 a step is two mass."""
    if mass > MAX_DRY:
        return len(_TRUNK) - 1 + (int(mass) - MAX_DRY + 1) // 2
    return _RANK[Mass(mass)]


def burn(wet: Mass, steps: int) -> Mass:
    """The position so many steps down the black line (F3d)."""
    left = rank(wet) - steps
    if steps < 0 or left < 0:
        raise ValueError(f"cannot go {steps} steps down from {show_mass(wet)}")
    return _TRUNK[left] if left < len(_TRUNK) else wet - 2 * steps


def add_mass(wet: Mass, change: int) -> Mass:
    """The position so many red links to the right, or to the left if negative (F2b, F3b)."""
    links, way = (_RED_RIGHT, 1) if change > 0 else (_RED_LEFT, -1)
    while change and wet in links:
        wet, change = links[wet], change - way
    return max(Mass(1), wet + change)


def show_mass(mass: Mass | int) -> str:
    """`8`, `8 1/2` or `1/2`."""
    whole, part = divmod(Mass(mass), 1)
    return " ".join(str(figure) for figure in (whole, part) if figure) or "0"


def parse_number(text: str) -> Fraction:
    """`8`, `8.5`, `8,5`, `8 1/2`, `17/2` or the same with a fraction sign."""
    spaced = re.sub("([\u00bc-\u00be\u2150-\u215e])", r" \1", text)
    plain = unicodedata.normalize("NFKC", spaced).replace("\u2044", "/").strip()
    if found := re.fullmatch(
        r"(?:([0-9]{1,6})[\s+_-]+)?([0-9]{1,6})\s*/\s*([1-9][0-9]{0,5})", plain
    ):
        return int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))
    if re.fullmatch(r"[0-9]{1,6}|[0-9]{0,6}[.,][0-9]{1,17}", plain):
        return Fraction(plain.replace(",", "."))
    raise InputError(f'"{text:.40}" is not a number', mend="Write it like 8, 8.5, 8 1/2 or 17/2.")


def parse_mass(text: str) -> Mass:
    """A position on the strip. A decimal may be rounded: 5.33 is 5 1/3."""
    mass = parse_number(text)
    if not 1 <= mass <= MAX_WET:
        cause = f"mass {text.strip()} is off the fuel strip"
        raise InputError(cause, mend=f"The strip runs from 1 to {MAX_WET} (F3a).")
    above = min(bisect_right(POSITIONS, mass), len(POSITIONS) - 1)
    around = POSITIONS[above - 1], POSITIONS[above]
    slack = Fraction(1, 100) if re.search(r"[.,][0-9]{2}", text) else 0
    for position in around:
        if mass == position or (position.denominator in (3, 6, 9) and abs(mass - position) < slack):
            return position
    cause = f"the fuel strip has no position {text.strip()}"
    raise InputError(cause, mend=f"The nearest are {' and '.join(map(show_mass, around))}.")
