"""What only humans do: found colonies (G3), earn glory (G5, L) and drive buggies (H9b)."""

from hfplan.engine.action import Action, maybe, one
from hfplan.engine.cards import patent
from hfplan.engine.core import presence, stacks
from hfplan.engine.core.losses import decommission
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.isru import road_network
from hfplan.engine.state import Glory, Stack, State
from hfplan.engine.words import CARD, PLACE
from hfplan.files.errors import InputError
from hfplan.rulebook.revisions import Revision
from hfplan.ship.card import Card


def find_human(state: State, named: Card | None, site: str | None, rule: str) -> tuple[Stack, Card]:
    """Find the active player's human on a site: the one named, or preferably the crew."""
    found = [
        (stack, card)
        for stack, card in presence.own_humans(state, site)
        if state.board[stack.at].is_site and (not named or patent(named) == patent(card))
    ]
    where = f"on {state.place(site)}" if site else "on a site"
    lack = (
        f"{named.name} is not a human of yours {where}" if named else f"You have no human {where}"
    )
    at = presence.infer_place(state, (stack.at for stack, _ in found), rule, lack)
    return min(
        (pair for pair in found if pair[0].at == at), key=lambda pair: pair[1].deck != "crew"
    )


class Colonize(Action):
    """Found a colony on your factory. The crew that settles reappears in LEO (G3)."""

    verb = "colonize"
    aliases = ("colonise", "colony")
    site: str | None = maybe(PLACE)
    settler: Card | None = maybe(CARD, "with")

    def apply(self, draft: Draft) -> None:
        stack, settler = find_human(draft.state, self.settler, self.site, "G3")
        pieces, place = draft.state.site(stack.at), draft.state.place(stack.at)
        if pieces.factory != draft.me:
            draft.refuse("G3", f"You have no factory on {place}", "Industrialize it first.")
        elif pieces.colony:
            draft.refuse("G3", f"{place} already has a colony")
        if "sungrazer" in draft.board[stack.at].tags:
            presence.commit_felony(draft, stack.at, "G3a", f"Colonizing {place}", victim=False)
        decommission(draft, stack, [settler], by_choice=True)
        draft.change_site(stack.at, colony=draft.me)
        draft.rules.colony_founded(draft, stack.at, settler)


class TakeGlory(Action):
    """Load the zone's glory chit on to your human on a site (G5)."""

    verb = "glory"
    carrier: Card | None = maybe(CARD, "with")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        stack, card = find_human(state, self.carrier, None, "G5")
        zone = draft.board[stack.at].zone
        if zone in state.glory:
            message = f"The {zone.title()} zone's chit has gone to {state.glory[zone].owner}"
            draft.refuse("G5", message)
            return
        visited = state.site(stack.at).visited or state.site(stack.at).colony
        if visited and not draft.rules.revised(Revision.GLORY_AT_VISITED_SITES):
            draft.refuse("L", f"A human has landed on {state.place(stack.at)} before")
        if any(chit.carrier == patent(card) for chit in state.glory.values()):
            draft.refuse("G5a", f"{card.name} already carries a chit", "Bring that to LEO first.")
        draft.change(glory={**state.glory, zone: Glory(draft.me, patent(card))})


class Relinquish(Action):
    """Give up the glory chit that a human carries. It goes back to its zone (G5a)."""

    verb = "relinquish"
    carrier: Card | None = maybe(CARD)

    def apply(self, draft: Draft) -> None:
        glory, named = draft.state.glory, self.carrier and patent(self.carrier)
        carried = [zone for zone, chit in glory.items() if chit.owner == draft.me and chit.carrier]
        zones = [zone for zone in carried if named in (None, glory[zone].carrier)]
        if not zones:
            who = self.carrier.name if self.carrier else "No human of yours"
            raise Impossible("G5a", f"{who} carries {'no' if self.carrier else 'a'} glory chit")
        if zones[1:]:
            raise InputError("several of your humans carry a chit", mend="Name the human.")
        draft.change(glory={zone: chit for zone, chit in glory.items() if zone != zones[0]})
        draft.note(f"The {zones[0].title()} glory chit goes back to its zone.")
        draft.note("That a chit given up goes back to its zone (G5a).", "unconfirmed")


def bank_glory(draft: Draft) -> None:
    """Turn each glory chit high side up whose carrier has reached the Bank (La)."""
    state = draft.state
    for zone, chit in state.glory.items():
        homes = draft.rules.glory_homes(state, chit.owner) if chit.carrier else ()
        home = (stack for space in homes for stack in state.stacks_at(space))
        if any(patent(card) == chit.carrier for stack in home for card in stack.cards):
            draft.change(glory={**draft.state.glory, zone: Glory(chit.owner, high=True)})
            draft.note(f"The {zone.title()} glory chit is banked, high side up.")


def record_visits(draft: Draft) -> None:
    """Mark a site as visited once a human leaves it, or a second one arrives (L)."""
    before, after = _landed(draft.start), _landed(draft.state)
    for site, humans in before.items():
        if humans != after.get(site) and not draft.state.site(site).visited:
            draft.change_site(site, visited=True)


def _landed(state: State) -> dict[str, set[str]]:
    landed: dict[str, set[str]] = {}
    for stack in state.stacks.values():
        if state.board[stack.at].is_site:
            for card in presence.humans_in(state, stack):
                landed.setdefault(stack.at, set()).add(patent(card))
    return landed


class Drive(Action):
    """Send a human along a buggy road, to form an outpost there (H9b)."""

    verb = "drive"
    rider: Card | None = maybe(CARD)
    site: str = one(PLACE, "to")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        stack, rider = find_human(state, self.rider, None, "H9b")
        place = state.place(stack.at)
        if self.site not in road_network(draft.board, stack.at) - {stack.at}:
            raise Impossible("H9b", f"No buggy road leads from {place} to {state.place(self.site)}")
        by_road = draft.rules.revised(Revision.BUGGY_COMES_BY_ROAD)
        garages = road_network(draft.board, stack.at) if by_road else {stack.at}
        usable = (card for site in garages for _, card in presence.usable_cards(state, site))
        if not any("buggy" in card.platforms for card in usable):
            mend = presence.why_not_working(state, stack.at, lambda card: "buggy" in card.platforms)
            draft.refuse("H9b", f"You have no operational buggy at {place}", mend)
        draft.once("drive", "H9b", "A buggy road is driven once a turn")
        stacks.remove_cards(draft, stack, [rider])
        stacks.warn_of_waste(draft, stack)
        stacks.add_cards(
            draft, stacks.receiver(draft, stacks.AN_OUTPOST, self.site, "H9b"), [rider]
        )
