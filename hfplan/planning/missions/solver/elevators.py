"""Riding a built space elevator with the whole stack (1B9c)."""

from collections.abc import Iterable, Iterator

from hfplan.engine.action import Action
from hfplan.engine.words import Amount, StackName
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.refuelling import SPARE, tanks_of
from hfplan.planning.missions.solver.states import MissionState, Transition, transition
from hfplan.planning.plans.replay import new_action


class Rides:
    def __init__(self, compiled: CompiledMission) -> None:
        self._compiled = compiled
        self._stations: dict[MissionState, dict[str, str]] = {}

    def stations(self, state: MissionState) -> dict[str, str]:
        """The places from which this stack may ride, each with the elevator's other end."""
        if state not in self._stations:
            cables = self._compiled.cables(state.game)
            ends = [end for cable in cables for end in cable]
            self._stations[state] = {
                here: there
                for cable in cables
                for here, there in (cable, cable[::-1])
                # Where two elevators meet, a plan has no words for which one a whole stack takes.
                if ends.count(here) == 1
                and isinstance(transition(state, here, _ride(state, 0)), Transition)
            }
        return self._stations[state]

    def after(self, labels: Iterable[Label]) -> Iterator[Label]:
        """Those of these ships that can ride, at the other end."""
        for label in labels:
            state = label.state
            if there := self.stations(state).get(self._compiled.place(label.node)):
                whole = state.strip.whole_tanks(label.wet, state.craft.dry)
                tanks = 0 if state.grade == "dirt" else whole
                yield label._replace(
                    node=self._compiled.graph.index[there],
                    wet=state.strip.along_red(state.empty, tanks),
                    before=label,
                    event=Act(_ride(state, tanks), site=there),
                )


def _ride(state: MissionState, tanks: int) -> tuple[Action, ...]:
    """The fuel goes as tanks, so its fractions are lost."""
    game, craft = state.game, StackName(state.craft.name)
    items = ("all", Amount(tanks, "fuel")) if tanks else ("all",)
    ride = new_action(game, "ride", items=items, source=craft, target=SPARE)
    swap = new_action(game, "swap", stack=SPARE, role=craft)
    load = new_action(game, "fuel", tanks=tanks_of(tanks, state.grade), source=craft, craft=craft)
    return (ride, swap, load) if tanks else (ride, swap)
