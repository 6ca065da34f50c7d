"""Free actions on stacks: transfer, swap, jettison, discard, disable and repair (G1, G6, G7)."""

from dataclasses import replace
from typing import ClassVar

from hfplan.engine.action import Action, flag, maybe, one, some
from hfplan.engine.cards import patent
from hfplan.engine.core import losses, stacks
from hfplan.engine.core.decks import pick_up, put_under_deck, take_from_hand
from hfplan.engine.core.presence import can, is_lent
from hfplan.engine.core.stacks import AN_OUTPOST, THE_ROCKET, find_own_card, find_stack, title_of
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import LEO, OUTPOST, Stack
from hfplan.engine.words import CARD, FACE, STACK, Amount, Goods, StackName, goods
from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card


class Transfer(losses.GlitchTrigger):
    """Move cards, tanks or fuel to a stack on the same space: the rocket, unless you name one."""

    verb = "transfer"
    aliases: ClassVar[tuple[str, ...]] = ("load",)
    is_transfer = True
    items: tuple[Goods, ...] = some(goods("water", "isotope", "fuel"))
    source: StackName | None = maybe(STACK, "from")
    target: StackName | None = maybe(STACK, "to")
    glitch: int | None = maybe(FACE, "glitch")

    def ends(self, draft: Draft) -> tuple[Stack, StackName]:
        target = self.target or THE_ROCKET
        if self.source:
            return find_stack(draft, self.source), target
        if cards := [item for item in self.items if isinstance(item, Card)]:
            return find_own_card(draft, cards[0], "G1")[0], target
        return _only_source(draft, target), target

    def destination(self, draft: Draft, source: Stack, name: StackName) -> Stack:
        return stacks.receiver(draft, name, source.at, "G1", but=source)

    def is_trigger(self, draft: Draft) -> bool:
        """Whether it triggers a glitch roll. The living rules spare tanks and parking (G1h)."""
        if losses.tanks_trigger(draft):
            return True
        trial = Draft(draft.state)
        source, target = self.perform(trial)
        parked = target.role == OUTPOST and target.is_empty and trial.current(source).is_empty
        return trial.current(source).cards != source.cards and not parked

    def perform(self, draft: Draft) -> list[Stack]:
        source, name = self.ends(draft)
        target = self.destination(draft, source, name)
        if target == source:
            raise Impossible("G1", f"That is in {source} already", 'Name another stack after "to".')
        cards, amounts = contents(draft, source, self.items, "G1")
        _check_deal(draft, source, target, cards, amounts)
        ballast = source.ballast * ("all" in self.items)
        for amount in sorted(amounts, key=lambda amount: amount.unit == "fuel"):
            _pass_tanks(draft, source, target, amount, cards)
            if amount.unit == "fuel":
                cards = []
        _pass_cards(draft, source, target, cards)
        if ballast:
            stacks.change_cargo(draft, draft.current(source), ballast=0)
            stacks.add_tanks(draft, target, ballast, "ballast")
        if losses.tanks_trigger(draft) or draft.current(source).cards != source.cards:
            losses.spread_glitch(draft, source, target)
        return [source, target]


class Unload(Transfer):
    """Transfer from the rocket to the LEO stack, or to an outpost on its space."""

    verb = "unload"
    aliases = ("drop", "leave")

    def ends(self, draft: Draft) -> tuple[Stack, StackName]:
        source = find_stack(draft, self.source or THE_ROCKET)
        bank = draft.state.bank(draft.me)
        nearest = StackName(bank.name) if source.at == bank.at else AN_OUTPOST
        return source, self.target or nearest


class FarTransfer(Transfer):
    """A transfer to another space, so the receiving stack is no clue to the source."""

    aliases = ()
    usual_target: ClassVar[StackName]

    def ends(self, draft: Draft) -> tuple[Stack, StackName]:
        if self.source or any(isinstance(item, Card) for item in self.items):
            return super().ends(draft)[0], self.target or self.usual_target
        raise InputError("it is not clear where this comes from", mend='Name a stack after "from".')


def _only_source(draft: Draft, target: StackName) -> Stack:
    named = stacks.named_stacks(draft.state, target)
    at = named[0].at if len(named) == 1 else None
    others = [s for s in draft.state.stacks_of(draft.me, at) if s not in named and not s.is_empty]
    if not others:
        raise Impossible("G1", "No other stack of yours is there to take that from")
    if len(others) > 1:
        cause = f"this could come from {listed(map(str, others), 'or')}"
        raise InputError(cause, mend='Name one after "from".')
    return others[0]


