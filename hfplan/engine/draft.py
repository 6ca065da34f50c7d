"""The scratch pad on which one action is worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from hfplan.engine.move import Flight
from hfplan.engine.state import Player, Stack, State
from hfplan.files.errors import InputError
from hfplan.rulebook.violation import Violation

# "did": what happened. "warning": legal, but it will not work out.
# "assumed": something that the plan left out. "unconfirmed": a figure that the result rests on.
NoteKind = Literal["did", "warning", "assumed", "unconfirmed"]


@dataclass(frozen=True, slots=True)
class Note:
    kind: NoteKind
    text: str


class Unrolled(NamedTuple):
    """A roll that an action needs, and was given no die for."""

    keyword: str  # after which its die is written
    name: str


class Undecided(InputError):
    """An action needs a choice, which is written after `keyword`."""

    def __init__(self, cause: str, mend: str, keyword: str, options: Sequence[object]) -> None:
        super().__init__(cause, mend=mend)
        self.keyword, self.options = keyword, options


class Impossible(Exception):
    """The action breaks a rule in a way that leaves nothing to go on with."""

    def __init__(self, rule: str, message: str, mend: str | None = None) -> None:
        self.violation = Violation(rule, message, mend)


class Draft:
    """Holds the latest state while an action is applied, and what there is to say about it.

    A rule that is broken is recorded by `refuse`, and the action goes on as the player meant it.
    That lets one run find every fault without later actions failing because of the first.
    Raise `Impossible` only where there is no telling what was meant.
    """

    def __init__(self, state: State) -> None:
        self.start = state
        self.state = state
        self.rules = state.rules
        self.board = state.board
        self.terms = state.rules.edition.terms
        self.cite = state.rules.edition.cite
        self.violations: list[Violation] = []
        self.notes: list[Note] = []
        self.odds = Fraction(1)
        self.unrolled: list[Unrolled] = []
        self.flown: list[tuple[Stack, Flight]] = []

    @property
    def me(self) -> str:
        return self.state.active

    def refuse(self, rule: str, message: str, mend: str | None = None) -> None:
        self.violations.append(Violation(rule, message, mend))

    def note(self, text: str, kind: NoteKind = "did") -> None:
        self.notes.append(Note(kind, text))

    def assume(self, chance: Fraction, roll: str, keyword: str = "roll") -> None:
        """Go on as if a roll that the plan leaves out had succeeded."""
        self.odds *= chance
        if chance < 1:
            self.unrolled.append(Unrolled(keyword, roll))
        if chance == 0:
            self.note(f"No die survives {roll}.", "warning")

    def once(self, what: str, rule: str, message: str) -> None:
        """Use something that is allowed once a turn."""
        if what in self.state.turn.used:
            self.refuse(rule, message, "Leave it for another turn.")
        self.mark(what)

    def mark(self, what: str) -> None:
        self.change(turn=replace(self.state.turn, used=self.state.turn.used | {what}))

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def change_player(self, name: str, **fields: Any) -> Player:
        self.state = self.state.with_player(replace(self.state.players[name], **fields))
        return self.state.players[name]

    def change_site(self, space_id: str, **fields: Any) -> None:
        self.state = self.state.with_site(space_id, replace(self.state.site(space_id), **fields))

    def put(self, stack: Stack) -> None:
        self.state = self.state.with_stack(stack)

    def put_part(self, part: object) -> None:
        self.state = self.state.with_part(part)

    def current(self, stack: Stack) -> Stack:
        """The stack as it is now; an empty one if it is new or has gone."""
        known = self.state.stacks.get((stack.owner, stack.name))
        return known or Stack(stack.owner, stack.name, stack.at)

    def earn(self, player: str, aqua: int) -> None:
        bank = self.state.bank(player)
        self.put(replace(bank, water=bank.water + aqua))

    def pay(self, player: str, aqua: int, rule: str, what: str) -> None:
        held = self.state.aqua(player)
        if aqua > held:
            payer = f"{self.terms.bank} holds" if player == self.me else f"{player} has"
            message = f"{what} costs {aqua} {self.terms.money}, and {payer} {held}"
            self.refuse(rule, message, f"Raise {aqua - held} more first.")
        self.earn(player, -min(aqua, held))
