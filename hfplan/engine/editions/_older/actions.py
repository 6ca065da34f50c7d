"""The actions that the 2010 and 2014 games share, each as it differs from HF4's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from hfplan.board.model import Space
from hfplan.engine import isru
from hfplan.engine.action import maybe, some
from hfplan.engine.core import (
    calendar,
    cargo,
    claims,
    deals,
    fuel,
    industry,
    losses,
    market,
    prospect,
    refuel,
    stacks,
)
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older.base import older
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import NUMBER, choice
from hfplan.files.names import counted
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card, Grade, Platform

GRANTS = ("factory", "claim", "cargo", "push")

# A field declared again without a slot takes that keyword out of the action's line.


class Boost(market.Boost):
    """Lift your crew and white cards from your hand to LEO, for 1 WT a point of mass."""

    def take(self, draft: Draft, named: Card) -> None:
        if named.deck != "crew":
            super().take(draft, named)
        elif named != draft.state.player.crew:
            raise Impossible("Op.Boost", f"{named.name} is not yours", 'Name yours with "crew".')
        elif stack := draft.state.holder(named):
            raise Impossible("Op.Boost", f"{named.name} is in {stack}, not your hand")


class Refuel(refuel.Refuel):
    """What the two games' site refuels have in common."""

    tanks: int | None = maybe(NUMBER, "tanks")
    glitch: int | None = None

    def taken(self, draft: Draft, most: int, grade: Grade = "water") -> int:
        tanks = most if self.tanks is None else self.tanks
        if tanks > most:
            draft.refuse("Op.Refuel", f"This gives {counted(most, 'tank')} at most, not {tanks}")
        draft.note(f"{counted(min(tanks, most), 'tank')} of {grade}.")
        return min(tanks, most)

    def uses_factory(self, draft: Draft, site: str) -> bool:
        """Whether the water is a factory's. Another player's site takes consent, or a felony."""
        state, pieces, place = draft.state, draft.state.site(site), draft.state.place(site)
        unasked = draft.rules.felonious(state, site) and any(state.stacks_of(draft.me, site))

        def is_open(piece: str) -> bool:
            owner = getattr(pieces, piece)
            return not owner or unasked or state.granted(owner, piece)

        by_factory = self.method not in (None, "isru", "dirt")
        if not self.method and pieces.factory:
            by_factory = is_open("factory") or not is_open("claim")
        if by_factory and not pieces.factory:
            draft.refuse("Op.Refuel", f"{place} has no factory", "Industrialize it first.")
        if not is_open(piece := "factory" if by_factory else "claim"):
            owner = getattr(pieces, piece)
            mend = f'If {owner} agrees, first write "consent {owner} to {piece}".'
            draft.refuse("Op.Refuel", f"The {piece} on {place} is {owner}'s", mend)
        return by_factory


@dataclass(frozen=True)
class _Prospector(prospect.Prospector):
    """A prospector for which a buggy on the road has one roll for each site."""

    on_the_road: bool = False

    @cached_property
    def reach(self) -> list[str]:
        board, here = self.state.board, self.stack.at
        others: set[str] = set()
        if self.platform == "raygun":
            near = older(self.state).adjacent(here)
            others = {site for site in near if "atmospheric" not in board[site].tags}
        elif self.on_the_road:
            others = isru.road_network(board, here)
        return [site for site in (here, *sorted(others - {here})) if board[site].is_site]

    def space(self, site: str) -> Space:
        space = self.state.board[site]
        return replace(space, tags=space.tags - {"sungrazer"})  # it is rolled for like any other

    def faults_at(self, site: str) -> Iterator[Violation]:
        return (fault for fault in super().faults_at(site) if fault.rule != "G4b")  # Luna is open


class Prospect(prospect.Prospect):
    """Try for claims, with a die for each site. A buggy rolls again only if it tries one site."""

    lifting: tuple[str, ...] = ()
    again: tuple[str, ...] = ()
    glitch: int | None = None

    def prospectors_for(
        self, state: State, stack: Stack, card: Card, platform: Platform
    ) -> list[prospect.Prospector]:
        road = [_Prospector(state, stack, card, "missile", on_the_road=True)]
        return [_Prospector(state, stack, card, platform), *(road if platform == "buggy" else [])]


