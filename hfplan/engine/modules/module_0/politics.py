"""What players do in the assembly: fundraise, lobby, and seat or recall delegates (O2, O4)."""

from dataclasses import replace

from hfplan.engine.action import Action, Operation, maybe, one
from hfplan.engine.core import decks, industry, market, presence
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules.module_0 import assembly
from hfplan.engine.modules.module_0.assembly import CENTRIST, IDEOLOGY, in_effect, tally
from hfplan.engine.state import State
from hfplan.engine.words import PLAYER
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card

GRANT_PRICE = 1  # O5e
_OFFER = "delegate "  # then the ideology and the card that brings it


def glory_chits(state: State, player: str) -> int:
    return sum(chit.owner == player for chit in state.glory.values())


def _place(draft: Draft, ideology: str) -> None:
    industry.require_cube(draft, "First recall a delegate or abandon a factory.")
    assembly.seat(draft, draft.me, ideology)


class Fundraise(Operation):
    """Take 1 Aqua, place and shift a delegate, and tally. Martial Law may oust one (O2b, O5d)."""

    verb = "fundraise"
    on_the_map = False
    placed: str | None = maybe(IDEOLOGY, "place")
    shifted: str | None = maybe(IDEOLOGY, "shift")
    target: str | None = maybe(IDEOLOGY, "to")
    star: str | None = maybe(IDEOLOGY, "star")
    ousted: str | None = maybe(PLAYER, "oust")
    ousted_from: str | None = maybe(IDEOLOGY, "from")
    star_after: str | None = maybe(IDEOLOGY, "then")

    def apply(self, draft: Draft) -> None:
        ousts_first = draft.rules.revised(Revision.OUSTING_COMES_FIRST)
        if ousts_first:
            self._oust(draft)
        state = draft.state
        aqua = (
            hooks(state).honored_chits(state, draft.me) if in_effect(state, "honor") else 1
        )  # O5b
        draft.earn(draft.me, aqua)
        draft.note(f"{aqua} Aqua.")
        if self.placed:
            allowed = {assembly.ideology_of(state.player.crew), *assembly.seats(state, draft.me)}
            if self.placed not in allowed:
                message = f"Your new delegate goes in {listed(sorted(allowed), 'or')}"
                draft.refuse("O2b", message, "Place it there, then shift it.")
            _place(draft, self.placed)
        self._shift(draft)
        if ousts_first and self.star_after:
            draft.refuse("O5d", "There is one tally, after the whole fundraise", 'Use "star".')
        tally(draft, self.star)
        if not ousts_first and self._oust(draft):
            tally(draft, self.star_after)

    def _shift(self, draft: Draft) -> None:
        if not (self.shifted or self.target):
            return
        if not (self.shifted and self.target):
            raise InputError("a shift needs both its ends", mend='Write "shift honor to unity".')
        if CENTRIST not in (self.shifted, self.target):
            draft.note(assembly.LAYOUT, "unconfirmed")
        if not assembly.are_neighbours(self.shifted, self.target):
            draft.refuse("O2b", f"In the assembly, {self.target} is not next to {self.shifted}")
        assembly.unseat(draft, draft.me, self.shifted, "O2b")
        assembly.seat(draft, draft.me, self.target)

    def _oust(self, draft: Draft) -> bool:
        if not (self.ousted or self.ousted_from):
            return False
        if not (self.ousted and self.ousted_from):
            raise InputError("whose delegate, and where?", mend='Write "oust bob from unity".')
        if not in_effect(draft.state, "authority"):
            draft.refuse("O5d", "Only Martial Law, the law of authority, ousts a delegate")
        if self.ousted == draft.me:
            draft.refuse("O5d", "Martial Law ousts an opponent's delegate", 'Use "recall".')
        assembly.unseat(draft, self.ousted, self.ousted_from, "O5d")
        return True


def lobby(draft: Draft, player: str, ideology: str, star: str | None) -> None:
    """Pay for lobbying, on one's own turn or in a pad explosion (O4)."""
    state, rules = draft.state, hooks(draft.state)
    if in_effect(state, "unity") and rules.has_general_assembly:
        draft.refuse("O5c", "Nobody may lobby while the law of unity is in effect")
    elif in_effect(state, ideology):
        draft.refuse("O4", f"The law of {ideology} is in effect already")
    draft.pay(player, rules.lobby_price(state), "O4", "Lobbying")
    if not (rules.has_cult(state, player) and ideology in assembly.seats(state, player)):
        assembly.unseat(draft, player, ideology, "O4")
        tally(draft, star)


