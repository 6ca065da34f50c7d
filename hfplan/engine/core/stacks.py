"""Finding, forming and changing stacks (E2 to E6), and moving their mass chits (F)."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, pairwise
from typing import Any

from hfplan.engine.cards import patent
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.engine.words import StackName, ask_consent
from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.rulebook.revisions import Revision
from hfplan.rulebook.terms import capitalized
from hfplan.ship import strip
from hfplan.ship.abilities import Effect
from hfplan.ship.card import GRADES, Card, Grade
from hfplan.ship.ship import Ship
from hfplan.ship.strip import Mass

THE_ROCKET = StackName(ROCKET)
AN_OUTPOST = StackName(OUTPOST)


def named_stacks(state: State, name: StackName) -> list[Stack]:
    return [s for s in state.stacks_of(name.owner or state.active) if name.name in (s.name, s.role)]


def find_stack(draft: Draft, name: StackName) -> Stack:
    found = named_stacks(draft.state, name)
    if not found:
        raise Impossible("E2", f"There is no {name}", "Form it by a transfer first.")
    if len(found) > 1:
        cause = f'"{name}" could be {listed(map(str, found), "or")}'
        raise InputError(cause, mend="Give its number.")
    return found[0]


def find_craft(draft: Draft, name: StackName) -> Stack:
    """Find a spacecraft. If there is no rocket yet, the cards in LEO become one (E5)."""
    leo = draft.state.stacks[draft.me, LEO]
    if name == THE_ROCKET and not named_stacks(draft.state, name) and leo.cards:
        draft.put(replace(leo, cards=()))
        draft.put(Stack(draft.me, ROCKET, LEO, leo.cards))
        draft.note(f"The LEO stack becomes the rocket: {listed(map(str, leo.cards))}.")
    stack = find_stack(draft, name)
    if draft.rules.role_table[stack.role].craft is None:
        mend = 'For the place, write "from leo".' if stack.name == LEO else "Make it the rocket."
        raise Impossible("E6b", f"{title_of(stack)} is not a spacecraft", mend)
    return stack


def receiver(draft: Draft, name: StackName, at: str, rule: str, but: Stack | None = None) -> Stack:
    """The named stack, which must be on this space, or a new one there (G1d)."""
    owner = name.owner or draft.me
    named = [stack for stack in named_stacks(draft.state, name) if stack != but]
    role = draft.rules.role_table.get(name.name)
    if here := [stack for stack in named if stack.at == at]:
        return here[0]
    if role and role.numbered:
        return Stack(owner, free_name(draft.state, owner, role.name), at)
    if not named:
        return draft.state.stacks.get((owner, name.name)) or Stack(owner, name.name, at)
    places = f"at {draft.state.place(named[0].at)}, not {draft.state.place(at)}"
    if name.name == ROCKET:
        only_one = f"There is only one rocket ({draft.cite('E5b')})"
        mend = f"{only_one}: bring it here, or make it an outpost first."
        draft.refuse(rule, f"The rocket is {places}", mend)
    else:
        draft.refuse(rule, f"{title_of(named[0])} is {places}", "Use a stack on the same space.")
    return named[0]


def require_consent(draft: Draft, stack: Stack) -> None:
    """Refuse a transfer with an opponent's stack that they have not agreed to (G1, N3)."""
    if not draft.state.granted(stack.owner, "cargo"):
        mend = ask_consent(stack.owner, "cargo")
        draft.refuse("N3", f"{title_of(stack)} is {stack.owner}'s", mend)


def require_tradable(draft: Draft, cards: Iterable[Card]) -> None:
    """Refuse cards that cannot go to an opponent's stack. A human may ride (Nb, N3d)."""
    for card in cards:
        if not (
            draft.rules.may_trade(draft.state, card) or draft.rules.is_human(draft.state, card)
        ):
            draft.refuse("Nb", f"{card.name} is promoted, and cannot change hands")


def free_name(state: State, owner: str, role: str) -> str:
    names = (f"{role} {number}" for number in count(1))
    return next(name for name in names if (owner, name) not in state.stacks)


def find_own_card(draft: Draft, named: Card, rule: str) -> tuple[Stack, Card]:
    """Find a card of the active player's in play. Returns its stack, and the face that is up."""
    stack = draft.state.holder(named)
    card = stack and stack.card(named)
    if (
        not stack
        or not card
        or draft.me not in (stack.owner, draft.rules.owner(draft.state, stack, card))
    ):
        raise Impossible(rule, f"{named.name} is in no stack of yours")
    return stack, card


def title_of(stack: Stack) -> str:
    """The stack's name, to start a sentence."""
    return capitalized(str(stack))


