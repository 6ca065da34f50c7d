"""Changing a factory's product in a turn whose operation is not otherwise needed (Op.Retool)."""

from collections.abc import Iterable, Iterator

from hfplan.engine.cards import patent
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.products import products_in
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.states import OPERATION, MissionState, Transition, transition
from hfplan.planning.plans.replay import new_action
from hfplan.ship.card import Card


def wanted_products(mission: Mission, first: int) -> list[Card]:
    """What the goals from this one on produce, if factories have products at all."""
    goals = mission.goals[first:] if mission.start.rules.edition.factory_products else ()
    return [card for goal in goals if goal.verb == "produce" for card in goal.cards]


class Retooling:
    """The retooling that is worth doing on the way to one goal."""

    def __init__(self, compiled: CompiledMission, number: int) -> None:
        self._compiled, self._wanted = compiled, wanted_products(compiled.mission, number)
        self._known: dict[tuple[MissionState, str], list[tuple[Act, MissionState]]] = {}

    def after(self, labels: Iterable[Label]) -> Iterator[Label]:
        """The labels after retooling. It needs no ship, so the turn's move is left free."""
        for label in labels if self._wanted else ():
            if ready := self._compiled.ready(label, OPERATION):
                for act, state in self._choices(ready.state, self._compiled.place(label.node)):
                    used = ready.used | OPERATION
                    yield ready._replace(state=state, used=used, before=ready, event=act)

    def _choices(self, state: MissionState, place: str) -> list[tuple[Act, MissionState]]:
        if (state, place) not in self._known:
            game, states = state.game, self._compiled.states
            actions = (
                new_action(game, "retool", site=site, product=card)
                for card in self._wanted
                if patent(card) not in products_in(game).values()
                for site in game.owned(game.active, "factory")
            )
            self._known[state, place] = [
                (Act((action,), ends_turn=True), states.of(done.game, done.craft.name, state.grade))
                for action in actions
                if isinstance(done := transition(state, place, [action]), Transition)
            ]
        return self._known[state, place]
