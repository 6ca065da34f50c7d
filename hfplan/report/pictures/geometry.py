"""Points, boxes and curves. A point is a complex number: x + yj, with y downwards."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Generic, NamedTuple, TypeVar

SQUARE = 96  # the side of a grid square, in the drawing's units
NINTH = SQUARE // 3

T = TypeVar("T")


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[complex], margin: float = 0) -> "Box":
        xs, ys = zip(*[(p.real, p.imag) for p in points] or [(0, 0)], strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).grown(margin)

    @classmethod
    def centred(cls, centre: complex, width: float, height: float) -> "Box":
        return cls(centre.real - width / 2, centre.imag - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> complex:
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    def grown(self, margin: float) -> "Box":
        return Box.centred(self.centre, self.width + 2 * margin, self.height + 2 * margin)

    def nearest(self, point: complex) -> complex:
        x = min(max(point.real, self.left), self.right)
        return complex(x, min(max(point.imag, self.top), self.bottom))

    def holds(self, point: complex) -> bool:
        return self.nearest(point) == point

    def meets(self, other: "Box") -> bool:
        left, top, width, height = other
        across = self.left < left + width and left < self.left + self.width
        return across and self.top < top + height and top < self.top + self.height


class Cubic(NamedTuple):
    """A Bezier curve: its ends, and a handle on each."""

    start: complex
    start_handle: complex
    end_handle: complex
    end: complex

    def at(self, t: float) -> complex:
        a, b, c, d = self
        s = 1 - t
        return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)

    def heading(self, t: float) -> complex:
        return unit(self.at(t + 1e-4) - self.at(t - 1e-4))

    def part(self, low: float, high: float) -> "Cubic":
        a, b, c, d = self

        def handle(t: float) -> complex:
            s = 1 - t
            return (s * s * (b - a) + 2 * s * t * (c - b) + t * t * (d - c)) * (high - low)

        start, end = self.at(low), self.at(high)
        return Cubic(start, start + handle(low), end - handle(high), end)

    @property
    def length(self) -> float:
        """An estimate of the arc length."""
        a, b, c, d = self
        return (abs(d - a) + abs(b - a) + abs(c - b) + abs(d - c)) / 2

    def points(self, spacing: float) -> list[complex]:
        """Points from end to end, about `spacing` apart."""
        steps = max(2, ceil(self.length / spacing))
        return [self.at(step / steps) for step in range(steps + 1)]


Curve = tuple[Cubic, ...]


def backwards(curve: Curve) -> Curve:
    return tuple(Cubic(*reversed(cubic)) for cubic in reversed(curve))


def length(curve: Curve) -> float:
    return sum(cubic.length for cubic in curve)


def along(curve: Curve, share: float) -> tuple[complex, complex]:
    """The point about this share of the way along, and the heading there."""
    left = share * length(curve)
    for cubic in curve:
        if left <= cubic.length:
            break
        left -= cubic.length
    t = left / (cubic.length or 1)
    return cubic.at(t), cubic.heading(t)


class SpatialHash(Generic[T]):
    """Finds the things within a reach of a point, and some a little further off."""

    def __init__(self, reach: float) -> None:
        self._side = 2 * reach
        self._things: dict[tuple[int, int], list[T]] = {}

    def add(self, point: complex, thing: T) -> None:
        key = round(point.real / self._side), round(point.imag / self._side)
        self._things.setdefault(key, []).append(thing)

    def near(self, point: complex) -> Iterator[T]:
        x, y = int(point.real // self._side), int(point.imag // self._side)
        for key in ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)):
            yield from self._things.get(key, ())
