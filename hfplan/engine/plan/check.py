"""Plays a plan through the engine, and gathers every violation that stands on its own."""

from dataclasses import dataclass, replace
from fractions import Fraction

from hfplan.engine.action import Action
from hfplan.engine.core.claims import free_disks
from hfplan.engine.core.presence import can
from hfplan.engine.draft import Draft, Note
from hfplan.engine.move import Flight
from hfplan.engine.movement import follow_glitch
from hfplan.engine.plan.checkpoint import Checkpoint, Point
from hfplan.engine.plan.read import PlanFile, PlanTurn
from hfplan.engine.plan.write import written_position
from hfplan.engine.state import State
from hfplan.engine.step import Outcome, attempt
from hfplan.files.errors import InputError
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Effect

# These do not depend on the position, so no earlier fault can have caused them.
_OF_THE_TURN = ("D", "D1a", "D1b", "D2a", "M1")
# What a hand or the Bank lacks may follow from an action that was off the map.
_OF_THE_PURSE = ("G1b", "G6", "H7e", "I2a", "I2c", "I3a", "I4", "I8", "N1", "N2")
# These last until they are mended, and are reported once.
_STANDING = ("E3", "H2", "J3", "J4a", "M1", "F2a", "F3a", "Gl. War")
_RESTORED = Note(
    "warning",
    "The game goes on from the position saved here, which is not the one that its actions give.",
)


@dataclass(frozen=True)
class Played:
    action: str  # as typed; "" for what happens between a player's actions
    notes: tuple[Note, ...]
    odds: Fraction = Fraction(1)
    legal: bool = True
    flights: tuple[Flight, ...] = ()


@dataclass(frozen=True)
class PlayedTurn:
    number: int
    year: int
    player: str
    actions: tuple[Played, ...]
    state: State  # once it has ended


@dataclass(frozen=True)
class Verdict:
    start: State
    turns: tuple[PlayedTurn, ...]
    violations: tuple[Violation, ...]  # those of the starting position have turn 0
    withheld: int  # further ones that may only follow from an action that made no sense
    odds: Fraction  # that every roll left out succeeds
    state: State  # after the last turn has ended
    open_state: State  # after the last action, for a game that is still going on
    restored: tuple[Checkpoint, ...] = ()  # those whose position the actions no longer lead to
    unclear: tuple[InputError, ...] = ()  # why actions of a game were passed over

    @property
    def legal(self) -> bool:
        return not self.violations

    def notes(self, kind: str) -> list[str]:
        """The different notes of one kind."""
        played = (action for turn in self.turns for action in turn.actions)
        return list(dict.fromkeys(n.text for p in played for n in p.notes if n.kind == kind))


def check_plan(plan: PlanFile, *, as_game: bool = False) -> Verdict:
    """Play a plan. An unclear action raises InputError, unless it is a game's past play."""
    return _Checker(plan, as_game).run()


def opening(plan: PlanFile) -> Draft:
    """The position in which the first turn starts, and what is wrong with it."""
    draft = Draft(plan.start)
    if plan.setup:
        draft.rules.set_up(draft)
        draft.rules.turn_starts(draft)
    for name in draft.state.players:
        for piece, free in (("cubes", draft.rules.free_cubes), ("claim disks", free_disks)):
            if (left := free(draft.state, name)) < 0:
                draft.refuse("B8", f"The position gives {name} too many {piece}, by {-left}")
    draft.rules.check_position(draft)
    return draft


