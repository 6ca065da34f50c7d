"""What entering a space does to the stack: hazards, belts and glitches (H7, H10, K2b)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hfplan.board.model import Space
from hfplan.engine.move import Die, Roll, RollKind
from hfplan.engine.movement import rolls
from hfplan.engine.movement.path import label
from hfplan.engine.movement.stack import MovingStack
from hfplan.files.names import counted
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card


class RollResolver:
    """Makes a move's rolls with the dice given and applies them. `dark` means no sunlight (J3a)."""

    def __init__(
        self, stack: MovingStack, dice: Sequence[Die], freighter: Card | None, edition: Edition
    ) -> None:
        self._edition = edition
        self._stack = stack
        self._dice = dice
        self._freighter = freighter if edition.glitches else None  # one that cargo can glitch
        self._faults: list[Violation] = []
        self.rolls: list[Roll] = []
        self.aqua_paid = 0
        self.crashed = False
        self.halted = False

    def rolls_hazard(self, space: Space, dark: bool) -> bool:
        if space.hazard == "aerobrake":
            return not self._stack.in_force(dark).has(Effect.PARACHUTE)
        return space.hazard is not None

    def hazard(self, kind: RollKind, space: Space, dark: bool) -> None:
        """Make a hazard roll. On a 1 the stack is lost, unless it was bought off (H7, H7e)."""
        finao = self._edition.finao
        die = self._next_die(space) if finao else self._real_die(kind, space)
        safe = rolls.CERTAIN if die == "finao" else rolls.HAZARD_ODDS
        price = self._stack.in_force(dark).finao_price if finao else 0
        self.rolls.append(Roll(kind, space.id, die, safe, finao_price=price))
        if die == "finao":
            self.aqua_paid += price
        elif die == 1 and not self._edition.hazards_wreck:
            self.halted = True
        elif die == 1:
            self._stack.crash()
            self.crashed = True

    def glitch(self, space: Space, dark: bool) -> Roll | None:
        """Make a flyby's glitch roll (H8g). Returns the one an unglitched freighter is spared."""
        if not (self._edition.glitches and (self._stack.glitched or self._freighter)):
            return None
        in_force = self._stack.in_force(dark)
        if in_force.has(Effect.GLITCH_FREE):
            return None
        if not self._stack.glitched:
            return rolls.glitch_roll(space.id, None, in_force.cards)
        roll = rolls.glitch_roll(space.id, self._real_die("glitch", space), in_force.cards)
        self.rolls.append(roll)
        self._stack.harm(card for card, _ in roll.endangers if card.rad_hard == roll.die)
        return None

    def belt(self, space: Space, modifier: int, dark: bool) -> None:
        in_force = self._stack.in_force(dark)
        if "earth-belt" in space.tags and in_force.has(Effect.EARTH_BELT_WAIVER):
            return
        exposed = in_force.exposed
        # Of a freighter stack only the freighter can be lost; failing cargo glitches it (1B6e).
        cargo = [card for card in exposed if card != self._freighter] if self._freighter else []
        mortal = [card for card in exposed if card not in cargo] if cargo else exposed
        roll = rolls.belt_roll(space.id, self._real_die("belt", space), modifier, mortal)
        if cargo and not self._stack.glitched and not in_force.has(Effect.GLITCH_FREE):
            fails = rolls.worst(rolls.endangered(cargo, modifier))
            roll = replace(roll, glitches=max(fails - (1 - roll.safe), rolls.NEVER))
            self._stack.glitched = bool(rolls.belt_victims(cargo, roll))
        self.rolls.append(roll)
        self._stack.harm(rolls.belt_victims(mortal, roll))

    def misused_dice(self, cut_short: bool) -> Iterator[Violation]:
        yield from self._faults
        if len(self._dice) > len(self.rolls) and not cut_short:
            given = counted(len(self._dice), "die is", "dice are")
            message = f"{given} given, and the move makes {counted(len(self.rolls), 'roll')}"
            yield Violation("H7", message, "Give one for each hazard, belt and glitch roll.")

    def _next_die(self, space: Space) -> Die:
        die = self._dice[len(self.rolls)] if len(self.rolls) < len(self._dice) else None
        if isinstance(die, int) and die not in rolls.FACES:
            message = f"The die at {label(space)} cannot show {die}"
            self._faults.append(Violation("H7", message, "Give a roll from 1 to 6."))
            return None
        return die

    def _real_die(self, kind: RollKind, space: Space) -> Die:
        if (die := self._next_die(space)) != "finao":
            return die
        finao = self._edition.terms.finao
        message = f"{capitalized(finao)} cannot buy off the {kind} roll at {label(space)}"
        mend = (
            f"Roll the die; {finao} is for hazard rolls."
            if self._edition.finao
            else "Roll the die."
        )
        self._faults.append(Violation("H7e", message, mend))
        return None
