"""Flies labels to some nodes, by the route search."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace

from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Flown, Label, LegSearch
from hfplan.planning.missions.solver.states import MOVE, OPERATION, MissionState
from hfplan.planning.routes.trip import CompiledTrip
from hfplan.search import backend
from hfplan.search.compile.drives import Drives
from hfplan.search.problem import Arrival, Bound, Network, Problem, Start
from hfplan.ship.edition_cards import without_cube
from hfplan.ship.situation import Situation


class Legs:
    def __init__(self, compiled: CompiledMission) -> None:
        self.complete = True
        self._compiled, self._trip = compiled, compiled.trip
        start, origin = compiled.mission.start, compiled.trip.origin
        acetylene = start.site(origin).factory and "atmospheric" in compiled.board[origin].tags
        beside = start.stacks_of(start.active, origin) if acetylene else ()
        self._stores = [s.name for s in beside if s.water and s.name != compiled.mission.craft]
        self._trips: dict[object, CompiledTrip] = {}
        self._variants: dict[object, MissionState] = {}

    def groups(self, labels: Iterable[Label], last: bool) -> list[list[Label]]:
        """The labels in the turn of their next move, in groups that one search can compare."""
        groups = defaultdict(list)
        for label in filter(None, (self._compiled.ready(label, MOVE) for label in labels)):
            if not label.state.craft.is_empty:
                cycle = self._compiled.cycles[label.turn] if label.state.is_perishable else 0
                groups[label.state, cycle, self._kind(label, last)].append(label)
        return list(groups.values())

    def _kind(self, label: Label, last: bool) -> tuple[bool, int]:
        # The two arms of the strip share their indexes, and differ only once mass changes.
        odd = self._compiled.strip.on_odd_arm(label.wet)
        odd = odd and len(self._compiled_trip(label.state, False).drives.variants) > 1
        # `_layered` tells a busy turn from a free one, but not two kinds of busy turn apart.
        unusual = not last and label.used & ~OPERATION
        return odd, label.used if unusual else 0

    def fly(
        self,
        ready: list[Label],
        nodes: Collection[int],
        bounds: Sequence[Bound],
        last: bool,
        final: Collection[int],
    ) -> list[Label]:
        """A group's arrivals. After a `last` leg, neither fuel nor the turn's operation matters.

        The bounds apply at the `final` nodes, which differ from `nodes` if those are only stops.
        """
        if self._are_there(ready, nodes):
            return []
        strip = self._compiled.strip
        odd = [label for label in ready if strip.on_odd_arm(label.wet)]
        arrivals = self._search(ready, nodes, bounds, last, final, odd=len(odd) == len(ready))
        if last or len(odd) in (0, len(ready)) or not any(strip.is_forked(x.wet) for x in arrivals):
            return arrivals
        # Some ships are still where the strip has two arms, so those must be told apart after all.
        even = [label for label in ready if not strip.on_odd_arm(label.wet)]
        return [each for arm in (even, odd) for each in self.fly(arm, nodes, bounds, last, final)]

    def _are_there(self, ready: list[Label], nodes: Collection[int]) -> bool:
        """Whether the ships stand on their one goal, a site, and could gain nothing by leaving.

        A round trip may shed a card, pass a season, or burn fuel that cannot be jettisoned.
        """
        compiled, (node, *others) = self._compiled, {*nodes, *(label.node for label in ready)}
        if others or node in compiled.timed or not compiled.board[compiled.place(node)].is_site:
            return False
        trip = self._compiled_trip(ready[0].state, False)
        exposed = trip.problem.flare_risks[0][compiled.network.place[node]]
        return compiled.edition.jettison and len(trip.drives.variants) == 1 and not exposed

    def _search(
        self,
        ready: list[Label],
        nodes: Collection[int],
        bounds: Sequence[Bound],
        last: bool,
        final: Collection[int],
        *,
        odd: bool,
    ) -> list[Label]:
        state = ready[0].state
        trip = self._compiled_trip(state, odd)
        network, size, layers = self._compiled.network, len(self._compiled.network.place), [0]
        busy = {label.turn for label in ready if label.used}
        # At a timed node, a ship that waits a turn is not as well off as one that arrives then.
        timed = not self._compiled.timed.isdisjoint(nodes)
        if busy and not last and (timed or _mixes_turns(ready)):
            network, layers, ready = self._compiled.by_moves_made, [2, 1], self._layered(ready)
        goals = [node + layers[0] * size for node in nodes]
        problem = self._problem(trip, network, list(map(self._start, ready)), goals, last)
        ends = [node + layer * size for node in final for layer in layers]
        problem = replace(self._with_stacks_left(problem, state), bounds=bounds, final_goals=ends)
        if self._compiled.ignores_danger:
            problem = problem.without_danger()
        search = LegSearch(problem, backend.solve(problem), trip.drives, ready)
        self.complete &= search.found.complete
        return [
            self._arrival(search, node, end, odd, end.turn in busy)
            for node in nodes
            for layer in layers
            for end in search.found.arrivals(node + layer * size)
            if end.label >= len(problem.starts)
        ]

    def _layered(self, ready: list[Label]) -> list[Label]:
        """A ship that arrives with its operation spent must not beat one that still has it.

        So one that sets out in a busy turn makes that move in a copy of the network of its own.
        """
        last_copy = 2 * len(self._compiled.network.place)
        free = (self._compiled.next_turn(label) if label.used else label for label in ready)
        return [
            *(label for label in ready if label.used),
            *(label._replace(node=label.node + last_copy) for label in free if label),
        ]

    def _start(self, label: Label) -> Start:
        index = self._compiled.strip.steps[label.wet]
        danger = (0, 0) if self._compiled.ignores_danger else (label.hazards, label.risk)
        return Start(label.node, index, label.turn - 1, 0, *danger, label.cost)

    def _problem(
        self,
        trip: CompiledTrip,
        network: Network,
        starts: list[Start],
        goals: list[int],
        last: bool,
    ) -> Problem:
        perishing, size = self._compiled.perishing, len(self._compiled.network.place)
        goes_on_from_doom = not last and any(goal % size in perishing for goal in goals)
        return replace(
            trip.problem,
            network=network,
            starts=starts,
            odds_known=self._compiled.odds_known,
            max_hazards=self._compiled.hazard_limit,
            counts_aqua=True,
            goals=goals,
            reserve=self._trip.reserve * last,
            goals_go_on=not last,
            leaves_perishing=trip.problem.leaves_perishing or goes_on_from_doom,
        )

    def _with_stacks_left(self, problem: Problem, state: MissionState) -> Problem:
        """The problem with the risk of a flare to what the ship has left in the open."""
        if not (least := self._compiled.risk_left_behind(state)):
            return problem
        risks = [array("i", (max(risk, least) for risk in each)) for each in problem.flare_risks]
        return replace(problem, flare_turns=self._compiled.flare_turns, flare_risks=risks)

    def _arrival(self, search: LegSearch, node: int, end: Arrival, odd: bool, busy: bool) -> Label:
        first, used = search.starts[0].state, MOVE
        state = self._variant(first, search.drives, end.variant)
        if self._compiled.cycles[end.turn] > self._compiled.cycles[search.starts[0].turn]:
            state = self._compiled.states.after_yellow(state)
        if busy:
            start = search.trace(end.label)[0]
            used |= start.used * (start.turn == end.turn)
        wet = self._compiled.strip.at_steps(
            end.strip_index, odd != (first.craft.dry - state.craft.dry) % 2
        )
        event, problem, risk = Flown(search, end.label), search.problem, end.risk
        if problem.flare_turns[end.turn - 1]:  # a label takes on that risk only as its turn ends
            risk -= problem.flare_risks[end.variant][problem.network.place[node]]
        return Label(state, node, wet, end.turn, used, end.aqua, end.hazards, risk, None, event)

    def with_visits(self, label: Label, sites: Container[str]) -> Label:
        """An arrival, with those of these sites that its humans have left marked as visited."""
        assert isinstance(label.event, Flown)
        state, game = label.state, label.state.game
        if not any(game.rules.is_human(game, card) for card in state.craft.cards):
            return label
        left = (
            self._compiled.place(m.nodes[0]) for m in label.event.search.trace(label.event.end)[1]
        )
        visited = frozenset(site for site in left if site in sites)
        return label._replace(state=self._compiled.states.with_visits(state, visited))

    def _variant(self, state: MissionState, drives: Drives, variant: int) -> MissionState:
        """The state after a leg: without any cards lost, and with the start's water spent."""
        if (state, variant) not in self._variants:
            craft = replace(state.craft, cards=without_cube(drives.variants[variant].cards))
            game = state.game.with_stack(craft)
            for store in filter(None, map(state.stack, self._stores)):
                game = game.with_stack(replace(store, water=0, ballast=1))
            self._variants[state, variant] = self._compiled.states.of(game, craft.name, state.grade)
        return self._variants[state, variant]

    def _compiled_trip(self, state: MissionState, odd: bool) -> CompiledTrip:
        """The trip of the fullest ship that the state allows."""
        ship, situation = state.ship, self._situation(state)
        if ship.craft == "rocket":
            ship = replace(ship, wet=max(ship.wet, ship.strip.positions[state.strip.full - odd]))
        key = (ship, situation.abilities, *situation.factories.items(), situation.claims)
        if key not in self._trips:
            self._trips[key] = CompiledTrip(self._compiled.flown_by(ship, situation))
        return self._trips[key]

    def _situation(self, state: MissionState) -> Situation:
        """The situation for a search. Only water at the start pays for an acetylene liftoff."""
        situation, origin = state.situation, self._trip.origin
        factories = {site: replace(each, water=0) for site, each in situation.factories.items()}
        if origin in factories:
            water = sum(store.water for store in map(state.stack, self._stores) if store)
            factories[origin] = replace(factories[origin], water=water)
        claims = situation.claims if state.ship.craft != "rocket" else frozenset()
        # A card that is switched off could not do the turn's operation.
        return replace(situation, factories=factories, claims=claims, switches_off=False)


def _mixes_turns(ready: Sequence[Label]) -> bool:
    """Whether one ship could move in a turn that is busy for another, and have more of it left."""
    busy = {(label.turn, label.used) for label in ready if label.used}
    return any(
        label.turn <= turn and (label.turn, label.used) != (turn, used)
        for turn, used in busy
        for label in ready
    )
