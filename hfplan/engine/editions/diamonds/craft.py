"""The spacecraft cards (iC1), and what a position may hold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hfplan.board.places import find_place
from hfplan.engine.draft import Draft
from hfplan.engine.modules.chits.pieces import ChitRace, missions_of
from hfplan.engine.plan.stack_table import stack_table
from hfplan.engine.plan.tables import StackTable
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import LEO, ROCKET, Player, Stack, State
from hfplan.files.errors import InputError
from hfplan.files.names import counted
from hfplan.ship.card import Card
from hfplan.ship.edition_cards import DRY_MASSES, SAIL, STARTING_WET, spacecraft
from hfplan.ship.strip import MAX_DRY, parse_mass, show_mass

ROCKETS = ("3x1", "4x2", "5x3")  # iC1c


def is_sail(card: Card) -> bool:
    return card.triangle is not None and not card.triangle.consumption


def _printed_dry_mass(rocket: Card) -> int:
    if rocket.id not in DRY_MASSES:
        cause = f"the dry mass of the {rocket.id} rocket is not known"
        raise InputError(cause, mend="Give it as dry. It is printed on your card (iC1e).")
    return DRY_MASSES[rocket.id]


def flies_rockets(state: State) -> bool:
    return not all(is_sail(card) for stack in state.stacks.values() for card in stack.cards)


def fitted_out(stack: Stack, dry: int | None, wet: str | None) -> Stack:
    """The stack as a spacecraft: the sail if it has no card, and with starting masses if none."""
    card, *others = (spacecraft(card.id) for card in stack.cards or (SAIL,))
    if others or stack.water or stack.isotope or stack.glitched or stack.grade != "water":
        cause = "a spacecraft of Space Diamonds is one thrust triangle and its water"
        raise InputError(cause, mend="Give only its place, its figures and its masses.")
    if is_sail(card):
        if dry or wet:
            raise InputError("a sail has no mass or fuel", mend="Give a rocket's thruster too.")
        return replace(stack, cards=(card,), ballast=0, wet=None)
    dry, mass = dry or _printed_dry_mass(card), parse_mass(wet or str(STARTING_WET))
    if dry > mass or dry > MAX_DRY:
        cause = f"dry mass {dry} is more than wet mass {show_mass(mass)}, or than {MAX_DRY}"
        raise InputError(cause, mend="Check both figures.")
    return replace(stack, cards=(card,), ballast=dry, wet=mass)


def _craft(state: State, name: str, tables: Sequence[StackTable], setup: bool) -> Stack:
    given = tables[0] if tables else StackTable()
    at = find_place(state.board, given.at).id
    stack = state.stacks.get((name, ROCKET)) or Stack(name, ROCKET, at)
    empty = given.dry is not None and given.wet is None and not setup
    try:
        if given.tanks is not None or (empty and state.rules.uncorrected):
            dry = given.dry or fitted_out(stack, None, None).dry
            return fitted_out(stack, dry, str(dry + (given.tanks or 0)))
        return fitted_out(stack, given.dry, given.wet)
    except InputError as error:
        raise error.at(place="rocket") from None


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    for name, table in players.items():
        of_hf4 = state.players[name] != Player(name) or not state.stacks[name, LEO].is_empty
        if of_hf4 or table.aqua or state.sites or state.glory or state.anarchy:
            cause = "Space Diamonds has no Aqua, patents, crews, claims, glory or events"
            raise InputError(cause, mend='Remove them, or play HF4 with modules = ["chits"].')
        state = state.with_stack(_craft(state, name, table.rocket, game.setup))
    return state


def _save(state: State) -> tuple[dict[str, Any], Mapping[str, dict[str, Any]]]:
    """State an empty tank, since a rocket with no fuel given has its starting fuel."""
    empty = (s for s in state.stacks.values() if s.name == ROCKET and s.ballast and not s.wet)
    return {}, {s.owner: {ROCKET: stack_table(state, s) | {"tanks": 0}} for s in empty}


KEYS = Keys(_load, _save)


def check_setup(draft: Draft, missions: int) -> None:
    """Refuse whatever the plan states otherwise than the book (iC)."""
    state, hunt = draft.state, draft.state.part(ChitRace)
    fleet = [state.stacks[name, ROCKET] for name in state.players]
    if len({is_sail(craft.cards[0]) for craft in fleet}) > 1:
        draft.refuse("iC1", "Everyone flies a sail, or everyone flies a rocket")
    for craft in fleet:
        name, card = craft.owner, craft.cards[0]
        if craft.at != LEO:
            draft.refuse("iC1a", f"{name} starts in LEO, not at {state.place(craft.at)}")
        if len(missions_of(state, name)) > missions:
            draft.refuse("iC1b", f"{name} is dealt {counted(missions, 'mission')}")
        if card != SAIL and card.id not in ROCKETS:
            draft.refuse("iC1c", f"No spacecraft card has the figures {card.triangle}")
        if not is_sail(card) and craft.wet_mass != STARTING_WET:
            wet = show_mass(craft.wet_mass)
            draft.refuse("iC1e", f"{name} starts at wet mass {STARTING_WET}, not {wet}")
    achieved = any(each.achieved for held in hunt.missions.values() for each in held)
    if hunt.chits or hunt.taken or hunt.returned or achieved:
        draft.refuse("iC2", "A game starts with every chit on its site, and nothing achieved")
