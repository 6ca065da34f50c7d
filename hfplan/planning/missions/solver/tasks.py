"""Each kind of goal: where it can be met, and what meeting it does to a label."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from hfplan.engine import isru
from hfplan.engine.action import Action
from hfplan.engine.cards import patent
from hfplan.engine.core.industry import works
from hfplan.engine.state import LEO, Site, Stack, State
from hfplan.engine.words import Amount, Goods, StackName
from hfplan.planning.missions.mission import FREIGHTER
from hfplan.planning.missions.products import products_in
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.refuelling import AQUA, FOUND, Refuelling, Supply
from hfplan.planning.missions.solver.retooling import wanted_products
from hfplan.planning.missions.solver.states import MOVE, MissionState, Transition, transition
from hfplan.planning.missions.start import outpost_faults
from hfplan.planning.plans.replay import new_action
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Grade
from hfplan.ship.strip import MAX_WET


class Result(NamedTuple):
    """One legal way to meet a goal at a place, and where it leads."""

    act: Act
    done: Transition
    state: MissionState


class Task:
    """A goal that is met by being there. The other kinds add actions."""

    acts = False

    def __init__(self, compiled: CompiledMission, refuelling: Refuelling, number: int) -> None:
        self.compiled, self.refuelling, self.number = compiled, refuelling, number
        self.goal = compiled.mission.goals[number]
        self.later = compiled.mission.goals[number + 1 :]
        self.ends_flying = not self.later and not self.acts
        self._results: dict[object, list[Result]] = {}

    def places(self, state: MissionState) -> Sequence[str]:
        """Where it might be met. With none, it is met where the ship stands."""
        return self.goal.places

    def launches(self, state: MissionState) -> bool:
        """Whether it starts a new spacecraft, which flies the rest."""
        return False

    def choices(self, state: MissionState, place: str) -> Iterable[Act]:
        """The actions that might meet it at a place. The engine says which do."""
        return [self.act()]

    def action(self, verb: str, **values: Any) -> Action:
        return new_action(self.compiled.mission.start, verb, **values)

    def act(self, *actions: Action, site: str | None = None, craft: str | None = None) -> Act:
        return Act(actions, self.number, site, craft=craft)

    def possible(self, state: MissionState, place: str) -> bool:
        return bool(self.results(state, place))

    def refusals(self, state: MissionState, place: str) -> list[Violation]:
        """Why it is not possible."""
        tried = (self._try(state, place, act) for act in self.choices(state, place))
        return next((each for each in tried if isinstance(each, list)), [])

    def meet(self, labels: list[Label]) -> list[Label]:
        return [met for label in labels for met in self._meet(label)]

    def _meet(self, label: Label) -> Iterator[Label]:
        compiled, waits = self.compiled, False
        for act, done, state in self.results(label.state, compiled.place(label.node)):
            ready = compiled.ready(label, done.used)
            if ready and ready.state is not label.state:  # a season ends in the meantime
                waits = True
            elif ready and (after := self._after(ready, act, state)):
                used, risk = after.used | compiled.spent(done.used), ready.risk + done.risk
                yield after._replace(used=used, risk=risk, before=ready, event=act)
        if waits and (later := compiled.next_turn(label)):
            yield from self._meet(later)

    def _after(self, label: Label, act: Act, state: MissionState) -> Label | None:
        """The label in its new state. The wet chit follows the dry one (F2b), up to mass 32."""
        if act.craft and act.site:  # the rocket's move is not the freighter's
            node = self.compiled.graph.index[act.site]
            return label._replace(state=state, node=node, wet=state.empty, used=label.used & ~MOVE)
        strip, change = state.strip, state.craft.dry - label.state.craft.dry
        wet = state.empty if state.craft.is_empty else strip.along_red(label.wet, change)
        if wet == strip.full and not self.compiled.drains(state.grade):
            over = int(strip.strip.add_mass(strip.strip.positions[label.wet], change)) - MAX_WET
            if over and not self.compiled.edition.jettison:
                return None
            wet = max(wet - over % 2, state.empty)  # a step here is two mass
        return label._replace(state=state, wet=wet)

    def results(self, state: MissionState, place: str) -> list[Result]:
        if (state, place) not in self._results:
            tried = ((act, self._try(state, place, act)) for act in self.choices(state, place))
            self._results[state, place] = [
                Result(act, done, self._state_after(state, act, done))
                for act, done in tried
                if isinstance(done, Transition)
            ]
        return self._results[state, place]

    def _try(self, state: MissionState, place: str, act: Act) -> Transition | list[Violation]:
        return transition(state, place, act.actions)

    def _state_after(self, state: MissionState, act: Act, done: Transition) -> MissionState:
        grade = "water" if act.craft else state.grade
        return self.compiled.states.of(
            self._relevant(done.game), act.craft or state.craft.name, grade
        )

    def _relevant(self, game: State) -> State:
        """The position without the claims that nothing later needs, so that more labels compare."""
        matters = any(goal.verb in ("prospect", "industrialize") for goal in self.later)
        if matters or self.compiled.trip.ship.craft != "rocket":
            return game
        own = Site(game.active)
        return replace(game, sites={at: site for at, site in game.sites.items() if site != own})


class Prospect(Task):
    """Prospect from the site itself, from an adjacent space by raygun, or along a buggy road."""

    acts = True

    def places(self, state: MissionState) -> Sequence[str]:
        near = {place for site in self.goal.places for place in self.compiled.around(site)}
        return sorted(place for place in near if not self.compiled.board[place].lander)

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        board = self.compiled.board
        sites = sorted(site for site in self.compiled.around(place) if board[site].is_site)
        if self.goal.places:
            sites = [site for site in sites if site in self.goal.places]
        elif board[place].is_site or not sites:
            sites = [place]
        for site in sites:
            yield self.act(self.action("prospect", sites=(site,)), site=site)
            if site in isru.road_network(board, place) - {place}:  # by way of its own site (I6b)
                both = self.action("prospect", sites=(place, site), platform="buggy")
                yield self.act(both, site=site)


class Industrialize(Task):
    acts = True

    def places(self, state: MissionState) -> Sequence[str]:
        """By default the claims that this mission has made, or else those that it began with."""
        game, start = state.game, self.compiled.mission.start
        claims = [at for at in game.owned(game.active, "claim") if not game.site(at).factory]
        return self.goal.places or [at for at in claims if not start.site(at).claim] or claims

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        """Each least set of cards to give up that includes those named."""
        named, game = set(map(patent, self.goal.cards)), state.at(place)
        pairs = product(*(works(game, place, deck) for deck in ("robonaut", "refinery")))
        sets = {frozenset((*robonaut.cards, *refinery.cards)) for robonaut, refinery in pairs}
        sets = {cards for cards in sets if named <= set(map(patent, cards))}
        least = [tuple(sorted(s, key=str)) for s in sets if not any(other < s for other in sets)]
        for cards in sorted(least, key=str) if len(least) > 1 else [self.goal.cards]:
            # A product that a later goal wants is never worse than none.
            *wanted, plain = (
                self.act(self.action("industrialize", site=place, cards=cards, product=card))
                for card in (*wanted_products(self.compiled.mission, self.number), None)
            )
            legal = [act for act in wanted if isinstance(self._try(state, place, act), Transition)]
            yield from legal or [plain]


class Produce(Task):
    """Produce into the ship, at a factory. A new freighter starts there, wherever the rocket is."""

    acts = True

    def launches(self, state: MissionState) -> bool:
        flying = state.craft.name == FREIGHTER and not state.craft.is_empty
        return self.goal.craft == FREIGHTER and not flying

    def _factories(self, state: MissionState) -> Sequence[str]:
        return self.goal.places or list(state.situation.factories)

    def places(self, state: MissionState) -> Sequence[str]:
        return () if self.launches(state) else self._factories(state)

    def _sites(self, state: MissionState, place: str) -> Sequence[str]:
        return (self.launches(state) and self._factories(state)) or [place]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        craft = FREIGHTER if self.launches(state) else None
        target = StackName(craft or state.craft.name)
        for site in self._sites(state, place):
            action = self.action("produce", cards=self.goal.cards, site=site, target=target)
            yield self.act(action, site=site, craft=craft)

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


class Jettison(Task):
    acts = True

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        source = StackName(state.craft.name)
        yield self.act(self.action("jettison", items=self.goal.cards, source=source))


class _Transfer(Task):
    acts = True

    @property
    def goods(self) -> tuple[Goods, ...]:
        cargo = [Amount(self.goal.cargo, "water")] if self.goal.cargo else []
        return (*self.goal.cards, *cargo)

    def transfer(self, verb: str, goods: tuple[Goods, ...], source: str, target: str) -> Action:
        return self.action(verb, items=goods, source=StackName(source), target=StackName(target))


class Drop(_Transfer):
    """Form an outpost. If a later goal comes back for it, the planner may park fuel in it too."""

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        unload = self.transfer("unload", self.goods, state.craft.name, self._target(place))
        yield self.act(unload) if self.goods else self.act()

    def _target(self, place: str) -> str:
        return LEO if place == LEO and not self.goal.collected else self.goal.stack

    def _try(self, state: MissionState, place: str, act: Act) -> Transition | list[Violation]:
        done, name = super()._try(state, place, act), self._target(place)
        if isinstance(done, Transition) and name != LEO:  # it counts even if it holds only fuel
            formed = Stack(done.game.active, name, place, water=1)
            return outpost_faults(done.game.with_stack(formed)) or done
        return done

    def _meet(self, label: Label) -> Iterator[Label]:
        state, place, goal = label.state, self.compiled.place(label.node), self.goal
        parks = state.ship.craft == "rocket" and state.grade != "dirt"  # G2b
        most = state.strip.whole_tanks(label.wet, state.craft.dry) if parks else 0
        wanted = range(most + 1) if goal.tanks is None and goal.collected else [goal.tanks or 0]
        for tanks in (tanks for tanks in wanted if tanks <= most):
            yield from super()._meet(self._park(label, place, tanks) if tanks else label)

    def _park(self, label: Label, place: str, tanks: int) -> Label:
        target = self._target(place)
        state = self.compiled.states.with_tanks(label.state, target, place, tanks)
        unload = self.transfer("unload", (Amount(tanks, "fuel"),), state.craft.name, target)
        wet = state.strip.along_red(label.wet, -tanks)
        return label._replace(state=state, wet=wet, before=label, event=Act((unload,)))


class Collect(_Transfer):
    """Take on an outpost's cards and, if the mission parked it there, its fuel."""

    def __init__(self, compiled: CompiledMission, refuelling: Refuelling, number: int) -> None:
        super().__init__(compiled, refuelling, number)
        earlier = compiled.mission.goals[:number]
        self._is_own_drop = any(g.verb == "drop" and g.stack == self.goal.stack for g in earlier)
        self._parked: dict[MissionState, Supply | None] = {}

    def places(self, state: MissionState) -> Sequence[str]:
        outpost = state.stack(self.goal.stack)
        return [outpost.at] if outpost else self.goal.places

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        load = self.transfer("transfer", self.goods, self.goal.stack, state.craft.name)
        yield self.act(load) if self.goods else self.act()

    def _meet(self, label: Label) -> Iterator[Label]:
        for met in super()._meet(label):
            supply = self._fuel(met.state) if self._is_own_drop else None
            yield from self.refuelling.loads(met, supply, must=True) if supply else [met]

    def _fuel(self, state: MissionState) -> Supply | None:
        if state not in self._parked:
            self._parked[state] = None
            if left := state.stack(self.goal.stack):
                grade: Grade = "isotope" if left.isotope else "water"
                game = state.at(LEO).without_stack(left)
                self._parked[state] = Supply(left.name, left.isotope or left.water, grade, game)
        return self._parked[state]


class Refuel(Task):
    """Refuel for as many turns as is best, which may be none unless it is the last goal."""

    acts = True

    @property
    def methods(self) -> tuple[str, ...]:
        if self.goal.method == "factory":
            return ("factory", "isotope")
        return (self.goal.method,) if self.goal.method else (*FOUND, AQUA)

    def possible(self, state: MissionState, place: str) -> bool:
        return bool(self.refuelling.supplies(state, place, self.methods))

    def refusals(self, state: MissionState, place: str) -> list[Violation]:
        return self.refuelling.refusals(state, place, self.methods)

    def meet(self, labels: list[Label]) -> list[Label]:
        able = [x for x in labels if self.possible(x.state, self.compiled.place(x.node))]
        seen = self.compiled.pareto_sets()
        unfuelled = seen.sift(able) if self.later else []
        met = [*unfuelled, *self.refuelling.more(unfuelled or able, self.methods, seen)]
        return [label._replace(before=label, event=self.act()) for label in met]


TASKS: dict[str, type[Task]] = {
    "reach": Task,
    "prospect": Prospect,
    "refuel": Refuel,
    "drop": Drop,
    "jettison": Jettison,
    "collect": Collect,
    "industrialize": Industrialize,
    "produce": Produce,
}