def holds_fuel(draft: Draft, stack: Stack) -> bool:
    return draft.rules.role_table[stack.role].craft == "rocket"


def as_ship(state: State, stack: Stack) -> Ship:
    craft = state.rules.role_table[stack.role].craft or "rocket"
    cards = state.as_declared(stack)
    figures = cards, stack.mass, stack.wet_mass, stack.grade, craft, stack.glitched
    return Ship(*figures, strip=state.rules.strip)


def along_red_line(draft: Draft, wet: Mass, change: int) -> Mass:
    way = 1 if change > 0 else -1
    passed = [draft.rules.strip.add_mass(wet, links) for links in range(0, change + way, way)]
    if any(draft.rules.strip.is_unconfirmed(min(link)) for link in pairwise(passed)):
        draft.note("A red link of the fuel strip that no printed example shows.", "unconfirmed")
    return passed[-1]


def change_cargo(draft: Draft, stack: Stack, **cargo: Any) -> None:
    """Give a stack other cards or tanks. The wet chit follows the dry one (F2b)."""
    changed = replace(stack, **cargo)
    if stack.wet:
        changed = replace(changed, wet=along_red_line(draft, stack.wet, changed.dry - stack.dry))
    draft.put(changed)


def convert_tanks(draft: Draft, stack: Stack, tanks: int, kind: str) -> None:
    """Turn loaded fuel into cargo, or with a negative number cargo into fuel (G2a, G2b).

    The wet chit stays, unless a mass of 0 counting as 1 (F2a) would gain or lose a tank.
    """
    changed = replace(stack, **{kind: getattr(stack, kind) + tanks})
    slack = changed.dry - stack.dry - tanks
    draft.put(replace(changed, wet=along_red_line(draft, stack.wet_mass, slack)))


def with_less_fuel(stack: Stack, wet: Mass | None) -> Stack:
    """The stack with less fuel. The fuel that has moved this year is thrown away first."""
    left = replace(stack, wet=wet)
    return replace(left, travelled=left.travelled[: left.water + left.isotope + left.fuel_tanks])


def _can_drain(draft: Draft, stack: Stack) -> bool:
    return stack.fuel_tanks > 0 and stack.grade != "dirt" and "drain" in draft.rules.action_table


def without_fuel(draft: Draft, stack: Stack) -> Stack:
    """The stack without its loaded fuel, which only a rocket can hold (G1e)."""
    if stack.wet:
        steps = counted(stack.fuel_steps, "step")
        lost = f"{title_of(stack)} loses {steps} of fuel ({draft.cite('G1e')})."
        saved = _can_drain(draft, stack)
        draft.note(f'{lost} "drain" first would keep the tanks.' if saved else lost, "warning")
    return with_less_fuel(stack, None)


def warn_of_waste(draft: Draft, before: Stack) -> None:
    """Warn when fuel is lost with a rocket's last card (E2e), which is easy to overlook."""
    if draft.current(before).is_empty and _can_drain(draft, before):
        lost = f"{title_of(before)} is no more, and {counted(before.fuel_tanks, 'tank')} of fuel"
        draft.note(f'{lost} with it (E2e). "drain" first would keep the water.', "warning")


def check_orientation(draft: Draft, card: Card) -> None:
    """Refuse a card that may not enter play with this end up."""
    heavy = draft.rules.catalogue[card.id] if card.orientation == "light" else None
    free = draft.rules.revised(Revision.HEATSINK_EITHER_WAY_UP)
    if heavy and heavy.has(Effect.HEATSINK) and not free:
        message = f"{card.name} enters play heavy end up"
        draft.refuse("Gl. Orientation", message, 'Leave out "light".')


def add_cards(draft: Draft, stack: Stack, cards: Iterable[Card]) -> None:
    stack = draft.current(stack)
    change_cargo(draft, stack, cards=(*stack.cards, *cards))


def remove_cards(draft: Draft, stack: Stack, cards: Iterable[Card]) -> None:
    stack, gone = draft.current(stack), set(map(patent, cards))
    change_cargo(draft, stack, cards=tuple(c for c in stack.cards if patent(c) not in gone))


def add_tanks(draft: Draft, stack: Stack, tanks: int, kind: str = "water") -> None:
    stack = draft.current(stack)
    change_cargo(draft, stack, **{kind: getattr(stack, kind) + tanks})