class _Checker:
    def __init__(self, plan: PlanFile, as_game: bool) -> None:
        self.plan, self.as_game = plan, as_game
        self.checkpoints = {each.point: each for each in plan.checkpoints}  # still to come
        self.restored: list[Checkpoint] = []
        self.unclear: list[InputError] = []
        draft = opening(plan)
        self.start = self.state = self.open_state = draft.state
        self.rules = draft.rules
        self.violations = [replace(self.rules.edition.restate(v), turn=0) for v in draft.violations]
        self.reported: set[tuple[str, str, str]] = set()
        self.in_doubt: set[tuple[str, bool]] = set()  # a player, and whether on the map
        self.withheld = 0
        self.odds = Fraction(1)
        self.glitch_chances: dict[tuple[str, str], Fraction] = {}  # by owner and stack
        self.out_of_order = False
        self.index = 0
        self.played: list[Played] = []

    def run(self) -> Verdict:
        self.restore(Point(0, 0))
        self.open_state = self.state
        turns = tuple(self.turn(index, turn) for index, turn in enumerate(self.plan.turns))
        found = tuple(self.violations)
        ends, of_a_game = (self.state, self.open_state), (tuple(self.restored), tuple(self.unclear))
        return Verdict(self.start, turns, found, self.withheld, self.odds, *ends, *of_a_game)

    def turn(self, index: int, turn: PlanTurn) -> PlayedTurn:
        self.index, self.played = index, []
        player = turn.player or self.plan.lone_player or self.state.active
        self.go_to(turn, player)
        due, year = self.state.active, self.state.year
        self.state = self.open_state = replace(self.state, active=player)
        ending = turn.actions[-1:] if turn.actions and turn.actions[-1].ends_turn else ()
        self.restore(Point(index + 1, 0))
        for place, action in enumerate(turn.actions[: len(turn.actions) - len(ending)]):
            self.act(action, place)
            self.restore(Point(index + 1, place + 1))
        self.open_state = self.state
        if due != player:  # the turn was out of order, and stands in for the one that was due
            self.state = replace(self.state, active=due)
        if ending:
            self.act(ending[0], len(turn.actions) - 1)
            self.restore(Point(index + 1, len(turn.actions)))
            self.open_state = self.state
        else:
            self.end_turn()
        return PlayedTurn(index + 1, year, player, tuple(self.played), self.state)

    def restore(self, point: Point) -> None:
        """Go on from the position that a saved game holds at this point, if it holds one."""
        held = self.checkpoints.pop(point, None)
        if held is None or held.position == written_position(self.state, self.plan.lone_player):
            return
        if (state := held.load()) != self.state:
            self.state = state
            self.restored.append(held)
            self.in_doubt.clear()
            self.played.append(Played("", (_RESTORED,)))

    def go_to(self, turn: PlanTurn, player: str) -> None:
        """Pass turns until this one is due, where the plan may skip them."""
        state, fault = self.state, None
        had_turn = state.order.index(player) < state.order.index(state.active)
        if turn.year and (turn.year, not had_turn) < (state.year, True):
            message = f"The turn of {player} in year {turn.year} is past"
            fault = Violation("D", message, f"The next is in year {state.year + had_turn}.")
        elif turn.year or self.plan.lone_player:
            while self.state.active != player or self.state.year < (turn.year or 0):
                due = self.state.year, self.state.active
                self.end_turn()
                if (self.state.year, self.state.active) == due:  # the game is over
                    break
        elif player != state.active:
            mend = "Add the turns between, or give this one's year to pass them."
            fault = Violation("D", f"It is the turn of {state.active}, not {player}", mend)
        if fault and not self.out_of_order:
            self.report(self.rules.edition.restate(fault), None)
        self.out_of_order = fault is not None

    def end_turn(self) -> None:
        self.act(self.state.rules.action_table["end"](), None)

    def act(self, action: Action, place: int | None) -> None:
        player = self.state.active
        try:
            outcome = attempt(self.state, action)
        except InputError as error:
            # After an earlier fault, it may be unclear only because of that.
            if not self.violations:
                source = self.plan.source
                self.unclear.append(error.at(source.file if source else None, self.line(place)))
                if not (self.as_game or self.checkpoints):
                    raise self.unclear[-1] from None
            self.in_doubt.add((player, action.on_the_map))
            self.withheld += 1
            return
        for violation in outcome.violations:
            if self.may_only_follow(violation, action):
                self.withheld += 1
            else:
                self.report(violation, place)
        if not outcome.understood:
            self.in_doubt.add((player, action.on_the_map))
        self.state = outcome.state
        odds = outcome.odds * self.follow_glitches(outcome)
        self.odds *= odds
        if place is not None or outcome.notes:
            legal = not outcome.violations
            sure = legal and (player, True) not in self.in_doubt
            notes = tuple(note for note in outcome.notes if sure or note.kind == "unconfirmed")
            flights = tuple(flight for _, flight in outcome.flown)
            self.played.append(Played(self.typed(place) or "", notes, odds, legal, flights))

    def follow_glitches(self, outcome: Outcome) -> Fraction:
        """The odds of the glitch rolls that are made only if a belt roll left out has failed."""
        odds, state = Fraction(1), outcome.state
        for stack, flight in outcome.flown:
            key = stack.owner, stack.name
            survives, glitched = follow_glitch(flight, self.glitch_chances.pop(key, Fraction(0)))
            odds *= survives
            if glitched and not (
                self.rules.humans_at(state, flight.end)  # G7
                or can(state, stack.owner, Effect.SCRUM_TROUBLESHOOTERS)
            ):
                self.glitch_chances[key] = glitched
        return odds

    def may_only_follow(self, violation: Violation, action: Action) -> bool:
        """Whether an earlier action that made no sense could be the cause."""
        player = self.state.active
        if self.cites(violation, _OF_THE_PURSE) and (player, False) in self.in_doubt:
            return True
        depends = action.on_the_map or self.cites(violation, ("I3a", "I3b"))
        in_doubt = (player, True) in self.in_doubt
        return in_doubt and depends and not self.cites(violation, _OF_THE_TURN)

    def cites(self, violation: Violation, rules: tuple[str, ...]) -> bool:
        return violation.rule in map(self.rules.edition.cite, rules)

    def report(self, violation: Violation, place: int | None) -> None:
        whose = "" if self.cites(violation, ("M1",)) else self.state.active
        key = (whose, violation.rule, violation.message)
        if self.cites(violation, _STANDING) and key in self.reported:
            return
        self.reported.add(key)
        where = replace(
            violation, turn=self.index + 1, action=self.typed(place), line=self.line(place)
        )
        self.violations.append(where)

    def typed(self, place: int | None) -> str | None:
        if place is None:
            return None
        if self.plan.source:
            return str(self.plan.source.content.turn[self.index].do[place])
        return str(self.plan.turns[self.index].actions[place])

    def line(self, place: int | None) -> int | None:
        within = () if place is None else ("do", place)
        return self.plan.source.lines.of("turn", self.index, *within) if self.plan.source else None
