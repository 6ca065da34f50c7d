"""Colonists: the operations that they give, and how they are recruited (N4, N5, R4)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hfplan.engine.action import Operation, maybe, one
from hfplan.engine.cards import front, patent
from hfplan.engine.core import decks, market, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older.base import faction, older
from hfplan.engine.editions.colonization import government
from hfplan.engine.editions.colonization.politics import colonists_in_play
from hfplan.engine.modules.module_1.cubes import FREIGHTER, MOBILE
from hfplan.engine.state import State
from hfplan.engine.words import CARD, STACK, StackName
from hfplan.ship.box import ColonistTable, Speciality
from hfplan.ship.card import Card
from hfplan.ship.factions import FACTIONS

COLONIST = "colonist"
WAGE = 1
SHORTLIST = 3  # N4

_VERBS: dict[Speciality, str] = {
    "finance": "sell recruit poach activism antitrust",
    "engineering": "income boost refuel industrialize produce print",
    "science": "research prospect promote suffrage",
}
SPECIALITY = {verb: kind for kind, verbs in _VERBS.items() for verb in verbs.split()}
_AUCTIONS = {"research", "recruit"}


@dataclass(frozen=True)
class Limits:
    humans: Mapping[str, int] = field(default_factory=dict)  # by player, where the plan says (R4)


def printed_on(state: State, card: Card) -> ColonistTable:
    """What the box file says of a colonist, on either of its sides."""
    tables = older(state).figures.colonist
    known = (table for table in tables if table.name in (card.id, card.other_side))
    return next(known, None) or ColonistTable(name=card.id)


def spend_operation(draft: Draft, verb: str) -> None:
    """Spend the crew's operation first, and then those of colonists, for their wages."""
    turn = draft.state.turn
    if verb in _AUCTIONS and _AUCTIONS & set(turn.operations):
        draft.refuse("Game.Turn", "A turn has only one card auction")
    idle = [
        c for c in colonists_in_play(draft.state, draft.me) if _mark("worked", c) not in turn.used
    ]
    able = [card for card in idle if _can_do(draft.state, card, verb)]
    colonists = (*idle, *draft.rules.catalogue.deck(COLONIST))  # one may have left play since
    relief = [
        card
        for card in colonists
        if _mark("could", card) in turn.used and _mark("worked", card) not in turn.used
    ]
    if not turn.operations:
        _assign_crew(draft, able)
    elif able:
        _employ(draft, able)
    elif relief:
        _employ(draft, relief)
        _assign_crew(draft, [])
    elif colonists_in_play(draft.state, draft.me):
        kind = f"{SPECIALITY[verb]} colonist" if verb in SPECIALITY else "colonist"
        message = f'The crew\'s operation is spent, and no {kind} is free for "{verb}"'
        draft.refuse("Game.Colonists", message, "Leave it for the next turn.")
    else:
        message = f'The crew\'s one operation went on "{turn.operations[0]}"'
        draft.refuse("Game.Turn", message, "Only a colonist in space gives another.")
    draft.change(turn=replace(draft.state.turn, operations=(*turn.operations, verb)))


def _mark(what: str, colonist: Card) -> str:
    return f"{what} {patent(colonist)}"


def _can_do(state: State, colonist: Card, verb: str) -> bool:
    return verb in SPECIALITY and printed_on(state, colonist).speciality in (None, SPECIALITY[verb])


def _assign_crew(draft: Draft, able: list[Card]) -> None:
    """Remember who could have done the crew's operation instead, had they been paid."""
    turn = draft.state.turn
    used = {mark for mark in turn.used if not mark.startswith("could ")}
    if draft.state.aqua(draft.me) >= WAGE:
        used |= {_mark("could", card) for card in able}
    draft.change(turn=replace(turn, used=frozenset(used)))


def _employ(draft: Draft, candidates: list[Card]) -> None:
    card = min(candidates, key=lambda card: printed_on(draft.state, card).speciality is None)
    if printed_on(draft.state, card).speciality is None:
        draft.note(f"{card.name} has the speciality for its operation.", "assumed")
    draft.mark(_mark("worked", card))
    draft.pay(draft.me, WAGE, "Game.Colonists", "A colonist's operation")
    draft.note(f"{WAGE} WT for the work of {card.name}.")


def check_limit(draft: Draft, card: Card) -> None:
    """Refuse to boost a human colonist beyond the player's limit (R4)."""
    if card.deck != COLONIST or not card.human:
        return
    limit = draft.state.part(Limits).humans.get(draft.me)
    if limit is None:
        draft.note('You are under the colonist limit, which "colonist_limit" can give.', "assumed")
    elif sum(other.human for other in colonists_in_play(draft.state, draft.me)) >= limit:
        draft.refuse("Limit", f"You are at your limit of {limit} human colonists in space")


class Recruit(market.Research):
    """Auction one of the top three colonists. With no bids, you take it for nothing (N4)."""

    verb = "recruit"
    aliases = ("hire",)
    lot: Card = one(CARD)
    bonus: tuple[Card, ...] = ()

    def offer(self, draft: Draft) -> Card:
        """Bring it to the top of its deck."""
        if self.lot.deck != COLONIST:
            raise Impossible("Op.Recruit", f"{self.lot.name} is no colonist")
        card, deck = front(draft.rules.catalogue, self.lot), list(draft.state.decks[COLONIST])
        place = card if decks.whereabouts(draft.state, card) else None
        if place not in deck[:SHORTLIST]:
            raise Impossible("Op.Recruit", f"{card.name} is not among the top three colonists")
        deck.remove(place)
        decks.set_deck(draft, COLONIST, [place, *deck])
        return card


class Poach(Operation):
    """Hostile recruit: a colonist loyal to you joins your stack on its space (N5)."""

    verb = "poach"
    card: Card = one(CARD)
    target: StackName | None = maybe(STACK, "to")

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, "Op.Poach"
        stack = state.holder(self.card)
        card = stack and stack.card(self.card)
        if not (stack and card) or card.deck != COLONIST or stack.owner == draft.me:
            raise Impossible(rule, f"{self.card.name} is not a colonist in an opponent's stack")
        named = stacks.named_stacks(state, self.target) if self.target else state.stacks.values()
        here = (each for each in named if (each.owner, each.at) == (draft.me, stack.at))
        own = sorted(here, key=lambda each: each.role in (FREIGHTER, MOBILE))  # which may refuse it
        if not own:
            raise Impossible(rule, f"You have no such stack at {state.place(stack.at)}")
        if government.in_force(state) == government.WAR:
            draft.refuse(rule, "There is no hostile recruit during War")
        _check_loyalty(draft, card)
        stacks.remove_cards(draft, stack, [card])
        stacks.add_cards(draft, own[0], [card])


def _check_loyalty(draft: Draft, card: Card) -> None:
    state, own = draft.state, faction(draft.state, draft.me)
    if own == "prc" and government.in_force(state) == government.PRESS_GANGS:
        return
    loyal_to = printed_on(state, card).loyal_to
    if loyal_to is None:
        draft.note(f"{card.name} is loyal to your faction.", "assumed")
    elif loyal_to != own:
        draft.refuse("Op.Poach", f"{card.name} is loyal to {FACTIONS[loyal_to]}")
