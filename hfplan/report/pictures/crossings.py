"""Where curves cross one another without meeting."""

from collections.abc import Iterator
from itertools import pairwise

from hfplan.report.pictures.geometry import Curve, SpatialHash, cross

_STEP = 12  # curves are compared as straight pieces of about this length
_MEETING = 6  # this near to its ends, a curve meets others at a space
_GAP = 4.5  # on each side of a line that passes over another


class CrossingIndex:
    """The curves drawn so far, indexed to find where a new one passes under them."""

    def __init__(self) -> None:
        self._pieces: SpatialHash[tuple[complex, complex]] = SpatialHash(_STEP * 1.5)

    def add(self, curve: Curve) -> None:
        for cubic in curve:
            for start, end in pairwise(cubic.points(_STEP)):
                self._pieces.add((start + end) / 2, (start, end - start))

    def count(self, curve: Curve) -> int:
        # A crossing on the joint of two pieces is found twice.
        return len({round(distance) for distance, _ in self._crossings(curve)})

    def with_gaps(self, curve: Curve) -> Curve:
        gaps = sorted((at - half, at + half) for at, half in self._crossings(curve))
        parts, passed = [], 0.0
        for cubic in curve:
            low = 0.0
            for gap in gaps:
                before, after = (min((end - passed) / cubic.length, 1) for end in gap)
                if before > low:
                    parts.append(cubic.part(low, before))
                low = max(low, after)
            if low < 1:
                parts.append(cubic.part(low, 1) if low else cubic)
            passed += cubic.length
        return tuple(parts)

    def _crossings(self, curve: Curve) -> Iterator[tuple[float, float]]:
        """How far along a curve it passes under another, and half the gap that it needs there."""
        passed = 0.0
        for cubic in curve:
            pieces = list(pairwise(cubic.points(_STEP)))
            stride = cubic.length / len(pieces)
            for start, end in pieces:
                for share, sine in self._across(start, end - start):
                    point = start + (end - start) * share
                    if min(abs(point - curve[0].start), abs(point - curve[-1].end)) > _MEETING:
                        half = _GAP / max(sine, 0.4) * stride / abs(end - start)
                        yield passed + share * stride, half
                passed += stride

    def _across(self, start: complex, way: complex) -> Iterator[tuple[float, float]]:
        """The share of the way at which each earlier piece cuts this one, and the angle's sine."""
        for other_start, other_way in self._pieces.near(start + way / 2):
            if slant := cross(way, other_way):
                share = cross(other_start - start, other_way) / slant
                other_share = cross(other_start - start, way) / slant
                if max(abs(share - 0.5), abs(other_share - 0.5)) < 0.5001:
                    yield share, abs(slant / way / other_way)