class Industrialize(industry.Industrialize):
    """What the two games' ways of building a factory have in common."""

    glitch: int | None = None

    def perform(self, draft: Draft) -> list[Stack]:
        site = self.place(draft.state)
        if (owner := draft.state.site(site).claim) not in (None, draft.me):
            message = f"The claim on {draft.state.place(site)} is {owner}'s"
            raise Impossible("Op.Industrialize", message, "Build on a claim of your own.")
        return super().perform(draft)


class Transfer(cargo.Transfer):
    """Move cards, tanks or fuel to a stack on the same space: the rocket, unless you name one."""

    glitch: int | None = None


class Unload(cargo.Unload):
    """Transfer from the rocket to the LEO stack, or to an outpost on its space."""

    glitch: int | None = None


class Swap(cargo.Swap):
    """Make the rocket an outpost, or another stack the rocket."""


class Jettison(cargo.Jettison):
    """Dump fuel steps or tanks, or decommission cards back to your hand."""

    def give_up(self, draft: Draft, stack: Stack, cards: list[Card]) -> None:
        losses.decommission(draft, stack, cards, by_choice=True)


class Fuel(fuel.Fuel):
    """Load tanks as fuel: from your depot in LEO, or from a stack on the rocket's space."""

    glitch: int | None = None


class Jump(claims.Jump):
    """Claim jump: take over a claim that has no cube, where the only crew is yours."""

    lifting: str | None = None

    def check_right(self, draft: Draft, site: str) -> None:
        super().check_right(draft, site)
        state = draft.state
        for stack in state.stacks_of(state.site(site).claim or "", site):
            if draft.rules.role_table[stack.role].craft not in (None, "rocket"):
                guard = f"{stack.owner} has a cube on {state.place(site)}"
                draft.refuse("Faction.Jump", f"{guard}: {stack}")


class Consent(deals.Consent):
    """Record what an opponent grants you for this turn."""

    grants: tuple[str, ...] = some(choice(*GRANTS, what="thing to grant called"), "to")


class Give(deals.Give):
    """Pass WT, or white and crew cards in LEO, between any two players."""

    def apply(self, draft: Draft) -> None:
        if "all" in self.items:  # of what can be traded, which no hand card is
            held = draft.state.stacks_of(self.giver or draft.me, LEO)
            cards = (card for stack in held for card in stack.cards if _is_traded(card))
            items = dict.fromkeys((*(item for item in self.items if item != "all"), *cards))
            replace(self, items=tuple(items)).apply(draft)
        else:
            super().apply(draft)

    def _pass(self, draft: Draft, giver: str, card: Card) -> None:
        stack = next((s for s in draft.state.stacks_of(giver, LEO) if s.card(card)), None)
        if not (stack and (held := stack.card(card))):
            raise Impossible("Game.Deals", f"{card.name} is not a card of {giver}'s in LEO")
        stacks.remove_cards(draft, stack, [held])
        stacks.add_cards(draft, draft.state.bank(self.taker), [held])


def _is_traded(card: Card) -> bool:
    return card.side in (None, "white")


def check_deal(draft: Draft) -> None:
    """Refuse a trade of cards outside LEO, or of fuel outside LEO and the start orbits."""
    before, after = draft.start, draft.state
    for key in before.stacks.keys() | after.stacks.keys():
        old, new = before.stacks.get(key), after.stacks.get(key)
        stack = new or old
        if not stack or old == new:
            continue
        same_cards = old and new and old.cards == new.cards
        depots = older(after).start_orbits(after) if same_cards else set()
        if stack.owner != draft.me and stack.at not in (LEO, *depots):
            what = "share fuel" if same_cards else "trade cards"
            where = "LEO or a home orbit" if depots else "LEO"
            message = f"Players {what} in {where}, not at {after.place(stack.at)}"
            draft.refuse("Game.Deals", message)
        for card in new.cards if new else ():
            holder = before.holder(card)
            if holder and holder.owner != stack.owner and not _is_traded(card):
                message = f"{card.name} is {card.side}, and only white and crew cards are traded"
                draft.refuse("Game.Deals", message)


class End(calendar.End):
    """End your turn."""