class Lobby(Action):
    """Pay 1 Aqua and a delegate, to have that ideology's law for this turn (O4)."""

    verb = "lobby"
    on_the_map = False
    ideology: str = one(IDEOLOGY)
    star: str | None = maybe(IDEOLOGY, "star")

    def apply(self, draft: Draft) -> None:
        if self.ideology == CENTRIST:
            mend = 'Write "event 4 insure PLAYER".'
            draft.refuse("O4a", "The centrist law is lobbied only in a pad explosion", mend)
        draft.once("lobby", "O4", "You may lobby once a turn")
        lobby(draft, draft.me, self.ideology, self.star)
        draft.mark(f"lobbied {self.ideology}")


def offer_delegate(draft: Draft, card: Card) -> None:
    """Record that this card has earned the active player a delegate (O2c)."""
    draft.mark(f"{_OFFER}{assembly.ideology_of(card)} {card.id}")


def offers(state: State) -> list[str]:
    return sorted(mark for mark in state.turn.used if mark.startswith(_OFFER))


def withdraw(draft: Draft, marks: list[str]) -> None:
    if marks:
        draft.change(turn=replace(draft.state.turn, used=draft.state.turn.used - set(marks)))


class Delegate(Action):
    """Seat the delegate that a new colony or a new colonist has just earned you (O2c)."""

    verb = "delegate"
    ideology: str | None = maybe(IDEOLOGY)
    star: str | None = maybe(IDEOLOGY, "star")

    def apply(self, draft: Draft) -> None:
        earned = {mark.split()[1]: mark for mark in offers(draft.state)}
        if not earned:
            mend = 'Put it straight after "colonize" or "exomigrate".'
            raise Impossible("O2c", "No colony or colonist has just earned you a delegate", mend)
        if not self.ideology and len(earned) > 1:
            raise InputError(f"this could go in {listed(earned, 'or')}", mend="Name one.")
        ideology = self.ideology or next(iter(earned))
        if ideology not in earned:
            draft.refuse("O2c", f"The delegate goes in {listed(earned, 'or')}, as its card shows")
        withdraw(draft, [earned.get(ideology) or next(iter(earned.values()))])
        _place(draft, ideology)
        tally(draft, self.star)


class Recall(Action):
    """Take back a delegate, when you have no other cube to hand (I7f)."""

    verb = "recall"
    on_the_map = False
    ideology: str = one(IDEOLOGY)
    star: str | None = maybe(IDEOLOGY, "star")

    def apply(self, draft: Draft) -> None:
        if draft.rules.free_cubes(draft.state, draft.me) > 0:
            draft.refuse("I7f", "A delegate is taken back only when your reserve has no cube")
        assembly.unseat(draft, draft.me, self.ideology, "I7f")
        tally(draft, self.star)


class Research(market.Research):
    """Auction the top card of a deck; under Research Grants, buy it for 1 Aqua (I2, O5e)."""

    def is_auction(self, state: State) -> bool:
        return not in_effect(state, "equality")

    def apply(self, draft: Draft) -> None:
        if self.is_auction(draft.state):
            super().apply(draft)
        else:
            hooks(draft.state).research_by_law(draft, self)


def research_grant(draft: Draft, action: market.Research) -> None:
    if action.bids or action.winner or action.bonus:
        draft.refuse("O5e", "Under Research Grants there are no bids and no bonus supports")
    card = market.top_card(draft, action.lot, "O5e")
    others = (player for player in draft.state.players if player != draft.me)
    limited = any(presence.can(draft.state, each, Effect.IMPOSES_HAND_LIMIT) for each in others)
    if limited and (bar := market.over_hand_limit(draft.state, draft.me)):
        message = f"{bar.message}, under any law, while an opponent has the Pharmaceutics Lab"
        draft.refuse("2B4", message, bar.mend)
    draft.pay(draft.me, GRANT_PRICE, "O5e", "A research grant")
    decks.draw(draft, draft.me, card, "O5e")
    draft.note(f"Research Grants: {card.name} for {GRANT_PRICE} Aqua.")
