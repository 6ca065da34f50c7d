"""Claim disks: placing them, jumping them (G4) and taking pieces back (G6a)."""

from hfplan.engine.action import Action, Operation, maybe, one
from hfplan.engine.core import presence
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import State
from hfplan.engine.words import PLACE, choice
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Effect, amount


def _how_to_lift(draft: Draft) -> str | None:
    mend = 'Add "lifting" and the place of a claim of yours that has no factory.'
    return mend if "lifting" in draft.rules.keywords else None


def free_disks(state: State, player: str) -> int:
    return state.rules.disks - len(state.owned(player, "claim"))


def find_disk(draft: Draft, lifting: list[str], rule: str) -> bool:
    """Whether a disk is to hand, if need be by lifting the next of these claims (I6, G4a)."""
    if free_disks(draft.state, draft.me) > 0:
        return True
    if not lifting:
        return False
    site = lifting.pop(0)
    pieces = draft.state.site(site)
    if pieces.claim != draft.me or pieces.factory:
        draft.refuse(rule, f"{draft.state.place(site)} has no claim of yours without a factory")
    else:
        draft.change_site(site, claim=None)
    return True


def require_disk(draft: Draft, lifting: str | None, rule: str) -> None:
    if not find_disk(draft, [lifting] if lifting else [], rule):
        message = f"All {draft.rules.disks} of your claim disks are in use"
        draft.refuse(rule, message, _how_to_lift(draft))


def claim(draft: Draft, site: str, lifting: list[str]) -> None:
    """Place the active player's claim, after a successful prospect."""
    if not find_disk(draft, lifting, "I6"):
        text = f"With no disk left, {draft.state.place(site)} stays open."
        draft.note(" ".join(filter(None, [text, _how_to_lift(draft)])), "warning")
        return
    draft.change_site(site, claim=draft.me, busted=False)
    draft.note(f"{draft.state.place(site)} is claimed.")
    draft.rules.claim_placed(draft, site)


class Jump(Action):
    """Claim jump: replace an opponent's claim, as a felony (G4)."""

    verb = "jump"
    site: str | None = maybe(PLACE)
    lifting: str | None = maybe(PLACE, "lifting")

    def check_right(self, draft: Draft, site: str) -> None:
        presence.commit_felony(draft, site, "G4", "A claim jump")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        site = self.site or presence.infer_site(state, "G4")
        pieces, place = state.site(site), state.place(site)
        if pieces.claim in (None, draft.me):
            raise Impossible("G4", f"{place} has no opponent's claim")
        if pieces.factory:
            draft.refuse("G4", f"The claim on {place} has a factory, and cannot be jumped")
        self.check_right(draft, site)
        require_disk(draft, self.lifting, "G4a")
        draft.change_site(site, claim=draft.me)


class Revive(Operation):
    """Mine Revival: claim a busted site, by the Termite Nest's ability."""

    verb = "revive"
    site: str | None = maybe(PLACE)
    lifting: str | None = maybe(PLACE, "lifting")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        site = self.site or presence.infer_site(state, "J2e")
        least = amount(presence.abilities_at(state, site), Effect.MINE_REVIVAL)
        place, size = state.place(site), draft.board[site].size
        if not state.site(site).busted:
            raise Impossible("J2e", f"{place} is not busted")
        if not least:
            draft.refuse("J2e", f"No operational card of yours at {place} has Mine Revival")
        elif size < least:
            draft.refuse("J2e", f"Mine Revival needs size {least} or more, and {place} is {size}")
        claim(draft, site, [self.lifting] if self.lifting else [])


class Abandon(Action):
    """Take back your factory cube or claim disk (G6a)."""

    verb = "abandon"
    piece: str = one(choice("factory", "claim", what="piece called"))
    site: str = one(PLACE, "at")

    def apply(self, draft: Draft) -> None:
        pieces, place = draft.state.site(self.site), draft.state.place(self.site)
        if getattr(pieces, self.piece) != draft.me:
            draft.refuse("G6a", f"You have no {self.piece} on {place}")
        elif pieces.colony:
            draft.refuse("G6b", f"The colony on {place} is permanent, as are the pieces under it")
        elif self.piece == "claim" and pieces.factory:
            draft.refuse("G6a", f"The claim on {place} has a factory", "Abandon the factory first.")
        elif self.piece == "claim" and draft.rules.revised(Revision.CLAIMS_STAY):
            message = "A claim is given up only to supply the disk for a new one"
            draft.refuse("G6a", message, 'With no disk left, add "lifting" to that prospect.')
        else:
            draft.change_site(self.site, **{self.piece: None})
