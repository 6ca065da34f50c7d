"""What every part of the planner shares: the mission, its network, and its limits."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from hfplan.engine import isru
from hfplan.engine.plan import check
from hfplan.engine.plan.read import Plan
from hfplan.engine.state import OUTPOST
from hfplan.files.errors import InputError
from hfplan.planning.missions.gauge import gauge_of
from hfplan.planning.missions.labels import MOVE, OPERATION, Fronts, Label
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.opening import ME, all_cards, opening
from hfplan.planning.missions.scenes import PLENTY, Scenes
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.seasons import yellow_ends
from hfplan.rulebook.violation import Violation
from hfplan.search.compile.network import Stage, compile_board
from hfplan.search.problem import Network
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Grade
from hfplan.ship.craft import moves_first
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation


class World:
    def __init__(self, mission: Mission) -> None:
        self.mission, self.trip, self.board = mission, mission.trip, mission.trip.played
        self.edition = mission.trip.situation.edition
        self.start, self.craft = opening(mission, PLENTY)
        self.gauge = gauge_of(mission.trip.ship.strip)
        self.scenes = Scenes(self.start)
        self.chart = compile_board(self.board)
        index = self.chart.index
        self.stages = [Stage(frozenset(index[p] for p in v.places), v.stop) for v in self.trip.via]
        self.network = self.chart.staged(self.stages)
        self._places = [self.chart.spaces[place].id for place in self.network.place]
        self.perishing = frozenset(
            self.nodes(site.id for site in self.board.sites if "sungrazer" in site.tags)
        )
        # Air is scooped with no roll only in the turn of arriving (I5c).
        scoops = any(card.air_eater for card in all_cards(mission))
        air = (space.id for space in self.board if scoops and space.hazard == "aerobrake")
        self.timed = self.perishing | frozenset(self.nodes(air))
        self.odds_known = any(card.rad_hard is not None for card in all_cards(mission))
        # Rolls that can be bought off do not lower the odds.
        limits = replace(self.trip, min_odds=Fraction(0)) if mission.buys else self.trip
        self.hazard_limit = limits.hazard_limit
        self._check_start()

    def _check_start(self) -> None:
        if self.trip.ship.glitched:
            cause = "a glitched stack cannot be planned for past its first leg"
            raise InputError(cause, mend="Plan a route to a human who can repair it (G7).")
        if self.trip.ship.isofuel:
            raise InputError("isofuel is planned for only on a plain route", mend="Leave it out.")
        if self.trip.ship.craft == "mobile-factory":
            mend = "It carries no fuel and no cargo, so plan each leg with hfplan route."
            raise InputError("a mobile factory cannot be given a mission", mend=mend)
        outposts = sum(stack.role == OUTPOST for stack in self.start.stacks_of(ME))
        for fault in (*check.opening(Plan(self.start)).violations, *self.too_many(outposts)):
            raise self.refused(fault)

    def refused(self, fault: Violation) -> InputError:
        return InputError(
            f"the mission cannot begin: {fault.message} ({fault.rule})", mend=fault.mend
        )

    def too_many(self, outposts: int) -> list[Violation]:
        limit = self.start.rules.role_table[OUTPOST].limit
        message = f"This makes {outposts} outposts, and the limit is {limit}"
        return self.fault("E3", message, "Jettison or collect something first.") * (
            outposts > limit
        )

    def fault(self, rule: str, message: str, mend: str | None = None) -> list[Violation]:
        """One that the planner finds for itself, in the edition's words as the engine's are."""
        return [self.start.rules.restate(Violation(rule, message, mend))]

    def place(self, node: int) -> str:
        return self._places[node % len(self._places)]

    def nodes(self, places: Iterable[str], *, finished: bool = False) -> Iterator[int]:
        """At every stage of the trip's visits, or only once they are all made."""
        stages = range(len(self.stages) * finished, len(self.stages) + 1)
        size = len(self.chart.spaces)
        return (stage * size + self.chart.index[place] for place in places for stage in stages)

    def around(self, place: str) -> set[str]:
        """All that a prospector there might reach. The older games' rules say what is adjacent."""
        rules = self.start.rules
        adjacent = getattr(rules, "adjacent", partial(isru.adjacent, rules.board))
        return {*adjacent(place), *isru.road_network(rules.board, place)}

    def fronts(self) -> Fronts:
        return Fronts(self.timed, self.edition.jettison)

    def affords(self, cost: int) -> bool:
        return self.mission.aqua is None or cost <= self.mission.aqua

    def next_turn(self, label: Label) -> Label | None:
        """The ship as the next turn starts, if there is one and it lasts that long."""
        doomed = label.node in self.perishing and yellow_ends(self.trip.year + label.turn - 1)
        if doomed or label.turn >= self.trip.max_turns:
            return None
        return label._replace(turn=label.turn + 1, used=0, before=label, deed=None)

    def ready(self, label: Label, needs: int) -> Label | None:
        """The ship in the first turn that has these still to use."""
        return self.next_turn(label) if label.used & needs else label

    def drains(self, grade: Grade) -> bool:
        """Whether fuel can be thrown away by the tank, and not only by the step (G2b)."""
        return grade != "dirt" and "drain" in self.start.rules.verbs

    def spent(self, used: int) -> int:
        """All that is gone from a turn for using this much of it."""
        return used | MOVE if used & OPERATION and moves_first(self.edition) else used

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
