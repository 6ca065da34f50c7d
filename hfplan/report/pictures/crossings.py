"""Where curves cross one another without meeting."""

from itertools import pairwise

from hfplan.report.pictures.geometry import Buckets, Cubic, Curve, cross

_STEP = 12  # curves are compared as straight pieces of about this length
_MEETING = 6  # this near to its ends, a curve meets others at a space
_GAP = 4.5  # on each side of a line that passes over another


class Laid:
    """The curves laid down so far. A later one passes under them."""

    def __init__(self) -> None:
        self._pieces: Buckets[tuple[complex, complex]] = Buckets(_STEP * 1.5)

    def add(self, curve: Curve) -> None:
        for cubic in curve:
            for start, end in pairwise(cubic.points(_STEP)):
                self._pieces.add((start + end) / 2, (start, end - start))

    def count(self, curve: Curve) -> int:
        return sum(len(self._gaps(cubic, curve)) for cubic in curve)

    def with_gaps(self, curve: Curve) -> Curve:
        parts = []
        for cubic in curve:
            low = 0.0
            for before, after in sorted(self._gaps(cubic, curve)):
                if before > low:
                    parts.append(cubic.part(low, before))
                low = max(low, after)
            if low < 1:
                parts.append(cubic.part(low, 1) if low else cubic)
        return tuple(parts)

    def _gaps(self, cubic: Cubic, whole: Curve) -> list[tuple[float, float]]:
        """The spans of t in which one cubic of a curve passes under others."""
        spans = []
        pieces = list(pairwise(cubic.points(_STEP)))
        for step, (start, end) in enumerate(pieces):
            way = end - start
            for other_start, other_way in self._pieces.near((start + end) / 2):
                if not (slant := cross(way, other_way)):
                    continue
                share = cross(other_start - start, other_way) / slant
                if not (0 <= share <= 1 and 0 <= cross(other_start - start, way) / slant <= 1):
                    continue
                point = start + way * share
                if min(abs(point - whole[0].start), abs(point - whole[-1].end)) > _MEETING:
                    half = _GAP / max(abs(slant / way / other_way), 0.4) / abs(way)
                    t = step + share
                    spans.append(((t - half) / len(pieces), (t + half) / len(pieces)))
        return spans
