"""Riding a built space elevator with the whole stack (1B9c)."""

from collections.abc import Iterable, Iterator

from hfplan.planning.missions.deeds import Ride
from hfplan.planning.missions.labels import Label
from hfplan.planning.missions.refuelling import SPARE
from hfplan.planning.missions.scenes import Effect, Scene
from hfplan.planning.missions.world import World


def ride_lines(craft: str, tanks: int = 0, grade: str = "water") -> tuple[str, ...]:
    """The fuel goes as tanks, so its fractions are lost."""
    fuel = f", {tanks} fuel" * bool(tanks)
    reload = (f"fuel {tanks} {grade} from {craft}",) * bool(tanks)
    return (f"ride all{fuel} from {craft} to {SPARE}", f"swap {SPARE} to {craft}", *reload)


class Elevators:
    def __init__(self, world: World) -> None:
        self._world = world
        cables = world.mission.elevators
        ends = [end for cable in cables for end in cable]
        # Where two elevators meet, a plan has no words for which one a whole stack takes.
        self._far = {a: b for c in cables for a, b in (c, c[::-1]) if ends.count(a) == 1}

    def stations(self, scene: Scene) -> list[str]:
        """The places from which this stack may ride."""
        scenes, lines = self._world.scenes, ride_lines(scene.craft.name)
        return [at for at in self._far if isinstance(scenes.effect(scene, at, lines), Effect)]

    def rides(self, labels: Iterable[Label]) -> Iterator[Label]:
        for label in labels:
            scene, place = label.scene, self._world.place(label.node)
            if place in self._far and place in self.stations(scene):
                tanks = scene.gauge.whole_tanks(label.wet, scene.craft.dry) * (
                    scene.grade != "dirt"
                )
                yield label._replace(
                    node=self._world.chart.index[self._far[place]],
                    wet=scene.gauge.along_red(scene.empty, tanks),
                    before=label,
                    deed=Ride(self._far[place], tanks),
                )
