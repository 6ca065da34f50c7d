"""Changing a factory's product in a turn whose operation is not otherwise needed (Op.Retool)."""

from collections.abc import Iterable, Iterator

from hfplan.engine.cards import card_words, patent
from hfplan.planning.missions.deeds import Act
from hfplan.planning.missions.labels import OPERATION, Label
from hfplan.planning.missions.opening import ME
from hfplan.planning.missions.products import has_products, products_in
from hfplan.planning.missions.scenes import Effect, Scene
from hfplan.planning.missions.world import World
from hfplan.ship.card import Card


def retool_line(site: str, card: Card) -> str:
    return f"retool {site} to {card_words(card)}"


def wanted_products(world: World, first: int) -> list[Card]:
    """What the goals from this one on produce, if factories have products at all."""
    goals = world.mission.goals[first:] if has_products(world.start.rules) else ()
    return [card for goal in goals if goal.verb == "produce" for card in goal.cards]


class Retooling:
    """On the way to one goal."""

    def __init__(self, world: World, number: int) -> None:
        self._world, self._wanted = world, wanted_products(world, number)
        self._ways: dict[tuple[Scene, str], list[tuple[Act, Scene]]] = {}

    def retools(self, labels: Iterable[Label]) -> Iterator[Label]:
        """It does not matter where the ship is, so the turn's move is left free to go before it."""
        for label in labels if self._wanted else ():
            if ready := self._world.ready(label, OPERATION):
                for deed, scene in self._choices(label.scene, self._world.place(label.node)):
                    used = ready.used | OPERATION
                    yield ready._replace(scene=scene, used=used, before=ready, deed=deed)

    def _choices(self, scene: Scene, place: str) -> list[tuple[Act, Scene]]:
        if (scene, place) not in self._ways:
            scenes, made = self._world.scenes, products_in(scene.state).values()
            lines = (
                retool_line(site, card)
                for card in self._wanted
                if patent(card) not in made
                for site in scene.state.owned(ME, "factory")
            )
            self._ways[scene, place] = [
                (Act((line,), ends_turn=True), scenes.after(effect, scene.grade))
                for line in lines
                if isinstance(effect := scenes.effect(scene, place, [line]), Effect)
            ]
        return self._ways[scene, place]
