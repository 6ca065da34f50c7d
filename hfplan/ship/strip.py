"""The fuel strip (F): its positions, its black and red lines, and the weight classes."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from hfplan.files.errors import InputError

Mass = Fraction

MAX_DRY = 23  # F2a
MAX_WET = 32  # F3a
MAX_STEPS = 80  # on any strip, from mass 1 to its end

CLASS_MODIFIERS = {"wisp": +2, "probe": +1, "scout": 0, "transport": -1, "tug": -2}  # H3b
_CLASS_STARTS = (Mass(2), Mass(14, 3), Mass(17, 2), Mass(17))
_STEPS = (9, 6, 4, 3, 3, 2, 2, 2, 2, 2)

# HF4's red line from each fractional position, as the fraction reached one mass higher.
_RED_FRACTIONS = {
    1: "1/6 1/6 1/3 1/2 1/2 2/3 5/6 5/6",
    2: "1/4 1/4 1/2 3/4 3/4",
    3: "1/3 2/3 2/3",
    4: "1/3 2/3",
    5: "0 1/2",
    **dict.fromkeys((6, 7, 8, 9), "1/2"),
    10: "0",
}


class WeightClass(NamedTuple):
    name: str
    modifier: int
    lightest: Mass
    heaviest: Mass


class Strip:
    """A fuel strip: HF4's, unless a player's box file gives other figures.

    `steps` lead from mass 1 to 2, from 2 to 3 and so on, and never grow in number; past the last
    there is one to a mass. `class_starts` are the lightest masses of a probe and the classes above.
    """

    def __init__(
        self, steps: Sequence[int] = _STEPS, class_starts: Sequence[Mass] = _CLASS_STARTS
    ) -> None:
        self.steps = tuple(steps)
        counts = zip_longest(range(1, MAX_DRY + 1), steps, fillvalue=1)
        rows = {whole: [whole + Mass(i, n) for i in range(n)] for whole, n in counts}
        # The black line, up to where it forks into an odd and an even arm.
        self._trunk = tuple(mass for row in rows.values() for mass in row)
        self._index = {mass: index for index, mass in enumerate(self._trunk)}
        self.positions = (*self._trunk, *map(Mass, range(MAX_DRY + 1, MAX_WET + 1)))
        self.top_index = self.index(MAX_WET)

        self._has_hf4_links = tuple(n for n in steps if n > 1) == _STEPS
        self._right = _hf4_links(rows) if self._has_hf4_links else _nearest_links(rows)
        # Going left from a merge, the lighter branch (G1g).
        self._left = {
            heavy: light for light, heavy in reversed(self._right.items()) if heavy.denominator > 1
        }

        edges = [0, *(bisect_left(self.positions, mass) for mass in class_starts)]
        self.classes = tuple(
            WeightClass(name, modifier, self.positions[first], self.positions[after - 1])
            for (name, modifier), first, after in zip(
                CLASS_MODIFIERS.items(), edges, [*edges[1:], len(self.positions)], strict=True
            )
        )

    @property
    def scout(self) -> Mass:
        """A wet mass in the scout class, which has no thrust modifier."""
        return next(each.heaviest for each in self.classes if not each.modifier)

    def weight_class(self, wet: Mass) -> WeightClass:
        return next((each for each in self.classes if wet <= each.heaviest), self.classes[-1])

    def index(self, mass: Mass | int) -> int:
        """The number of fuel steps from this position down to mass 1. Above 23 a step is 2 mass."""
        if mass > MAX_DRY:
            return len(self._trunk) - 1 + (int(mass) - MAX_DRY + 1) // 2
        return self._index[Mass(mass)]

    def burn(self, wet: Mass, steps: int) -> Mass:
        """The position so many steps down the black line (F3d)."""
        left = self.index(wet) - steps
        if steps < 0 or left < 0:
            raise ValueError(f"cannot go {steps} steps down from {show_mass(wet)}")
        return self._trunk[left] if left < len(self._trunk) else wet - 2 * steps

    def add_mass(self, wet: Mass, change: int) -> Mass:
        """The position so many red links to the right, or to the left if negative (F2b, F3b)."""
        links, way = (self._right, 1) if change > 0 else (self._left, -1)
        while change and wet in links:
            wet, change = links[wet], change - way
        return max(Mass(1), wet + change)

    def is_unconfirmed(self, mass: Mass) -> bool:
        """Whether no printed example bears out the red link to the right of this position."""
        if not self._has_hf4_links:
            return mass.denominator > 1
        return (
            (1 < mass < 2 and mass != Mass(4, 3))
            or Mass(5, 2) <= mass < 3
            or Mass(7, 2) <= mass < 4
            or mass == Mass(13, 2)
        )

    def parse_mass(self, text: str, rule: str = "F3a") -> Mass:
        """Read a position on the strip. A decimal may be rounded: 5.33 is 5 1/3."""
        mass = parse_number(text)
        if not 1 <= mass <= MAX_WET:
            cause = f"mass {text.strip()} is off the fuel strip"
            raise InputError(cause, mend=f"The strip runs from 1 to {MAX_WET} ({rule}).")
        above = min(bisect_right(self.positions, mass), len(self.positions) - 1)
        around = self.positions[above - 1], self.positions[above]
        slack = Fraction(1, 100) if re.search(r"[.,][0-9]{2}", text) else 0
        for position in around:
            if mass == position or (100 % position.denominator and abs(mass - position) < slack):
                return position
        cause = f"the fuel strip has no position {text.strip()}"
        raise InputError(cause, mend=f"The nearest are {' and '.join(map(show_mass, around))}.")


def _hf4_links(rows: dict[int, list[Mass]]) -> dict[Mass, Mass]:
    return {
        light: whole + 1 + Mass(fraction)
        for whole, fractions in _RED_FRACTIONS.items()
        for light, fraction in zip(rows[whole][1:], fractions.split(), strict=True)
    }


def _nearest_links(rows: dict[int, list[Mass]]) -> dict[Mass, Mass]:
    """Red links for another strip: each to the position nearest one mass higher, lighter first."""
    return {
        light: min((abs(heavy - light - 1), heavy) for heavy in rows[whole + 1])[1]
        for whole, row in rows.items()
        for light in row[1:]
    }


def show_mass(mass: Mass | int) -> str:
    """Write a mass like `8`, `8 1/2` or `1/2`."""
    whole, part = divmod(Mass(mass), 1)
    return " ".join(str(figure) for figure in (whole, part) if figure) or "0"


def parse_number(text: str) -> Fraction:
    """Read `8`, `8.5`, `8,5`, `8 1/2`, `17/2` or the same with a fraction sign."""
    spaced = re.sub("([\u00bc-\u00be\u2150-\u215e])", r" \1", text)
    plain = unicodedata.normalize("NFKC", spaced).replace("\u2044", "/").strip()
    if found := re.fullmatch(
        r"(?:([0-9]{1,6})[\s+_-]+)?([0-9]{1,6})\s*/\s*([1-9][0-9]{0,5})", plain
    ):
        return int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))
    if re.fullmatch(r"[0-9]{1,6}|[0-9]{0,6}[.,][0-9]{1,17}", plain):
        return Fraction(plain.replace(",", "."))
    raise InputError(f'"{text:.40}" is not a number', mend="Write it like 8, 8.5, 8 1/2 or 17/2.")


HF4_STRIP = Strip()

# Only where no box file can be in use. Anywhere else, ask the ship or the stack for its strip.
burn, parse_mass = HF4_STRIP.burn, HF4_STRIP.parse_mass
