"""Goals for one card: producing it, promoting it, and bringing it to market."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hfplan.engine.cards import patent
from hfplan.engine.core.industry import delivery_price
from hfplan.engine.modules._shared import bernals
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack
from hfplan.engine.words import StackName
from hfplan.planning.missions.products import products_in
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.retooling import wanted_products
from hfplan.planning.missions.solver.states import MissionState, transition
from hfplan.planning.missions.solver.tasks.base import Task
from hfplan.planning.missions.solver.tasks.fuel import Stockpile
from hfplan.rulebook.violation import Violation


class Produce(Task):
    """Produce into the ship, at a factory; or into another stack there, wherever the ship is."""

    acts = True

    def _target(self, state: MissionState) -> str:
        return self.goal.craft or (OUTPOST if state.craft.is_empty else state.craft.name)

    def _is_remote(self, state: MissionState) -> bool:
        return state.craft.is_empty or self._target(state) != state.craft.name

    def launches(self, state: MissionState) -> bool:
        return self._is_remote(state) and self._target(state) != OUTPOST

    def _factories(self, state: MissionState) -> Sequence[str]:
        return self.goal.places or list(state.situation.factories)

    def places(self, state: MissionState) -> Sequence[str]:
        return () if self._is_remote(state) else self._factories(state)

    def _sites(self, state: MissionState, place: str) -> Sequence[str]:
        return (self._is_remote(state) and self._factories(state)) or [place]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        target = self._target(state)
        for site in self._sites(state, place):
            action = self.action(
                "produce", cards=self.goal.cards, site=site, target=StackName(target)
            )
            yield self.act(action, site=site, craft=target if self.launches(state) else None)

    def refusals(self, state: MissionState, place: str) -> list[Violation]:
        """The planner retools wherever it may, so what bars that is the real reason."""
        if not self._factories(state):
            mend = "Add it to factories, or industrialize first."
            return self.compiled.fault("I8", "You have no factory", mend)
        made, site = products_in(state.game).values(), self._sites(state, place)[0]
        for card in wanted_products(self.compiled.mission, self.number)[: len(self.goal.cards)]:
            tried = transition(state, place, [self.action("retool", site=site, product=card)])
            if patent(card) not in made and isinstance(tried, list):
                return tried
        return super().refusals(state, place)


class _OneCard(Task):
    """The ship travels for it only if the card is aboard."""

    acts = finds_place = True

    def is_aboard(self, state: MissionState) -> bool:
        return state.craft.card(self.goal.cards[0]) is not None

    def places(self, state: MissionState) -> Sequence[str]:
        return (self.goal.places or self.candidates(state)) if self.is_aboard(state) else ()

    def candidates(self, state: MissionState) -> Sequence[str]:
        """The places to try when the goal names none."""
        raise NotImplementedError

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        card, holder = self.goal.cards[0], state.at(place).holder(self.goal.cards[0])
        action = self.action(self.goal.verb, card=card, cards=(card,))
        yield self.act(action, site=holder.at if holder else None)


class Promote(_OneCard):
    def candidates(self, state: MissionState) -> Sequence[str]:
        colonies = [at for at, site in state.game.sites.items() if site.colony]
        return [*colonies, *(s.at for s in bernals.anchored(state.game) if bernals.is_lab(s))]


class Sell(_OneCard):
    def candidates(self, state: MissionState) -> Sequence[str]:
        return list(dict.fromkeys([LEO, state.game.bank(state.game.active).at]))


class Deliver(_OneCard):
    """Send a card home from a factory, after making the water that it takes (I9)."""

    def candidates(self, state: MissionState) -> Sequence[str]:
        return list(state.situation.factories)

    def _holder(self, state: MissionState, place: str) -> Stack | None:
        return state.at(place).holder(self.goal.cards[0])

    def _shortfall(self, state: MissionState, place: str) -> int:
        """The tanks of water that the card's stack still lacks."""
        if not (holder := self._holder(state, place)):
            return 0
        site = self.compiled.board[holder.at]
        return max(delivery_price(site.zone, site.size) - holder.water, 0)

    def _watered(self, state: MissionState, place: str) -> MissionState:
        """The state with that water in the card's stack."""
        if not (holder := self._holder(state, place)):
            return state
        holder = replace(holder, water=holder.water + self._shortfall(state, place))
        game = state.at(place).with_stack(holder)
        return self.compiled.states.of(game, state.craft.name, state.grade)

    def possible(self, state: MissionState, place: str) -> bool:
        return super().possible(self._watered(state, place), place)

    def refusals(self, state: MissionState, place: str) -> list[Violation]:
        return super().refusals(self._watered(state, place), place)

    def meet(self, labels: list[Label]) -> list[Label]:
        able = [x for x in labels if self.possible(x.state, self.compiled.place(x.node))]
        aboard = [label for label in able if self.is_aboard(label.state)]
        aboard += self.refuelling.more(aboard, ("factory",), self.compiled.pareto_sets())
        stockpile = Stockpile(self.compiled, self.refuelling, self.number)
        stockpile.sites = lambda state: [s.at for s in [self._holder(state, LEO)] if s]
        stockpile.target = lambda state: s.name if (s := self._holder(state, LEO)) else ROCKET
        remote = [label for label in able if not self.is_aboard(label.state)]
        stocked = stockpile.until(remote, lambda state: not self._shortfall(state, LEO))
        return super().meet([*filter(None, map(self._drained, aboard)), *stocked])

    def _drained(self, label: Label) -> Label | None:
        """The ship with enough of its fuel turned into tanks (G2b), if it has that much."""
        state, place = label.state, self.compiled.place(label.node)
        if not (tanks := self._shortfall(state, place)):
            return label
        if state.grade != "water" or state.strip.whole_tanks(label.wet, state.craft.dry) < tanks:
            return None
        drain = self.action("drain", tanks=tanks, craft=StackName(state.craft.name))
        return label._replace(state=self._watered(state, place), before=label, event=Act((drain,)))