def contents(
    draft: Draft, stack: Stack, items: tuple[Goods, ...], rule: str
) -> tuple[list[Card], list[Amount]]:
    """The cards and amounts in a stack that these items name. `all` leaves out Aqua."""
    amounts = [item for item in items if isinstance(item, Amount)]
    named = [item for item in items if isinstance(item, Card)]
    if missing := [card.name for card in named if not stack.card(card)]:
        raise Impossible(rule, f"{title_of(stack)} does not hold {listed(missing)}")
    if "all" not in items:
        return list(dict.fromkeys(filter(None, map(stack.card, named)))), amounts
    if stack != draft.state.bank(stack.owner):
        amounts = [a for a in amounts if a.unit in ("fuel", "step")]
        amounts += [Amount(stack.water, "water"), Amount(stack.isotope, "isotope")]
    return list(stack.cards), amounts


def _check_deal(
    draft: Draft, source: Stack, target: Stack, cards: list[Card], amounts: list[Amount]
) -> None:
    state = draft.state
    own_passengers = all(draft.rules.owner(state, source, card) == draft.me for card in cards)
    for stack in (target,) if own_passengers and not amounts else (source, target):
        stacks.require_consent(draft, stack)
    if source.owner != target.owner:
        stacks.require_tradable(draft, cards)


def _pass_cards(draft: Draft, source: Stack, target: Stack, cards: list[Card]) -> None:
    if cards:
        before = draft.current(source)
        stacks.remove_cards(draft, source, cards)
        stacks.warn_of_waste(draft, before)
        stacks.add_cards(draft, target, cards)


def _pass_tanks(
    draft: Draft, source: Stack, target: Stack, amount: Amount, cards: list[Card]
) -> None:
    """Move tanks or fuel. Fuel leaves before the cards and arrives after, to keep a stack."""
    movers = stacks.take_tanks(draft, source, amount.number, amount.unit, "G1")
    if amount.unit != "fuel":
        stacks.add_tanks(draft, target, amount.number, amount.unit)
    else:
        _pass_cards(draft, source, target, cards)
        if stacks.holds_fuel(draft, target) and not draft.current(target).is_empty:
            stacks.ration_dirt(draft, target, amount.number if source.grade == "dirt" else 0)
            stacks.add_fuel(draft, target, amount.number, source.grade)
        elif source.grade == "dirt":
            draft.refuse("G2b", "Dirt cannot be made into tanks")
        else:
            stacks.add_tanks(draft, target, amount.number, source.grade)
    stacks.mark_travelled(draft, target, movers)


class Swap(Action):
    """Give a stack another role; a stack that has that role takes the old one (G1e)."""

    verb = "swap"
    stack: StackName = one(STACK)
    role: StackName = one(STACK, "to")

    def apply(self, draft: Draft) -> None:
        stack, name = find_stack(draft, self.stack), self.role.name
        if LEO in (stack.name, name) or stack == draft.state.bank(draft.me):
            raise Impossible("E4", "The LEO stack keeps its role", "Transfer its cards.")
        if {stack.owner, self.role.owner or draft.me} != {draft.me}:
            raise Impossible("G1e", "Only your own stacks can trade roles")
        if name in draft.rules.role_table and draft.rules.role_table[name].numbered:
            name = stacks.free_name(draft.state, draft.me, name)
        other = draft.state.stacks.get((draft.me, name))
        draft.state = draft.state.without_stack(stack)
        if other and other != stack:
            _rename(draft, other, stack.name)
        _rename(draft, stack, name)


def _rename(draft: Draft, stack: Stack, name: str) -> None:
    renamed = replace(stack, name=name)
    if renamed.role != stack.role:
        renamed = replace(stacks.without_fuel(draft, stack), name=name)
    draft.put(renamed)


class Jettison(Action):
    """Dump fuel steps or tanks, or decommission cards back to your hand (G1f, G1g, G6)."""

    verb = "jettison"
    aliases = ("decommission",)
    items: tuple[Goods, ...] = some(goods("step", "water", "isotope"))
    source: StackName | None = maybe(STACK, "from")

    def apply(self, draft: Draft) -> None:
        named = [item for item in self.items if isinstance(item, Card)]
        if self.source or not named:
            self._dump(draft, find_stack(draft, self.source or THE_ROCKET), self.items)
            return
        # Each card goes from wherever it lies, and any tanks from the stack of the first.
        homes = {card: find_own_card(draft, card, "G1g")[0] for card in named}
        first = homes[named[0]]
        for stack in dict.fromkeys(homes.values()):
            items = (i for i in self.items if stack == (homes[i] if isinstance(i, Card) else first))
            self._dump(draft, draft.current(stack), tuple(items))

    def _dump(self, draft: Draft, stack: Stack, items: tuple[Goods, ...]) -> None:
        cards, amounts = contents(draft, stack, items, "G1g")
        owners = {draft.rules.owner(draft.state, stack, card) for card in cards}
        if stack.owner != draft.me and (amounts or owners != {draft.me}):
            raise Impossible("G1g", f"{title_of(stack)} is {stack.owner}'s")
        if owners - {stack.owner} and draft.rules.revised(Revision.PASSENGERS_DISEMBARK):
            mend = 'Write "disembark" and its name.'
            draft.refuse("N3d", "A passenger is set down in an outpost, not jettisoned", mend)
        for number, unit in amounts:
            if unit == "step":
                _dump_fuel(draft, draft.current(stack), number)
            else:
                stacks.take_tanks(draft, stack, number, unit, "G1g")
        self.give_up(draft, stack, cards)
        if "all" in items:
            losses.lose_tanks(draft, stack)

    def give_up(self, draft: Draft, stack: Stack, cards: list[Card]) -> None:
        losses.decommission_by_choice(draft, stack, cards)


