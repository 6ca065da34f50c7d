"""Plays what led to a finished label through the engine, to make a plan of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hfplan.engine.action import Action
from hfplan.engine.core.stacks import as_ship
from hfplan.engine.move import HAZARD_ROLLS, Die, Flight, Move
from hfplan.engine.state import Stack
from hfplan.engine.step import attempt
from hfplan.engine.words import Amount, StackName
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Act, Flown, Label
from hfplan.planning.missions.solver.refuelling import SCOOP, refill_actions
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.replay import Replay, unless_rocket
from hfplan.planning.plans.start import with_aqua
from hfplan.planning.plans.step import Refill
from hfplan.ship.strip import MAX_WET


class _Move(NamedTuple):
    """A move that is still to be flown."""

    move: Move
    jettison: int
    craft: Stack  # as the solver had it, for a cube that is a factory until it lifts off


_Event = Act | Refill | _Move


def plan_of(compiled: CompiledMission, label: Label, aqua: int, bought: int) -> Plan:
    """The last rolls are the ones bought off, so that nothing is paid for a ship already lost."""
    mission = compiled.mission
    replay = _MissionReplay(compiled, aqua, label.hazards - bought)
    for turn, event in _events(compiled, label):
        replay.go_to(mission.trip.year + turn - 1)
        if isinstance(event, Act):
            replay.act(event)
        elif isinstance(event, Refill):
            replay.refill(event)
        else:
            replay.move(*event)
    return Plan.of(mission.trip, mission.goals, replay.record)


def _events(compiled: CompiledMission, last: Label) -> list[tuple[int, _Event]]:
    """Each event with its turn, in order."""
    events: list[tuple[int, _Event]] = []
    seeks_glory = any(goal.verb == "glory" for goal in compiled.mission.goals)
    for label in last.history():
        if isinstance(label.event, Flown):
            search, end = label.event
            # Glory goes by the sites on the way, and a scoop by the last move's thruster.
            any_way = not (seeks_glory or label.node in compiled.timed)
            for found in reversed(search.plain_moves(end) if any_way else search.trace(end)[1]):
                path, drive = (
                    map(compiled.place, found.nodes),
                    search.drives.activations[found.drive],
                )
                supports = tuple(card.id for card in drive.chain.cards[1:])
                move = Move(tuple(path), drive.thruster.id, supports, drive.afterburn)
                if found.free_burn:
                    move = replace(move, liftoff="acetylene")
                events.append((found.turn, _Move(move, found.jettison, label.state.craft)))
        elif label.event:
            events.append((label.turn, label.event))
    events.reverse()
    return sorted(events, key=lambda e: (e[0], isinstance(e[1], Act) and e[1].ends_turn))


class _MissionReplay(Replay):
    def __init__(self, compiled: CompiledMission, aqua: int, rolls: int) -> None:
        """So many hazard `rolls` are left to the dice, and the rest are bought off."""
        mission = compiled.mission
        super().__init__(with_aqua(mission.start, aqua), mission.craft, mission.trip.origin)
        self._compiled, self._rolls = compiled, rolls

    def _die(self) -> Die:
        """The die for the next hazard roll."""
        self._rolls -= 1
        return "finao" if self._rolls < 0 else None

    def act(self, act: Act) -> None:
        facts = {"goal": act.goal, "site": act.site, "aqua": act.price}
        if act.craft:
            self.craft_name, self.place = act.craft, act.site or self.place
        if act.epic_hazard and (die := self._die()):
            *first, last = act.actions
            act = replace(
                act, actions=(*first, self.action(last.verb, **vars(last) | {"die": die}))
            )
            facts = {"goal": act.goal, "site": act.site, "bought": 1}
        elif act.epic_hazard:
            facts["hazards"] = 1
        self.do(self._acting(act), **facts)

    def _acting(self, act: Act) -> Iterator[Action]:
        if act.actions:
            yield from self.consents(self.place, act.site or self.place)
        yield from act.actions
        craft = self.craft
        if (over := min(int(craft.wet_mass) - MAX_WET, craft.fuel_tanks)) > 0:
            if self._compiled.drains(craft.grade):
                name = StackName(craft.name)
                yield self.action("drain", tanks=over, craft=name)
                tanks = Amount(over, "isotope" if craft.grade == "isotope" else "water")
                yield self.action("jettison", items=(tanks,), source=unless_rocket(craft.name))
            else:
                yield self.jettison((over + 1) // 2)  # a step here is two mass

    def refill(self, refill: Refill) -> None:
        scoop = (
            self.action("scoop", craft=StackName(self.craft_name))
            if refill.method == SCOOP
            else None
        )
        rolls = scoop is not None and attempt(self.state, scoop).odds < 1
        die = self._die() if rolls else None
        actions = self._refilling(refill, die)
        self.do(actions, refill=refill, hazards=int(rolls and not die), bought=int(bool(die)))

    def _refilling(self, refill: Refill, die: Die) -> Iterator[Action]:
        yield from self.consents(self.place)
        if refill.dump:
            yield self.jettison(self.craft.fuel_steps)
        yield from refill_actions(self.state, self.craft, refill, die)

    def move(self, move: Move, jettison: int, planned: Stack) -> None:
        craft = replace(planned, at=move.path[0]) if self.craft.is_empty else self.craft
        flight = self._flight(craft, move, jettison)
        dice = tuple(self._die() if roll.kind in HAZARD_ROLLS else None for roll in flight.rolls)
        if any(dice):
            flight = self._flight(craft, replace(flight.move, dice=dice), jettison)
        self.fly(PlannedMove(jettison, flight))

    def _flight(self, craft: Stack, move: Move, jettison: int) -> Flight:
        state = self.state
        for consent in self.consents(move.path[0], move.path[-1]):
            state = attempt(state, consent).state
        ship, rules = as_ship(state, craft).spend(jettison), state.rules
        flight = rules.fly(state, ship, move, rules.situation(state, craft))
        if not isinstance(flight, Flight):
            raise RuntimeError(f"the search found a move that the rules refuse: {flight[0]}")
        return flight
