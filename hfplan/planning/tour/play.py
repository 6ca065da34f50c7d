"""Plays what the search has found through the engine."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from hfplan.engine.action import Action
from hfplan.engine.core.calendar import End
from hfplan.engine.core.stacks import as_ship
from hfplan.engine.editions.diamonds.actions import Fly, Refuel
from hfplan.engine.modules.chits.actions import Discover, Spend, isofuel_spent
from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit, Hunt, chits_of
from hfplan.engine.move import Flight
from hfplan.engine.plan.read import Plan
from hfplan.engine.state import ROCKET, Stack, State, Turn
from hfplan.engine.step import attempt
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.tour.agenda import Step
from hfplan.planning.tour.moves import Moves
from hfplan.planning.tour.search import Act, Course, Hop, Melt
from hfplan.ship.thrust import Activation


@dataclass(frozen=True)
class Deed:
    """An action that the engine has accepted."""

    action: Action
    before: State
    after: State
    odds: Fraction
    move: PlannedMove | None = None

    @property
    def craft(self) -> Stack:
        """Afterwards."""
        return craft_of(self.after)

    @property
    def spent(self) -> tuple[Chit, ...]:
        if isinstance(self.action, Fly):
            return self.action.melting
        return self.action.chits if isinstance(self.action, Spend) else ()


def craft_of(state: State) -> Stack:
    return state.stacks[state.active, ROCKET]


class Table:
    """A lone player's game, and what has been done in it."""

    def __init__(self, start: State, activation: Activation) -> None:
        self.state, self._activation = start, activation

    def follow(self, course: Course, moves: Moves) -> Iterator[Deed | int]:
        """The deeds, and between them the number of each goal as it is met."""
        for year, turn in enumerate(course.acts, self.state.year):
            self.go_to(year)
            for act in turn:
                yield from self._act(act, moves)

    def go_to(self, year: int) -> None:
        while self.state.year < year:
            self.play(End())

    def _act(self, act: Act, moves: Moves) -> Iterator[Deed | int]:
        if isinstance(act, Hop):
            yield from self.fly(moves.path(*act[:4]), act.isofuel, act.melted)
        elif isinstance(act, Melt):
            yield self.play(Spend(chits=self._ice([act.tanks])))
        elif isinstance(act, Step):
            if act.verb != "arrive":
                yield self.play(Discover() if act.verb == "discover" else Refuel())
            if act.goal is not None:
                yield act.goal

    def fly(
        self, path: tuple[str, ...], isofuel: int, melted: Iterable[int] = ()
    ) -> Iterator[Deed]:
        if isofuel:
            chits = [chit for chit in self._cheapest_first() if chit.kind == ISOFUEL]
            yield self.play(Spend(chits=tuple(chits[:isofuel])))
        action = Fly(via=path[1:-1], end=path[-1], melting=self._ice(melted))
        deed = self.play(action)
        flight = action.flight(deed.before, craft_of(deed.before))
        assert isinstance(flight, Flight)
        if action.melting:  # the engine has judged that flight without its fuel
            flight = replace(
                flight,
                before=replace(as_ship(deed.before, craft_of(deed.before)), isofuel=isofuel),
                after=as_ship(deed.after, deed.craft),
                activation=self._activation,
                fuel_steps=flight.paid_burns * int(self._activation.chain.consumption),
            )
        yield replace(deed, move=PlannedMove(0, flight))

    def play(self, action: Action) -> Deed:
        before, outcome = self.state, attempt(self.state, action)
        if outcome.violations:
            raise RuntimeError(f'the rules refuse the planned "{action}": {outcome.violations[0]}')
        self.state = outcome.state
        return Deed(action, before, self.state, outcome.odds)

    def _cheapest_first(self) -> list[Chit]:
        return sorted(chits_of(self.state, self.state.active), key=lambda chit: chit.points or 0)

    def _ice(self, sizes: Iterable[int]) -> tuple[Chit, ...]:
        left, chosen = [chit for chit in self._cheapest_first() if chit.kind != ISOFUEL], []
        for tanks in sizes:
            chosen.append(next(chit for chit in left if chit.tanks == tanks))
            left.remove(chosen[-1])
        return tuple(chosen)


def from_the_turns_start(plan: Plan) -> Plan:
    """A plan file starts with a fresh turn, so isofuel that is waiting for the move is put back."""
    start, chits = plan.start, (Chit(ISOFUEL),) * isofuel_spent(plan.start)
    if not (chits and plan.turns and plan.turns[0].year == start.year):
        return plan
    held = {start.active: (*chits_of(start, start.active), *chits)}
    start = replace(start.with_part(replace(start.part(Hunt), chits=held)), turn=Turn())
    first = replace(plan.turns[0], actions=(Spend(chits=chits), *plan.turns[0].actions))
    return replace(plan, start=start, turns=(first, *plan.turns[1:]))
