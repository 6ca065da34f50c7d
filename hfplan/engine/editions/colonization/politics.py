"""Elections, and what the ruling faction may do (K4, N3, N6, N7)."""

from dataclasses import replace
from fractions import Fraction

from hfplan.engine.action import Action, Operation, any_of, maybe, one
from hfplan.engine.core import decks, market
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older.base import faction, older
from hfplan.engine.editions.colonization import government
from hfplan.engine.editions.colonization.government import (
    GOVERNMENT,
    Government,
    Politics,
    in_force,
    ruler,
)
from hfplan.engine.state import State
from hfplan.engine.words import CARD, FACE, PLACE
from hfplan.files.names import listed
from hfplan.ship.box import government_key
from hfplan.ship.card import Card

MOST_BID = 10  # N6


def install(draft: Draft, new: Government, rule: str) -> None:
    old = in_force(draft.state)
    beside = getattr(older(draft.state).figures.governments, government_key(old.name))
    if not beside:
        text = 'The governments\' spaces are adjacent, which "governments" in a box file can check.'
        draft.note(text, "assumed")
    elif government_key(new.name) not in beside:
        names = (name for name in government.GOVERNMENTS if government_key(name) in beside)
        mend = f"Move to {listed(names, 'or')}."
        draft.refuse(rule, f"{new.name} is not adjacent to {old.name}", mend)
    draft.put_part(replace(draft.state.part(Politics), government=new))
    draft.note(f"The government is {new.name}.")


class Ballot(Action):
    """An action that can hold an election (N6)."""

    result: Government | None = maybe(GOVERNMENT, "to")
    bids: tuple[market.Bid, ...] = any_of(market.BID, "bid")
    votes: tuple[market.Bid, ...] = any_of(market.BID, "votes")

    def hold_election(self, draft: Draft, caller: str) -> None:
        """Hold an election. A bid with no name is the caller's."""
        rule, state = "Op.Activism", draft.state
        totals = dict.fromkeys(state.players, 0)
        for player, wt in {bid.player or caller: bid.aqua for bid in self.bids}.items():
            if wt > MOST_BID:
                draft.refuse(rule, f"A bid of {wt} by {player} is over the limit of {MOST_BID}")
            draft.pay(player, wt, rule, "The bid")
            totals[player] += wt
        for player, votes in {bid.player or caller: bid.aqua for bid in self.votes}.items():
            if votes and not any(colonists_in_play(state, name) for name in state.players):
                draft.refuse(rule, f"The votes for {player} need a colonist in space")
            elif votes:
                draft.note("The colonists cast the votes that the plan gives.", "assumed")
            totals[player] += votes
        ahead = [player for player, total in totals.items() if total == max(totals.values())]
        if ahead[1:] and not ruler(state):
            tie = f"A tie between {listed(ahead)} changes nothing, since no player rules"
            draft.note(f"{tie}.")
            if self.result:
                draft.refuse(rule, tie)
        elif self.result is None or (self.result == in_force(state) and self.result.ruling):
            mend = 'Name another government after "to".'
            draft.refuse(rule, "The election's winner must move the politics disk", mend)
        else:
            settled = f", as {ruler(state)} decides" if ahead[1:] else ""
            draft.note(f"The election goes to {listed(ahead, 'or')}{settled}.")
            install(draft, self.result, rule)


def colonists_in_play(state: State, player: str) -> list[Card]:
    return [c for stack in state.stacks_of(player) for c in stack.cards if c.deck == "colonist"]


class Activism(Ballot, Operation):
    """In the blue sector, hold an election, and move the politics disk "to" a government (N6)."""

    verb = "activism"
    on_the_map = False

    def apply(self, draft: Draft) -> None:
        draft.note("The years in which each season falls.", "unconfirmed")
        if draft.state.season != "blue":
            message = f"Activism is for the blue sector, and this is {draft.state.season}"
            draft.refuse("Op.Activism", message)
        self.hold_election(draft, draft.me)


class War(Action):
    """The PRC, as its turn starts under Anarchy, moves the politics disk to War (K4)."""

    verb = "war"
    on_the_map = False

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, government.ANARCHY.rule
        if faction(state, draft.me) != "prc" or in_force(state) != government.ANARCHY:
            draft.refuse(rule, "Only the PRC starts a war, and only under Anarchy")
        elif state.turn.operations or state.turn.used:
            draft.refuse(rule, "The PRC starts a war before anything else in its turn")
        install(draft, government.WAR, rule)


class Antitrust(Operation):
    """As the ruling faction, take the card given by one who holds two of its category (N7)."""

    verb = "antitrust"
    on_the_map = False
    card: Card = one(CARD)

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, "Op.Antitrust"
        government.require_power(draft, rule, "Anti-trust")
        rivals = (name for name in state.players if name != draft.me)
        holder = next((name for name in rivals if decks.in_hand(state, name, self.card)), None)
        if holder is None:
            raise Impossible(rule, f"{self.card.name} is in no opponent's hand")
        if sum(card.deck == self.card.deck for card in state.players[holder].hand) < 2:
            draft.refuse(rule, f"{self.card.name} is the only {self.card.deck} that {holder} holds")
        decks.pick_up(draft, self.card)
        decks.put_in_hand(draft, draft.me, self.card)


def is_robot(card: Card) -> bool:
    return card.deck == "colonist" and not card.human


class Suffrage(Operation):
    """As the ruling faction, free the robots by rolling under the purple cards in play (N3)."""

    verb = "suffrage"
    die: int | None = maybe(FACE, "roll")

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, "Op.Suffrage"
        government.require_power(draft, rule, "Suffrage")
        cards = [card for stack in state.stacks.values() for card in stack.cards]
        if not any(is_robot(card) for card in cards):
            draft.refuse(rule, "No robot colonist is in play")
        if emancipator := state.part(Politics).emancipator:
            draft.refuse(rule, f"The robots were emancipated by {emancipator}")
        purple = sum(card.side == "purple" and bool(card.other_side) for card in cards)
        if self.die is None:
            draft.assume(Fraction(sum(die < purple for die in range(1, 7)), 6), "the suffrage roll")
        if self.die is None or self.die < purple:
            draft.put_part(replace(state.part(Politics), emancipator=draft.me))
            draft.note("The robots are emancipated.")
        else:
            draft.note(f"The roll is not under the {purple} purple in play, and nothing changes.")


class Seize(Operation):
    """Put your cube in place of a lunar factory's, as ruler or, with none, as claim owner (Z)."""

    verb = "seize"
    site: str = one(PLACE)

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, "Z.Lunar"
        pieces, place = state.site(self.site), state.place(self.site)
        if draft.board[self.site].body != "Luna" or pieces.factory in (None, draft.me):
            raise Impossible(rule, f"{place} has no opponent's lunar factory")
        if ruler(state):
            government.require_power(draft, rule, "Seizing a lunar factory")
        elif pieces.claim != draft.me:
            draft.refuse(rule, f"With no ruling faction, only {pieces.claim} may take {place} back")
        draft.change_site(self.site, factory=draft.me)