def available(draft: Draft, stack: Stack, tanks: int, kind: str, rule: str) -> int:
    """How many of these tanks the stack can give. To ask for more is a violation."""
    held: int = stack.fuel_tanks if kind == "fuel" else getattr(stack, kind)
    if tanks > held and stack == draft.state.bank(stack.owner) and kind == "water":
        message = f"This takes {tanks} {draft.terms.money}, and {draft.terms.bank} holds {held}"
        draft.refuse(rule, message, f"Raise {tanks - held} more first.")
    elif tanks > held:
        message = f"{title_of(stack)} holds {counted(held, f'{kind} tank')}, not {tanks}"
        draft.refuse(rule, message, _other_tanks(draft, stack, tanks, kind, held, rule))
    return min(tanks, held)


def _other_tanks(
    draft: Draft, stack: Stack, tanks: int, kind: str, held: int, rule: str
) -> str | None:
    """A mend for too few tanks, since cargo and loaded fuel are easily confused."""
    if kind == "fuel" and stack.water >= tanks:
        return f'Its water is cargo. To load that as fuel, write "fuel {tanks}".'
    loaded = kind == stack.grade and stack.fuel_tanks >= tanks - held
    if loaded and rule in ("G1", "G1g") and _can_drain(draft, stack):
        return f'Loaded fuel is not cargo until you write "drain {tanks - held}".'
    return f"Take {held} at most." if held else None


def take_tanks(draft: Draft, stack: Stack, tanks: int, kind: str, rule: str) -> tuple[str, ...]:
    """Remove tanks of water, isotope or loaded fuel. Returns the movers of any that have moved."""
    stack = draft.current(stack)
    taken = available(draft, stack, tanks, kind, rule)
    left = stack.water + stack.isotope + stack.fuel_tanks - taken
    kept = replace(stack, travelled=stack.travelled[:left])  # those that have not moved go first
    if kind == "fuel":
        draft.put(replace(kept, wet=along_red_line(draft, stack.wet_mass, -taken)))
    else:
        change_cargo(draft, kept, **{kind: getattr(stack, kind) - taken})
    return stack.travelled[left:]


def mark_travelled(draft: Draft, stack: Stack, movers: tuple[str, ...]) -> None:
    stack = draft.current(stack)
    draft.put(replace(stack, travelled=(*stack.travelled, *movers)))


def room_for_fuel(stack: Stack) -> int:
    """The tanks that the strip can still take (F3a)."""
    overshoot = int(stack.strip.add_mass(stack.wet_mass, strip.MAX_WET)) - strip.MAX_WET
    return max(0, strip.MAX_WET - overshoot)


def mixed(stack: Stack, grade: Grade) -> Grade:
    """The grade aboard once fuel of this grade is added (F4d)."""
    return min(stack.grade, grade, key=GRADES.index) if stack.wet else grade


def thruster_grades(stack: Stack) -> set[Grade]:
    """The lowest grade that each of a rocket's thrusters burns (F4c)."""
    thrusters = (card for card in stack.cards if card.deck != "freighter")
    return {card.triangle.grade for card in thrusters if card.triangle}


def burns_only_isotope(stack: Stack) -> bool:
    return thruster_grades(stack) == {"isotope"}


def warn_of_useless_fuel(draft: Draft, stack: Stack) -> None:
    stack = draft.current(stack)
    if stack.wet and stack.grade != "isotope" and burns_only_isotope(stack):
        text = f"{title_of(stack)} burns only isotope, and its fuel is now {stack.grade}."
        draft.note(text, "warning")


def ration_dirt(draft: Draft, craft: Stack, tanks: int) -> None:
    """Limit a crew's thruster to one tank of dirt a turn, as the living rules do (G1c)."""
    cards = draft.current(craft).cards
    decks = {card.deck for card in cards if card.triangle and card.triangle.grade == "dirt"}
    if tanks and decks == {"crew"} and draft.rules.revised(Revision.CREW_DIRT_IN_ALL):
        message = "A crew's thruster takes 1 tank of dirt a turn in all"
        if tanks > 1:
            draft.refuse("G1c", f"{message}, not {tanks}")
        else:
            draft.once("crew dirt", "G1c", message)


def add_fuel(draft: Draft, stack: Stack, tanks: int, grade: Grade) -> None:
    """Move the wet chit along the red line (F3b)."""
    stack = draft.current(stack)
    room = room_for_fuel(stack)
    if tanks > room:
        wet = strip.show_mass(stack.strip.add_mass(stack.wet_mass, tanks))
        message = f"Wet mass {wet} is past the end of the strip, {strip.MAX_WET}"
        draft.refuse("F3a", message, f"Load {counted(room, 'tank')} at most.")
    if tanks := min(tanks, room):
        wet_mass = along_red_line(draft, stack.wet_mass, tanks)
        draft.put(replace(stack, wet=wet_mass, grade=mixed(stack, grade)))
        warn_of_useless_fuel(draft, stack)