def _dump_fuel(draft: Draft, stack: Stack, steps: int) -> None:
    if steps > stack.fuel_steps:
        message = f"{title_of(stack)} has {counted(stack.fuel_steps, 'step')} of fuel, not {steps}"
        draft.refuse("G1f", message, "The wet chit cannot pass the dry one.")
    if stack.wet:
        wet = stack.strip.burn(stack.wet, min(steps, stack.fuel_steps))
        draft.put(stacks.with_less_fuel(stack, wet))


class Lighten(Action):
    """Turn a heavy radiator light. With dirt fuel, "grind" keeps the mass as fuel (G1g, G2c)."""

    verb = "lighten"
    card: Card = one(CARD)
    grind: bool = flag("grind")

    def apply(self, draft: Draft) -> None:
        stack, card = find_own_card(draft, self.card, "G1g")
        if not card.light:
            draft.refuse("G1g", f"{card} is not a heavy radiator")
        # A dirt rocket keeps its gray chit when the strip is empty (E5d).
        grades = {stack.grade} if stack.wet else stacks.thruster_grades(stack)
        grinds = "dirt" in grades and stacks.holds_fuel(draft, stack)
        if self.grind and not grinds:
            draft.refuse("G2c", "Only a rocket with dirt fuel can grind up part of a radiator")
        losses.lighten(draft, stack, [card])
        if self.grind and grinds:
            draft.put(replace(draft.current(stack), wet=stack.wet_mass, grade="dirt"))


class Discard(Action):
    """Put patents from your hand or your stacks under their decks (G6)."""

    verb = "discard"
    cards: tuple[Card, ...] = some(CARD)

    def apply(self, draft: Draft) -> None:
        for card in self.cards:
            if not draft.rules.is_patent(draft.state, card):
                raise Impossible("G6", f"{card.name} is not a patent, and cannot be discarded")
            stack = draft.state.holder(card)
            if stack and stack.owner == draft.me:
                losses.decommission(draft, stack, [card], by_choice=True)
                pick_up(draft, card)
            else:
                take_from_hand(draft, draft.me, card, "G6")
            put_under_deck(draft, card)


class Disable(Action):
    """Declare cards not operational for the rest of this turn, abilities included (J3)."""

    verb = "disable"
    cards: tuple[Card, ...] = some(CARD)

    def apply(self, draft: Draft) -> None:
        for named in self.cards:
            stack, card = find_own_card(draft, named, "J3")
            if (owner := draft.rules.owner(draft.state, stack, card)) != draft.me:
                draft.refuse("J3", f"{card.name} is {owner}'s to switch off")
            draft.mark(f"disable {patent(card)}")


class Repair(Action):
    """Remove a glitch. Beside a human this happens by itself (G7, N8)."""

    verb = "repair"
    stack: StackName = one(STACK, default=THE_ROCKET)

    def apply(self, draft: Draft) -> None:
        state, stack = draft.state, find_stack(draft, self.stack)
        if draft.rules.humans_at(state, stack.at):
            return
        if not stack.glitched:
            draft.refuse("G7", f"{title_of(stack)} has no glitch")
        elif not (can(state, draft.me, Effect.SCRUM_TROUBLESHOOTERS) or is_lent(state, "repair")):
            message = f"There is no human at {state.place(stack.at)} to repair the glitch"
            draft.refuse("G7", message, "Bring it to a crew, a colony or LEO.")
        losses.set_glitch(draft, stack, False)


def repair_beside_humans(draft: Draft) -> None:
    for stack in draft.state.stacks.values():
        if stack.glitched and draft.rules.humans_at(draft.state, stack.at):
            losses.set_glitch(draft, stack, False)
            draft.note(f"A human repairs the glitch on {stack}.")
