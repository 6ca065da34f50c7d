"""A mission part-way through, and which of two such is the better."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hfplan.planning.missions.deeds import Deed
    from hfplan.planning.missions.scenes import Scene

# What a turn allows once: the bits of Label.used.
MOVE = 1
OPERATION = 2
CREW_DIRT = 4
MOONCABLE = 8
_ONCE = (MOVE, OPERATION, CREW_DIRT, MOONCABLE)


class Label(NamedTuple):
    scene: "Scene"
    node: int  # of the search's network
    wet: int  # a notch
    turn: int = 1
    used: int = 0  # of this turn
    cost: int = 0  # Aqua, without FINAO
    hazards: int = 0
    risk: int = 0  # as the search counts it, with prospecting rolls
    before: "Label | None" = None
    deed: "Deed | None" = None  # what led here from the label before

    @property
    def turns(self) -> int:
        """Those played so far."""
        return self.turn - (not self.used)


# A label's measures are packed in one number, less being better in each. A guard bit above each
# field survives a subtraction only if that field is no less, so one subtraction compares them all.
_BITS = 32
_FIELDS = 5 + len(_ONCE)
_GUARDS = sum(1 << (_BITS * field + _BITS - 1) for field in range(_FIELDS))
_USED = tuple(
    sum(bool(used & once) << (_BITS * field) for field, once in enumerate(_ONCE))
    for used in range(2 ** len(_ONCE))
)
_EACH_USE = _USED[-1]


def measures(label: Label) -> int:
    """Sorting by this puts a label after all that beat it."""
    packed = (label.turn << _BITS | label.cost) << _BITS | label.scene.gauge.full - label.wet
    packed = ((packed << _BITS | label.hazards) << _BITS | label.risk) << _BITS * len(_ONCE)
    return packed + label.turn * _EACH_USE + _USED[label.used]


class Fronts:
    """Remembers the labels that it has let through, and stops any that one of them beats."""

    def __init__(self, timed: frozenset[int], jettison: bool) -> None:
        """At `timed` nodes arriving later may be better; without `jettison`, so may less fuel."""
        self._timed, self._jettison = timed, jettison
        self._kept: dict[object, list[int]] = {}

    def sift(self, labels: Iterable[Label]) -> list[Label]:
        passed, guards = [], _GUARDS
        measured = [(measures(label), label) for label in labels]
        measured.sort(key=lambda pair: pair[0])
        for packed, label in measured:
            when = label.turn if label.node in self._timed else 0
            wet = 0 if self._jettison else label.wet
            kept = self._kept.setdefault((label.scene, label.node, when, wet), [])
            guarded = packed | guards
            for other in reversed(kept):
                if (guarded - other) & guards == guards:
                    break
            else:
                kept.append(packed)
                passed.append(label)
        return passed
