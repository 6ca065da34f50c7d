"""Plays a planner's actions through the engine, and records them as the steps of a plan."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from hfplan.engine.action import Action, slots
from hfplan.engine.cards import patent
from hfplan.engine.core.fuel import Fuel
from hfplan.engine.core.stacks import as_ship
from hfplan.engine.draft import Note
from hfplan.engine.modules._shared.bernals import BERNAL, bernal_card
from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit, chits_of
from hfplan.engine.modules.module_1.cubes import MOBILE
from hfplan.engine.state import LEO, ROCKET, Stack, State
from hfplan.engine.step import attempt
from hfplan.engine.words import Amount, StackName
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.start import LENDER
from hfplan.planning.plans.step import PlanStep, Record, Refill
from hfplan.planning.routes.risk import YearEnd
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.violation import Violation
from hfplan.ship.edition_cards import with_cube, without_cube
from hfplan.ship.ship import Ship


class Refused(RuntimeError):
    """The engine does not allow an action of a plan."""

    def __init__(self, action: Action, violation: Violation) -> None:
        super().__init__(f'the rules refuse the planned "{action}": {violation}')
        self.action, self.violation = action, violation


def new_action(state: State, verb: str, **values: Any) -> Action:
    """The action of this verb under the state's rules. Choices that they lack are left out."""
    action = state.rules.action_table[verb]
    return action(**{slot.name: values[slot.name] for slot in slots(action) if slot.name in values})


def flying_ship(state: State, stack: Stack) -> Ship:
    """The stack as a planner must take it. A Bernal's stack flies on the Bernal's own thrust."""
    ship = with_cube(as_ship(state, stack), state.rules.edition)
    return replace(ship, flies_by=bernal_card(stack)) if stack.role == BERNAL else ship


def left_behind(state: State, craft: str, ship: Ship) -> Iterator[tuple[str, Ship]]:
    """The player's other stacks that hold cards of the ship that set out, each with its place."""
    patents = set(map(patent, ship.cards))
    for stack in state.stacks_of(state.active):
        if stack.name != craft and not patents.isdisjoint(map(patent, stack.cards)):
            yield stack.at, as_ship(state, stack)


def year_ends(record: Record, trip: Trip, turns: int) -> Iterator[YearEnd]:
    """Where the spacecraft stands as each year of a plan ends, and what it has left behind."""
    for year in range(trip.year, trip.year + turns):
        step = next((step for step in reversed(record.steps) if step.year <= year), None)
        if step is None:
            yield year, trip.origin, trip.ship
            continue
        if step.craft.cards:
            yield year, step.place, flying_ship(step.after, step.craft)
        yield from ((year, *each) for each in left_behind(step.after, step.craft.name, trip.ship))


def stack_of(state: State, name: str) -> Stack:
    """The active player's stack of this name, or an empty one if there is none."""
    return state.stacks.get((state.active, name)) or Stack(state.active, name, LEO)


def unless_rocket(name: str) -> StackName | None:
    """A stack's name for a slot that means the rocket when it is left out."""
    return None if name == ROCKET else StackName(name)


def lenders(state: State) -> frozenset[str]:
    """The opponents who let the active player use their factories, and are taken to go on."""
    granting = {player for player, what in state.turn.consents if what == "factory"}
    return frozenset(granting | ({LENDER} & state.players.keys()))


