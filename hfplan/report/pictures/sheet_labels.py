"""A plan's labels, placed for a sheet. A page places them itself, to suit its screen."""

from hfplan.report.pictures import placement
from hfplan.report.pictures.geometry import Box
from hfplan.report.pictures.labels import RouteLabel, plan_labels
from hfplan.report.pictures.markup import Markup, rect, tag, text, text_width
from hfplan.report.pictures.overlay import WORK_REACH, Overlay
from hfplan.report.pictures.schematic import leader

_STOP_SIZE = 11.5
_PASSING_SIZE = 10
_DISTANCES = (2, 8, 16, 27, 42, 62, 90, 125, 170, 230, 320)


class SheetLabels:
    """Once made, `occupancy` holds the route and its labels, for names to keep clear of."""

    def __init__(self, route: Overlay) -> None:
        self._route, self._at = route, route.schematic.at
        self._worked = {space for turn in route.turns for space, _ in turn.work}
        self.occupancy = route.schematic.occupancy.within(route.frame)
        for link in (link for turn in route.turns for link in route.links(turn)):
            self.occupancy.trace(link.cells, placement.ROUTE)
        labels = list(plan_labels(route.schematic.board, route.turns))
        labels.sort(key=lambda label: label.kind == "passing")
        for label in labels:
            side = 2 * self._reach(label)
            self.occupancy.cover(Box.centred(self._at[label.space], side, side), placement.MARK)
        self.placed = [(label, box) for label in labels if (box := self._place(label))]

    def markup(self) -> Markup:
        leaders = (
            leader(self._at[each.space], box, self._reach(each)) for each, box in self.placed
        )
        plates = (self._plate(label, box) for label, box in self.placed)
        return tag("g", "", *leaders, *plates, id="labels")

    def _reach(self, label: RouteLabel) -> float:
        return self._route.reach(label.space) + (
            WORK_REACH / 2 if label.space in self._worked else 0
        )

    def _measure(self, label: RouteLabel) -> tuple[float, float]:
        """The type size, and the width of the badge."""
        size = (_PASSING_SIZE if label.kind == "passing" else _STOP_SIZE) * self._route.scale
        return size, text_width(label.badge, size, bold=True) + 0.6 * size if label.badge else 0

    def _place(self, label: RouteLabel) -> Box | None:
        (size, badge), scale = self._measure(label), self._route.scale
        width = badge + text_width(label.words, size, label.kind != "passing") + 0.7 * size
        distances = (self._reach(label) + step * scale for step in _DISTANCES)
        padded = complex(width, 1.5 * size) + (2 + 2j) * scale
        box = self.occupancy.place(self._at[label.space], padded, distances, scale * 4)
        return box.grown(-scale) if box else None

    def _plate(self, label: RouteLabel, box: Box) -> Markup:
        size, badge = self._measure(label)
        left, bold = complex(box.left, box.centre.imag), label.kind != "passing"
        parts = [rect(box, rx=size / 4, class_="plate")]
        if label.badge:
            parts.append(rect(box._replace(width=badge), rx=size / 4, class_="badge"))
            parts.append(text(label.badge, left + 0.3 * size, size, True, "number"))
        parts.append(text(label.words, left + badge + 0.35 * size, size, bold, "words"))
        return tag("g", *parts, class_="label bold" if bold else "label", color=label.colour)
