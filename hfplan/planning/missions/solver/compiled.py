"""A mission made ready for the solver: its network, its limits and its states."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import accumulate

from hfplan.engine import isru
from hfplan.engine.cards import patent
from hfplan.engine.modules.module_1.elevators import standing
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.solver.labels import Label, ParetoSets
from hfplan.planning.missions.solver.states import (
    MOVE,
    OPERATION,
    MissionState,
    MissionStates,
    used_in,
    without_visits,
)
from hfplan.planning.missions.solver.strip_index import index_of
from hfplan.planning.plans.replay import left_behind
from hfplan.planning.routes.risk import is_flare_year
from hfplan.planning.routes.trip import Trip, flare_risks
from hfplan.rulebook.seasons import yellow_ends
from hfplan.rulebook.violation import Violation
from hfplan.search.compile.network import Stage, compile_board
from hfplan.search.problem import Network
from hfplan.ship.abilities import Effect
from hfplan.ship.active_abilities import FINAO_PRICE
from hfplan.ship.card import Grade
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation


class CompiledMission:
    def __init__(self, mission: Mission) -> None:
        trip, start = mission.trip, mission.start
        _check_ship(trip.ship)
        if start.last_year:
            trip = replace(trip, max_turns=min(trip.max_turns, start.last_year - trip.year + 1))
        self.mission, self.trip, self.board = mission, trip, trip.played
        self.edition, self.strip = trip.situation.edition, index_of(trip.ship.strip)
        self.states = MissionStates(start)
        self.graph = compile_board(self.board)
        index = self.graph.index
        self.stages = [Stage(frozenset(index[p] for p in v.places), v.stop) for v in trip.via]
        self.network = self.graph.staged(self.stages)
        self._places = [self.graph.spaces[place].id for place in self.network.place]
        self.perishing = frozenset(
            self.nodes(space.id for space in self.board if "sungrazer" in space.tags)
        )
        # Air is scooped with no roll only in the turn of arriving (I5c).
        scoops = any(card.air_eater for card in mission.cards)
        air = (space.id for space in self.board if scoops and space.hazard == "aerobrake")
        self.timed = self.perishing | frozenset(self.nodes(air))
        # By turn, the number of yellow seasons that have ended before it.
        ends = map(yellow_ends, range(trip.year, trip.year + trip.max_turns))
        self.cycles = [0, *accumulate(ends, initial=0)]
        years = range(trip.year, trip.year + trip.max_turns)
        self.flare_turns = [is_flare_year(year, trip.situation) for year in years]  # from turn 1
        self._flares_before = [0, *accumulate(self.flare_turns, initial=0)]
        self.risk_left_behind = cache(self._risk_left_behind)
        self._flare_risks = cache(self._state_flare_risks)
        self.odds_known = any(card.rad_hard is not None for card in mission.cards)
        self.flies_cubes = trip.ship.craft != "rocket" or any(g.craft for g in mission.goals)
        # Rolls that can be bought off do not lower the odds.
        limits = replace(trip, min_odds=Fraction(0)) if mission.buys else trip
        self.hazard_limit = limits.hazard_limit
        self.ignores_danger = mission.any_plan and trip.max_hazards is None and not trip.min_odds

    def first_label(self) -> Label:
        """The ship as it stands, with what is left of the turn under way."""
        start, name, trip = self.mission.start, self.mission.craft, self.trip
        seeks_glory = any(goal.verb == "glory" for goal in self.mission.goals)
        planned = start if seeks_glory else without_visits(start)
        state = self.states.first(planned, name, trip.ship.grade)
        carried = any(
            s.travelled for s in start.stacks_of(start.active, trip.origin)
        ) or start.moved.keys() & map(patent, self.mission.cards)
        moved = carried or start.turn.used & {f"move {name}", f"scoop {name}"}  # H1b, I5c
        used = self.spent(used_in(start.turn) | (MOVE if moved else 0))
        node = self.graph.node(self.graph.index[trip.origin], self.stages)
        return Label(state, node, self.strip.position(self.mission.stack.wet_mass), used=used)

    def fault(self, rule: str, message: str, mend: str | None = None) -> list[Violation]:
        """A violation that the planner finds for itself, in the edition's words."""
        return [self.edition.restate(Violation(rule, message, mend))]

    def cables(self, game: State) -> list[tuple[str, str]]:
        """The ends of each built elevator that leads to a space."""
        return [(foot, head) for foot, head in standing(game) if head]

    def place(self, node: int) -> str:
        return self._places[node % len(self._places)]

    def nodes(self, places: Iterable[str], *, finished: bool = False) -> Iterator[int]:
        """The nodes of these places at every stage of the trip's visits, or only at the last."""
        stages = range(len(self.stages) * finished, len(self.stages) + 1)
        size = len(self.graph.spaces)
        return (stage * size + self.graph.index[place] for place in places for stage in stages)

    def around(self, place: str) -> set[str]:
        """The spaces that a prospector there might reach, by the edition's own adjacency."""
        rules = self.mission.start.rules
        adjacent = getattr(rules, "adjacent", partial(isru.adjacent, rules.board))
        return {*adjacent(place), *isru.road_network(rules.board, place)}

    def pareto_sets(self) -> ParetoSets:
        buys_off = self.mission.buys and self.edition.finao and self.trip.max_hazards is None
        return ParetoSets(self._period, self.edition.jettison, FINAO_PRICE if buys_off else None)

    def _period(self, label: Label) -> object:
        """What two labels must share for the earlier to be able to wait for the later for free."""
        if label.node in self.timed:
            return label.turn
        cycle = self.cycles[label.turn] if label.state.is_perishable else 0
        return cycle, self._flares_before[label.turn] if self._flare_risk(label) else 0

    def after_flare(self, label: Label) -> Label:
        """The label with the risk of any flare that ends its turn (K2d)."""
        risk = self._flare_risk(label) if self.flare_turns[label.turn - 1] else 0
        return label._replace(risk=label.risk + risk) if risk else label

    def _flare_risk(self, label: Label) -> int:
        place = self.network.place[label.node % len(self._places)]
        return max(self._flare_risks(label.state)[place], self.risk_left_behind(label.state))

    def _state_flare_risks(self, state: MissionState) -> "array[int]":
        return flare_risks(self.graph, state.ship, state.situation)

    def _risk_left_behind(self, state: MissionState) -> int:
        """The worst flare risk of the stacks that it has left. One die serves for all."""
        left = left_behind(state.game, state.craft.name, self.trip.ship)
        risks = (
            flare_risks(self.graph, ship, state.situation)[self.graph.index[at]]
            for at, ship in left
        )
        return max(risks, default=0)

    def affords(self, cost: int) -> bool:
        return self.mission.aqua is None or cost <= self.mission.aqua

    def next_turn(self, label: Label) -> Label | None:
        """The ship as the next turn starts, if there is one and it lasts that long."""
        if label.turn >= self.trip.max_turns:
            return None
        state = label.state
        if self.cycles[label.turn + 1] > self.cycles[label.turn]:
            if label.node in self.perishing:
                return None
            state = self.states.after_yellow(state)
        waited = self.after_flare(label)
        return waited._replace(state=state, turn=label.turn + 1, used=0, before=label, event=None)

    def ready(self, label: Label, needs: int) -> Label | None:
        """The ship in the first turn that has these still to use."""
        return self.next_turn(label) if label.used & needs else label

    def drains(self, grade: Grade) -> bool:
        """Whether fuel can be thrown away by the tank, and not only by the step (G2b)."""
        return grade != "dirt" and "drain" in self.mission.start.rules.verbs

    def spent(self, used: int) -> int:
        """What is gone from a turn once this is used: in 2010 the operation ends the move too."""
        return used | MOVE if used & OPERATION and self.edition.moves_first else used

    def flown_by(self, ship: Ship, situation: Situation) -> Trip:
        """A freighter keeps out of the air that would burn up a sail among its cargo (H6b)."""
        fragile = ship.craft == "freighter" and any(card.has(Effect.SAIL) for card in ship.cards)
        air = {space.id for space in self.board if space.hazard == "aerobrake"} if fragile else ()
        return replace(self.trip, ship=ship, situation=situation, avoid=self.trip.avoid.union(air))

    @cached_property
    def by_moves_made(self) -> Network:
        """Three copies of the network: for the first move, for its end, and for later moves."""
        one = self.network
        nodes, arcs = len(one.place), len(one.head)

        def copies(values: Sequence[int], step: int, layers: Iterable[int]) -> Iterator[int]:
            return (value + layer * step for layer in layers for value in values)

        def firsts(values: "array[int]") -> "array[int]":
            return array("i", [*copies(values[:-1], values[-1], range(3)), 3 * values[-1]])

        return replace(
            one,
            place=one.place * 3,
            stop_as=array("i", copies(one.stop_as, nodes, (1, 2, 2))),
            first_arc=firsts(one.first_arc),
            head=array("i", copies(one.head, nodes, (0, 2, 2))),
            arc_marks=one.arc_marks * 3,
            first_onward=firsts(one.first_onward),
            onward=array("i", copies(one.onward, 2 * arcs, (0, 2, 2))),
        )


def _check_ship(ship: Ship) -> None:
    if ship.glitched:
        cause = "a glitched stack cannot be planned for past its first leg"
        raise InputError(cause, mend="Plan a route to a human who can repair it (G7).")
    if ship.isofuel:
        raise InputError("isofuel is planned for only on a plain route", mend="Leave it out.")
