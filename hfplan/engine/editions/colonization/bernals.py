"""Bernals, dirtsides and labs (Q, Z), and promotion (N2)."""

from collections.abc import Iterator
from dataclasses import replace

from hfplan.engine.action import Operation, one
from hfplan.engine.cards import face
from hfplan.engine.core import presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older.achievements import is_science
from hfplan.engine.editions._older.base import faction, older
from hfplan.engine.modules._shared.bernals import BERNAL, bernal_card
from hfplan.engine.modules._shared.promotion import turn_over
from hfplan.engine.modules._shared.spending import to_outpost
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD
from hfplan.files.names import listed
from hfplan.ship.abilities import Ability
from hfplan.ship.box import BernalTable
from hfplan.ship.card import Card
from hfplan.ship.descriptions import parse_ability

ERSATZ = "ersatz"
HOME_ORBITS = {
    "un": "cycler",
    "esa": "geo",
    "shimizu": "earth-luna-l2",
    "prc": "earth-luna-l3",
    "nasa": "earth-luna-l5",
}


def home_orbit(state: State, player: str) -> str | None:
    orbit = HOME_ORBITS.get(faction(state, player) or "")
    return orbit if orbit in state.board else None


def at_home(state: State, player: str) -> Stack | None:
    """The player's Bernal, if it is in its home orbit; or else an ersatz one there."""
    home = home_orbit(state, player)
    there = filter(is_bernal, state.stacks_of(player, home) if home else ())
    return min(there, key=lambda stack: stack.role != BERNAL, default=None)


def is_bernal(stack: Stack) -> bool:
    """Whether a stack is a Bernal, or an outpost that serves as an ersatz one."""
    return stack.role == BERNAL or ERSATZ in stack.marks


def printed_on(state: State, card: Card) -> BernalTable | None:
    """What the box file says of a Bernal, on either of its sides."""
    tables = older(state).figures.bernal
    return next((table for table in tables if table.name in (card.id, card.other_side)), None)


def card_in_use(state: State, player: str) -> Card | None:
    stack = state.stacks.get((player, BERNAL))
    return bernal_card(stack) if stack else None


def privileges(state: State, player: str) -> tuple[Ability, ...]:
    card = card_in_use(state, player)
    if not (card and (table := printed_on(state, card))):
        return ()
    promoted = table.promoted_privilege if card.side == "purple" else None
    return tuple(map(parse_ability, table.privilege if promoted is None else promoted))


def note_unknown_privilege(draft: Draft) -> None:
    if (card := card_in_use(draft.state, draft.me)) and not printed_on(draft.state, card):
        text = f'{card.name} gives no privilege, until "bernal" in a box file names one.'
        draft.note(text, "unconfirmed")


def holdings(state: State, player: str) -> Iterator[str]:
    """A sentence on each Bernal's dirtsides, whose hydration sets the colonist limit (R4)."""
    for bernal in filter(is_promoted, state.stacks_of(player)):
        if sites := dirtsides(state, bernal.at):
            water = sum(state.board[site].hydration for site in sites)
            yield f"Dirtsides: {listed(map(state.place, sites))}, with hydration {water}."


def is_promoted(stack: Stack) -> bool:
    card = bernal_card(stack) if stack.role == BERNAL else None
    return card is not None and card.side == "purple"


def promoted_at(state: State, space: str) -> list[Stack]:
    """The promoted Bernals on a space, the active player's first."""
    found = filter(is_promoted, state.stacks_at(space))
    return sorted(found, key=lambda stack: stack.owner != state.active)


def dirtsides(state: State, space: str) -> list[str]:
    """The factories that a promoted Bernal here could use. It must land on a small comet."""
    near = (state.board[each] for each in older(state).adjacent(space))
    sites = [space, *sorted(site.id for site in near if not (site.season and site.size == 1))]
    return [site for site in sites if state.site(site).factory]


def is_home_or_dirtside(state: State, bernal: Stack) -> bool:
    """Whether a Bernal is in its home orbit, or where it has a dirtside."""
    return bernal == at_home(state, bernal.owner) or bool(dirtsides(state, bernal.at))


def outlets(state: State, site: str) -> set[str]:
    """A factory's site, and the player's promoted Bernals that it is a dirtside of (Q5)."""
    own = filter(is_promoted, state.stacks_of(state.active))
    return {site, *(bernal.at for bernal in own if site in dirtsides(state, bernal.at))}


def lab_owners(state: State, space: str) -> list[str]:
    factory = state.site(space).factory
    owners = [factory] if factory and "tno" in state.board[space].tags else []
    if any(is_science(state, site) for site in dirtsides(state, space)):
        owners += [bernal.owner for bernal in promoted_at(state, space)]
    return owners


def check_stack(draft: Draft, *, swapped: bool) -> None:
    """Require a Bernal stack to hold a Bernal card, unless it is an ersatz one."""
    for key, stack in draft.state.stacks.items():
        if swapped and ERSATZ in stack.marks and stack != draft.start.stacks.get(key):
            raise Impossible("Bernal", "An ersatz Bernal keeps its role", "Transfer its cards.")
        if stack.role == BERNAL and bernal_card(stack) and stack.marks:
            draft.put(replace(stack, marks=frozenset()))  # the real one has taken its place
        elif stack.role == BERNAL and not (bernal_card(stack) or ERSATZ in stack.marks):
            if (stack.owner, BERNAL) not in draft.start.stacks:
                raise Impossible("Bernal", "A Bernal stack needs a Bernal card, or to be an ersatz")
            to_outpost(draft, stack)


class Promote(Operation):
    """Turn a card purple at a lab; or a Bernal in its home orbit or beside a dirtside (N2)."""

    verb = "promote"
    card: Card = one(CARD)

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, "Op.Promote"
        stack, card = stacks.find_own_card(draft, self.card, rule)
        if face(draft.rules.catalogue, card, "purple") in (None, card):
            raise Impossible(rule, f"{card.name} has no purple side to turn to")
        owners, place = lab_owners(state, stack.at), state.place(stack.at)
        if card.deck == BERNAL:
            if stack.role != BERNAL or not is_home_or_dirtside(state, stack):
                draft.refuse(rule, f"{card.name} is not a Bernal in home or dirtside orbit")
            if card not in presence.working(state, stack):
                draft.refuse(rule, f"{card.name} lacks its supports")
        elif not owners:
            mend = "A lab is a TNO factory, or a promoted Bernal over a science dirtside."
            draft.refuse(rule, f"There is no lab at {place}", mend)
        elif not any(state.granted(owner, "factory") for owner in owners):
            mend = f'If {owners[0]} agrees, first write "consent {owners[0]} to factory".'
            draft.refuse(rule, f"The lab at {place} is {owners[0]}'s", mend)
        draft.note(f"{card.name} becomes {turn_over(draft, stack, card).name}.")
