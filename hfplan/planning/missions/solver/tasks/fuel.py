"""Goals that make fuel, for the ship or for another stack."""

from collections.abc import Callable, Iterator, Sequence

from hfplan.engine.state import OUTPOST
from hfplan.engine.words import StackName
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.refuelling import AQUA, FOUND
from hfplan.planning.missions.solver.states import MissionState
from hfplan.planning.missions.solver.tasks.base import Task
from hfplan.rulebook.violation import Violation


class Stockpile(Task):
    """Factory refuels into a stack that is not flying, which another task needs first."""

    sites: Callable[[MissionState], Sequence[str]]
    target: Callable[[MissionState], str]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        isotope, target = self.goal.method == "isotope", StackName(self.target(state))
        for site in self.sites(state):
            action = self.action(
                "refuel", site=site, method="factory", isotope=isotope, target=target
            )
            yield Act((action,), site=site)

    def until(self, labels: list[Label], enough: Callable[[MissionState], bool]) -> list[Label]:
        """These labels after as many refuels as it takes."""
        done, seen = list[Label](), self.compiled.pareto_sets()
        while labels:
            done += (label for label in labels if enough(label.state))
            labels = seen.sift(self.meet([x for x in labels if not enough(x.state)]))
        return done


class Refuel(Task):
    """Refuel for as many turns as is best, or until so many tanks are aboard.

    Isotope that no thruster aboard can burn is made into an outpost, wherever the ship is.
    """

    acts = True

    @property
    def finds_place(self) -> bool:  # type: ignore[override]
        return self.goal.method == "isotope"

    @property
    def methods(self) -> tuple[str, ...]:
        if self.goal.method == "factory":
            return ("factory", "isotope")
        return (self.goal.method,) if self.goal.method else (*FOUND, AQUA)

    def _is_stockpiled(self, state: MissionState) -> bool:
        triangles = (card.triangle for card in state.ship.thrusters if card.triangle)
        burns = state.ship.craft == "rocket" and any(t.grade == "isotope" for t in triangles)
        return self.goal.method == "isotope" and not burns

    def _factories(self, state: MissionState) -> Sequence[str]:
        return self.goal.places or list(state.situation.factories)

    def _stockpile(self) -> Stockpile:
        stockpile = Stockpile(self.compiled, self.refuelling, self.number)
        stockpile.sites, stockpile.target = self._factories, lambda state: OUTPOST
        return stockpile

    def places(self, state: MissionState) -> Sequence[str]:
        if self._is_stockpiled(state):
            return ()
        return self._factories(state) if self.finds_place else self.goal.places

    def possible(self, state: MissionState, place: str) -> bool:
        if self._is_stockpiled(state):
            return self._stockpile().possible(state, place)
        return bool(self.refuelling.supplies(state, place, self.methods))

    def refusals(self, state: MissionState, place: str) -> list[Violation]:
        if self.finds_place and not self._factories(state):
            return self.compiled.fault("1C1", "You have no factory", "Industrialize first.")
        if self._is_stockpiled(state):
            return self._stockpile().refusals(state, place)
        return self.refuelling.refusals(state, place, self.methods)

    def meet(self, labels: list[Label]) -> list[Label]:
        able = [x for x in labels if self.possible(x.state, self.compiled.place(x.node))]
        remote = [label for label in able if self._is_stockpiled(label.state)]
        met = self._stockpile().until(remote, self._is_in_stock)
        met += self._loaded([label for label in able if not self._is_stockpiled(label.state)])
        site = self.compiled.place
        return [x._replace(before=x, event=self.act(site=site(x.node))) for x in met]

    def _loaded(self, labels: list[Label]) -> list[Label]:
        """The labels after refuelling. A goal with no number may take none, unless it is last."""
        seen = self.compiled.pareto_sets()
        unfuelled = seen.sift(labels) if self.later or self.goal.tanks else []
        fuelled = self.refuelling.more(unfuelled or labels, self.methods, seen)
        return list(filter(self._is_aboard, [*unfuelled, *fuelled]))

    def _is_aboard(self, label: Label) -> bool:
        state, tanks = label.state, self.goal.tanks
        pure = self.goal.method != "isotope" or state.grade == "isotope"
        return not tanks or (pure and state.strip.whole_tanks(label.wet, state.craft.dry) >= tanks)

    def _is_in_stock(self, state: MissionState) -> bool:
        stacks = state.game.stacks_of(state.game.active)
        there = (stack for stack in stacks if stack.at in self._factories(state))
        return any(stack.isotope >= (self.goal.tanks or 1) for stack in there)
