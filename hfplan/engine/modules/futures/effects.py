"""Actions that Futures add or change: manifest destiny, free homesteads, SETI and the War."""

from hfplan.engine.action import Action, Operation, one, slots
from hfplan.engine.core import claims, decks, events, market, presence
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules.futures.stars import futures_open_to, rewards
from hfplan.engine.modules.module_0 import cycle
from hfplan.engine.modules.module_2 import colonists
from hfplan.engine.state import State
from hfplan.rulebook.revisions import Revision
from hfplan.ship.card import Card

WAR = "Gl. War"
BANNED_IN_WAR = ("income", "fundraise", "research", "sell", "boost", "deliver")


def has_manifest_destiny(state: State, site: str) -> bool:
    """Whether one of the active player's open Futures names a site (1D1c)."""
    return any(
        need.where and need.where.named and need.where.fits(state.board[site])
        for quest in futures_open_to(state, state.active)
        if quest.card.side == "purple"
        for need in quest.future.needs
    )


class Jump(claims.Jump):
    """Claim jump, as a felony or on a site that a Future of yours names (G4, 1D1c)."""

    def check_right(self, draft: Draft, site: str) -> None:
        if not has_manifest_destiny(draft.state, site):
            super().check_right(draft, site)
        elif bar := presence.why_no_felony(draft.state, site, by_right=True):
            draft.refuse("1D1c", f"Manifest destiny allows this claim jump, but {bar}")


class Homestead(colonists.Homestead):
    """Put a dome on any factory of yours. Some Futures make this a free action (2A4, 1D5)."""

    def is_free(self, state: State) -> bool:
        granted = {"seti", "seti homestead"} & state.turn.used == {"seti"}
        return granted or "free homestead" in rewards(state, state.active)

    def apply(self, draft: Draft) -> None:
        if "seti" in draft.state.turn.used:
            draft.mark("seti homestead")
        super().apply(draft)


class Inspire(Action):
    """Cycle every deck, once, in the turn in which you complete the SETI Future (1D5d)."""

    verb = "inspire"
    on_the_map = False

    def apply(self, draft: Draft) -> None:
        if "seti" not in draft.state.turn.used:
            draft.refuse("1D5d", "A free inspiration comes in the turn that completes SETI")
        draft.once("inspire", "1D5d", "SETI gives one inspiration")
        events.inspiration(draft, events.Event(die=1))


class Grant(Operation):
    """War grants: take the top card of a deck, with no supports (Gl. War)."""

    verb = "grant"
    on_the_map = False
    lot: Card | str = one(market.LOT)

    def apply(self, draft: Draft) -> None:
        if draft.rules.revised(Revision.NO_WAR_GRANTS):
            draft.refuse(WAR, "The living rules have no war grants")
        elif not hooks(draft.state).at_war(draft.state):
            draft.refuse(WAR, "War grants are made only in the War of Independence")
        decks.draw(draft, draft.me, market.top_card(draft, self.lot, WAR), WAR)


def side(state: State, player: str) -> str:
    return "an Independent" if "war" in rewards(state, player) else "a Loyalist"


def check_wartime(draft: Draft, action: Action) -> None:
    independent = "war" in rewards(draft.state, draft.me)
    if action.verb in (*BANNED_IN_WAR, "lobby" if independent else "homestead"):
        draft.refuse(WAR, f'In the War, "{action.verb}" is closed to {side(draft.state, draft.me)}')
    for player in action.lobbyists if isinstance(action, cycle.Event) else ():
        if "war" in rewards(draft.state, player):
            draft.refuse(WAR, f"In the War only Loyalists lobby, and {player} is an Independent")
    if _buys_finao(action):
        draft.refuse(WAR, "There is no FINAO in the War", "Roll the die.")
    if (
        independent
        and bernals.home(draft.state, draft.me)
        and action.verb not in ("unanchor", "set")
    ):
        draft.refuse(WAR, "An Independent must unanchor their Home Bernal at once")


def _buys_finao(action: Action) -> bool:
    for slot in slots(type(action)):
        value = getattr(action, slot.name)
        if (slot.keyword == "finao" and value) or "finao" in (value if slot.many else [value]):
            return True
    return False
