"""What players decide among themselves: gifts, consents (N) and heroism awards (Lc)."""

from dataclasses import replace

from hfplan.engine.action import Action, maybe, one, some
from hfplan.engine.cards import patent
from hfplan.engine.core import decks, stacks
from hfplan.engine.core.claims import free_disks
from hfplan.engine.core.presence import can
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import LEO, OUTPOST, Stack
from hfplan.engine.words import CARD, PLACE, PLAYER, STACK, Amount, Goods, StackName, choice, goods
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card

HEROISM_CHITS = 4  # C7
HEROISM_PLAYERS = 3

# The services that only a player with a certain ability can grant (N4).
_SERVICES = {
    "push": ("N4a", Effect.POWERSAT, None),
    "felony": ("N4b", Effect.FELONIOUS, "the Felonious privilege"),
    "mooncable": ("N4c", Effect.MOONCABLE, "the Mooncable privilege"),
    "belts": ("2B4", Effect.EARTH_BELT_WAIVER, "the Tourism Cycler's waiver of belt rolls"),
    "repair": ("N4d", Effect.SCRUM_TROUBLESHOOTERS, "Scrum Troubleshooters"),
}
GRANTS = ("factory", "claim", "cargo", "cards", "luna", "overlook", *_SERVICES)
GRANT = replace(choice(*GRANTS, what="thing to grant called"), label="GRANT")


class Consent(Action):
    """Record what an opponent grants you for this turn: factory, claim, cargo, push... (N)."""

    verb = "consent"
    player: str = one(PLAYER)
    grants: tuple[str, ...] = some(GRANT, "to")

    def apply(self, draft: Draft) -> None:
        state = draft.state
        if self.player == draft.me:
            raise Impossible("N", "Consent comes from an opponent")
        for rule, effect, name in (_SERVICES[each] for each in self.grants if each in _SERVICES):
            if not can(state, self.player, effect):
                draft.refuse(
                    rule, f"{self.player} does not have {name or draft.terms.powersat} now"
                )
        if "luna" in self.grants and self.player != state.first:
            draft.refuse("N4e", f"Consent for Luna comes from the first player, {state.first}")
        granted = {(self.player, grant) for grant in self.grants}
        draft.change(turn=replace(state.turn, consents=state.turn.consents | granted))


class Give(Action):
    """Pass Aqua or hand cards between any two players (N1, N2)."""

    verb = "give"
    on_the_map = False
    aliases = ("pay",)
    items: tuple[Goods, ...] = some(goods("water"))
    giver: str | None = maybe(PLAYER, "from")
    taker: str = one(PLAYER, "to")

    def apply(self, draft: Draft) -> None:
        giver = self.giver or draft.me
        if giver == self.taker:
            raise Impossible("N", "A deal is between two players")
        for item in self.items:
            if isinstance(item, Amount):
                draft.pay(giver, item.number, "N1", "The deal")
                draft.earn(self.taker, item.number)
            else:
                for card in draft.state.players[giver].hand if isinstance(item, str) else [item]:
                    self._pass(draft, giver, card)

    def _pass(self, draft: Draft, giver: str, card: Card) -> None:
        if not draft.rules.is_patent(draft.state, card):
            raise Impossible("Nb", f"{card.name} is not a patent, and cannot be traded")
        if earlier := draft.state.given.get(patent(card)):
            draft.refuse("N2a", f"{card.name} cannot be passed on until {earlier}'s next turn")
        decks.take_from_hand(draft, giver, card, "N2")
        decks.put_in_hand(draft, self.taker, card)
        draft.change(given={**draft.state.given, patent(card): giver})


class Cede(Action):
    """Give a site's claim, factory and colony to another player (N3)."""

    verb = "cede"
    site: str = one(PLACE)
    taker: str = one(PLAYER, "to")

    def apply(self, draft: Draft) -> None:
        state, pieces = draft.state, draft.state.site(self.site)
        if {pieces.claim, pieces.factory} <= {None, self.taker}:
            raise Impossible("N3", f"{state.place(self.site)} has no claim to give {self.taker}")
        if pieces.claim != self.taker and free_disks(state, self.taker) < 1:
            draft.refuse("N3b", f"{self.taker} has no claim disk left")
        if (
            pieces.factory not in (None, self.taker)
            and draft.rules.free_cubes(state, self.taker) < 1
        ):
            draft.refuse("N3b", f"{self.taker} has no cube left")
        held = [piece for piece in ("claim", "factory", "colony") if getattr(pieces, piece)]
        draft.change_site(self.site, **dict.fromkeys(held, self.taker))


class HandOver(Action):
    """Give a whole stack to another player, in the same role unless you say (N3)."""

    verb = "handover"
    stack: StackName = one(STACK)
    taker: str = one(PLAYER, "to")
    role: StackName | None = maybe(STACK, "as")

    def apply(self, draft: Draft) -> None:
        stack = stacks.find_stack(draft, self.stack)
        name = self.role.name if self.role else stack.role
        if LEO in (stack.name, name) or stack == draft.state.bank(stack.owner):
            raise Impossible("E4", "The LEO stack cannot change hands", "Transfer its cards.")
        if stack.owner == self.taker:
            raise Impossible("N", "A deal is between two players")
        if name in draft.rules.role_table and draft.rules.role_table[name].numbered:
            name = stacks.free_name(draft.state, self.taker, name)
        if (self.taker, name) in draft.state.stacks:
            raise Impossible("N3b", f"{self.taker} has a {name} already", f'Add "as {OUTPOST}".')
        stacks.require_tradable(draft, stack.cards)
        draft.state = draft.state.without_stack(stack)
        if not stacks.holds_fuel(draft, replace(stack, name=name)):
            stack = stacks.without_fuel(draft, stack)
        draft.put(replace(stack, owner=self.taker, name=name))


class Disembark(Action):
    """Set a passenger down in an outpost of its owner's. Its host may do so too (N3d)."""

    verb = "disembark"
    passenger: Card = one(CARD)

    def apply(self, draft: Draft) -> None:
        host, card = stacks.find_own_card(draft, self.passenger, "N3d")
        owner = draft.rules.owner(draft.state, host, card)
        if owner == host.owner:
            raise Impossible("N3d", f"{card.name} is in its owner's stack", "Transfer it instead.")
        stacks.remove_cards(draft, host, [card])
        name = stacks.free_name(draft.state, owner, OUTPOST)
        stacks.add_cards(draft, Stack(owner, name, host.at), [card])


class Heroism(Action):
    """Record a heroism chit that the table has voted to award (Lc)."""

    verb = "heroism"
    on_the_map = False
    player: str | None = maybe(PLAYER)

    def apply(self, draft: Draft) -> None:
        state = draft.state
        if len(state.players) < HEROISM_PLAYERS:
            draft.refuse("Lc", f"Heroism needs {HEROISM_PLAYERS} or more players")
        if sum(player.heroism for player in state.players.values()) >= HEROISM_CHITS:
            draft.refuse("Lc", f"All {HEROISM_CHITS} heroism chits have been awarded")
        if state.year == state.last_year:
            draft.refuse("Lc", "Heroism is not awarded in the last year")
        hero = state.players[self.player or draft.me]
        draft.change_player(hero.name, heroism=hero.heroism + 1)