class Replay:
    """Follows one spacecraft of the active player's. Other players pass, and no event does harm."""

    def __init__(self, start: State, craft: str, place: str, *, strict: bool = True) -> None:
        """Unless it is `strict`, it carries on after a violation as `check` does."""
        self.state, self.craft_name, self.place = start, craft, place
        self._start, self._strict, self._lenders = start, strict, lenders(start)
        self._steps: list[PlanStep] = []

    @property
    def craft(self) -> Stack:
        return stack_of(self.state, self.craft_name)

    @property
    def record(self) -> Record:
        return Record(self._start, tuple(self._steps))

    def action(self, verb: str, **values: Any) -> Action:
        return new_action(self.state, verb, **values)

    def go_to(self, year: int) -> None:
        """End turns until the player's own in this year."""
        while self.state.year < year or self.state.active != self._start.active:
            outcome = attempt(self.state, end := self.action("end"))
            if not outcome.understood:  # the game is over
                raise Refused(end, outcome.violations[-1])
            self.state = outcome.state

    def do(self, actions: Iterable[Action], **facts: Any) -> PlanStep:
        """Play one step. `facts` are its fields, where the engine does not tell them.

        Each action is played before the next is asked for, so a generator may look at the state.
        """
        before, odds, played, notes = self.state, Fraction(1), list[Action](), list[Note]()
        for action in actions:
            outcome = attempt(self.state, action)
            if outcome.violations and self._strict:
                raise Refused(action, outcome.violations[0])
            self.state, odds = outcome.state, odds * outcome.odds
            played.append(action)
            notes += outcome.notes
            for stack, flight in outcome.flown:
                self.craft_name = stack.name  # a factory that lifts off is given a name
                facts.setdefault("move", PlannedMove(0, flight))
                self.place = flight.end
        self.place = self.place if self.craft.is_empty else self.craft.at
        facts.setdefault(
            "aqua", max(before.aqua(before.active) - self.state.aqua(before.active), 0)
        )
        done = (tuple(played), before, self.state, self.craft, self.place, odds)
        self._steps.append(PlanStep(*done, notes=tuple(notes), **facts))
        return self._steps[-1]

    def redo(self, step: PlanStep) -> None:
        """Play a step that was recorded from another position."""
        self.craft_name, self.place = step.craft.name, step.place
        facts = ("aqua", "move", "refill", "goal", "site", "hazards", "bought", "chits")
        self.do(step.actions, **{name: getattr(step, name) for name in facts})

    def amend(self, **facts: Any) -> None:
        """Change fields of the last step."""
        self._steps[-1] = replace(self._steps[-1], **facts)

    def consents(self, *places: str) -> Iterator[Action]:
        """The leave that it takes to use the factories on these places (N6)."""
        for place in places:
            owner = self.state.site(place).factory
            if owner and owner in self._lenders and not self.state.granted(owner, "factory"):
                yield self.action("consent", player=owner, grants=("factory",))

    def jettison(self, steps: int) -> Action:
        items = (Amount(steps, "step"),)
        return self.action("jettison", items=items, source=unless_rocket(self.craft_name))

    def cheapest_chits(self) -> list[Chit]:
        """The player's chits, those worth the fewest points first."""
        return sorted(chits_of(self.state, self.state.active), key=lambda chit: chit.points or 0)

    def spend_isofuel(self, number: int) -> None:
        if number:
            held = [chit for chit in self.cheapest_chits() if chit.kind == ISOFUEL]
            chits = tuple(held[:number]) or (Chit(ISOFUEL),) * number
            self.do([self.action("spend", chits=chits)], chits=chits)

    def fly(self, move: PlannedMove) -> None:
        """Make a move that the movement rules have passed, with all that must go before it."""
        self.spend_isofuel(move.flight.move.isofuel)
        self.do(self._flying(move), move=move, bought=move.flight.move.dice.count("finao"))

    def _flying(self, planned: PlannedMove) -> Iterator[Action]:
        move, cube = planned.flight.move, self.craft_name.startswith(MOBILE)
        cards = {card.id: card for card in without_cube(planned.flight.before.cards)}
        yield from self.consents(move.path[0], move.path[-1])
        if planned.jettison:
            yield self.jettison(planned.jettison)
        if move.switched_off:
            yield self.action("disable", cards=tuple(cards[card] for card in move.switched_off))
        yield self.action(
            "move",
            # A cube is known by its place, as it may have become a factory.
            craft=StackName(MOBILE if cube else self.craft_name),
            start=move.path[0] if cube else None,
            via=move.path[1:-1],
            end=move.path[-1],
            thruster=None if cube else cards.get(move.thruster or ""),
            supports=tuple(cards[card] for card in move.supports or ()),
            afterburn=move.afterburn,
            liftoff=move.liftoff,
            landing=move.landing,
            dice=move.dice if any(move.dice) else (),
        )


def fly_route(start: State, craft: str, origin: str, moves: Sequence[PlannedMove]) -> Record:
    """The steps of a plain route. The movement rules have passed it, and no others are held to."""
    replay = Replay(start, craft, origin, strict=False)
    for move in moves:
        replay.go_to(move.year)
        replay.fly(move)
    return replay.record


def play_again(start: State, old: Record, extra: Mapping[int, Sequence[Action]]) -> Record:
    """The same steps from another position, after the `extra` actions of each year."""
    first = old.steps[0] if old.steps else None
    craft = first.craft.name if first else ROCKET
    replay = Replay(start, craft, stack_of(start, craft).at)
    for year in sorted({*extra, *(step.year for step in old.steps)}):
        replay.go_to(year)
        for action in extra.get(year, ()):
            done = replay.do([action])
            if isinstance(action, Fuel):
                source = "aqua" if done.aqua else str(action.source or "its cargo")
                tanks = action.tanks.number
                replay.amend(refill=Refill(source, tanks, tanks, done.craft.grade))
        for step in (step for step in old.steps if step.year == year):
            replay.redo(step)
    return replay.record
