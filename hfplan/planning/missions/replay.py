"""Plays a label's history through the engine, as a plan of whole turns."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from hfplan.engine.action import Action
from hfplan.engine.cards import card_words
from hfplan.engine.core.stacks import as_ship
from hfplan.engine.move import HAZARD_ROLLS, Flight, Move
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.step import attempt
from hfplan.planning.missions.deeds import Act, Fill, Flown, Ride
from hfplan.planning.missions.elevators import ride_lines
from hfplan.planning.missions.itinerary import Entry, Itinerary
from hfplan.planning.missions.labels import Label
from hfplan.planning.missions.mission import FREIGHTER
from hfplan.planning.missions.opening import LENDER, ME, opening
from hfplan.planning.missions.refuelling import AQUA, MAKERS, POURERS, SCOOP, SPARE, pours
from hfplan.planning.missions.scenes import craft_in
from hfplan.planning.missions.world import World
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.plan import Plan
from hfplan.ship import strip
from hfplan.ship.edition_cards import without_cube
from hfplan.ship.thrust import Activation


class _Course(NamedTuple):
    """A move that is still to be flown."""

    path: tuple[str, ...]
    activation: Activation
    jettison: int


_Step = Act | Fill | Ride | _Course


def replay(world: World, label: Label, aqua: int, bought: int = 0) -> Itinerary:
    """The last rolls are the ones bought off, so that nothing is paid for a ship already lost."""
    hazards = label.hazards - bought
    return _played(world, _history(world, label), label.turns, aqua, hazards)


def replay_route(world: World, route: Plan) -> Itinerary:
    """A route with no stop, as the plan for a mission of one goal."""
    steps: list[tuple[int, _Step]] = [
        (
            move.flight.year - world.trip.year + 1,
            _Course(move.flight.move.path, move.flight.activation, move.jettison),
        )
        for move in route.moves
    ]
    steps.append((max(route.turns, 1), Act((), goal=0)))
    return _played(world, steps, route.turns, 0, route.hazards)


def _played(
    world: World, steps: Iterable[tuple[int, _Step]], turns: int, aqua: int, hazards: int
) -> Itinerary:
    start = opening(world.mission, aqua)[0]
    table = _Table(world, start, hazards)
    for turn, step in steps:
        table.go_to(world.trip.year + turn - 1)
        table.do(step)
    return Itinerary(world.mission, start, tuple(table.entries), turns, aqua, hazards)


def _history(world: World, last: Label) -> list[tuple[int, _Step]]:
    steps: list[tuple[int, _Step]] = []
    label: Label | None = last
    while label:
        if isinstance(label.deed, Flown):
            searched = label.deed.searched
            label, legs = searched.trace(label.deed.label)
            for leg in reversed(legs):
                path, drive = (
                    tuple(map(world.place, leg.nodes)),
                    searched.drives.activations[leg.drive],
                )
                steps.append((leg.turn, _Course(path, drive, leg.jettison)))
        else:
            steps += [(label.turn, label.deed)] if label.deed else []
            label = label.before
    steps.reverse()
    return sorted(steps, key=lambda s: (s[0], isinstance(s[1], Act) and s[1].ends_turn))


class _Table:
    """Plays deeds one after another."""

    def __init__(self, world: World, state: State, rolls: int) -> None:
        self.entries: list[Entry] = []
        self._world, self._state, self._place = world, state, world.trip.origin
        self._name = world.craft  # of the stack that is flying
        self._rolls = rolls  # to leave to the dice before buying the rest off
        self._actions: list[Action] = []
        self._odds, self._bought = Fraction(1), 0

    @property
    def _craft(self) -> Stack:
        return craft_in(self._state, self._name)

    def go_to(self, year: int) -> None:
        while (self._state.year, self._state.active) != (year, ME):
            self._play("end")

    def do(self, step: _Step) -> None:
        before, self._actions = self._state, []
        self._odds, self._bought = Fraction(1), 0
        deed: Act | Fill | Ride | PlannedMove
        if isinstance(step, Act):
            self._act(deed := step)
        elif isinstance(step, Fill):
            self._fill(deed := step)
        elif isinstance(step, Ride):
            self._ride(deed := step)
        else:
            deed = self._move(*step)
        spent = deed.price if isinstance(deed, Act) else before.aqua(ME) - self._state.aqua(ME)
        self._place = self._place if self._craft.is_empty else self._craft.at
        done = (deed, tuple(self._actions), before, self._state, self._craft, self._place)
        paid = (self._odds, spent, self._bought)
        self.entries.append(Entry(before.year, *done, *paid))

    def _play(self, line: str) -> None:
        action = self._world.scenes.action(line)
        outcome = attempt(self._state, action)
        if outcome.violations:
            raise RuntimeError(f'the rules refuse the planned "{line}": {outcome.violations[0]}')
        self._state, self._odds = outcome.state, self._odds * outcome.odds
        self._actions.append(action)

    def _borrow(self, *places: str) -> None:
        lent = any(self._state.site(place).factory == LENDER for place in places)
        if lent and not self._state.granted(LENDER, "factory"):
            self._play(f"consent {LENDER} to factory")

    def _die(self) -> str:
        """For the next hazard roll."""
        self._rolls -= 1
        self._bought += self._rolls < 0
        return "finao" if self._rolls < 0 else "?"

    def _act(self, act: Act) -> None:
        self._name = FREIGHTER if act.launch else self._name
        for line in act.lines:
            self._borrow(act.launch or self._craft.at)
            self._play(line)
        craft = self._craft
        if (over := min(int(craft.wet_mass) - strip.MAX_WET, craft.fuel_tanks)) > 0:
            if not self._world.drains(craft.grade):
                self._play(f"jettison {(over + 1) // 2} step")
            else:
                self._play(f"drain {over}")
                self._play(f"jettison {over} {craft.grade}")

    def _ride(self, ride: Ride) -> None:
        craft = self._craft
        self._borrow(craft.at, ride.to)
        for line in ride_lines(craft.name, ride.tanks, craft.grade):
            self._play(line)

    def _fill(self, fill: Fill) -> None:
        self._borrow(self._craft.at)
        if fill.dump:
            self._play(f"jettison {self._craft.fuel_steps} step")
        for line in self._fill_lines(fill):
            self._play(line)

    def _fill_lines(self, fill: Fill) -> Iterator[str]:
        craft, source = self._craft, fill.method
        grades = (craft.grade, fill.grade)
        if fill.method == AQUA:
            yield f"fuel {fill.tanks} from {LEO}"
        elif fill.method == SCOOP:
            rolls = attempt(self._state, self._world.scenes.action("scoop")).odds < 1
            yield "scoop, roll finao" if rolls and self._die() == "finao" else "scoop"
        elif pours(self._world.edition, fill.method):
            yield f"{POURERS[fill.method]} tanks {fill.tanks}"
        elif fill.method in ("dirt", "mooncable"):
            yield f"{fill.method} {fill.tanks}"
        elif fill.method in MAKERS and fill.tanks == fill.made and "isotope" not in grades:
            yield MAKERS[fill.method].format(place=craft.at)
        else:
            if fill.method in MAKERS:
                source = SPARE
                yield f"{MAKERS[fill.method].format(place=craft.at)} to {SPARE}"
            if fill.tanks:
                yield f"fuel {fill.tanks} {fill.grade} from {source}"
            if fill.tanks < fill.made:
                yield f"jettison {fill.made - fill.tanks} {fill.grade} from {source}"

    def _move(self, path: tuple[str, ...], activation: Activation, jettison: int) -> PlannedMove:
        self._borrow(path[0], path[-1])
        if jettison:
            self._play(f"jettison {jettison} step")
        supports = activation.chain.cards[1:]
        move = Move(
            path, activation.thruster.id, tuple(c.id for c in supports), activation.afterburn
        )
        flight = self._flight(move)
        dice = [self._die() if roll.kind in HAZARD_ROLLS else "?" for roll in flight.rolls]
        if self._bought:
            flight = self._flight(
                replace(flight.move, dice=tuple("finao" if d == "finao" else None for d in dice))
            )
        words = {
            "move": self._craft.name,
            "via": ", ".join(path[1:-1]),
            "to": path[-1],
            "with": ", ".join(map(card_words, without_cube([activation.thruster]))),
            "using": ", ".join(map(card_words, supports)),
            "liftoff": flight.move.liftoff,
            "landing": flight.move.landing,
            "roll": " ".join(dice) * bool(self._bought),
        }
        line = " ".join(f"{key} {value}" for key, value in words.items() if value)
        self._play(line + " afterburn" * activation.afterburn)
        return PlannedMove(jettison, flight)

    def _flight(self, move: Move) -> Flight:
        state, craft = self._state, self._craft
        situation = state.rules.situation(state, craft)
        flight = state.rules.fly(state, as_ship(state, craft), move, situation)
        if not isinstance(flight, Flight):
            raise RuntimeError(f"the search found a move that the rules refuse: {flight[0]}")
        return flight
