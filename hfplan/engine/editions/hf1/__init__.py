"""The basic game of 2010: move, then one operation."""

from collections.abc import Iterator
from dataclasses import replace

from hfplan.engine.action import Action, Operation
from hfplan.engine.cards import face
from hfplan.engine.core import moving, presence
from hfplan.engine.draft import Draft
from hfplan.engine.editions import _older
from hfplan.engine.editions._older import achievements, notices
from hfplan.engine.editions._older.base import Glory, Venture
from hfplan.engine.editions.hf1 import keys, operations
from hfplan.engine.editions.hf1.operations import Products
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import LEO, State
from hfplan.ship.card import Card

GLORIES = {
    "mars": achievements.MARS,
    "mercury": achievements.MERCURY,
    "science": achievements.SCIENCE,
    "any": Glory("any site", lambda state, site: True),
}
VENTURES = {
    "pharmacy": Venture("Space Pharmacy", "S", 3, price=0, points=5, rule="Venture.Pharmacy"),
    "tourism": Venture("Space Tourism", "V", 3, price=5, points=7, rule="Venture.Tourism"),
    "elevator": Venture(
        "Space Elevator", "M", 3, price=7, points=8, rule="Venture.Elevator", elevator=LEO
    ),
}


class Rules(_older.Rules):
    cubes = 6
    disks = 6
    tracks = ("C", "M", "S", "V")
    glories = GLORIES
    glory_points = 3
    homecoming = "back in LEO"
    ventures = VENTURES

    def actions(self) -> list[type[Action]]:
        return [
            *(operations.Income, operations.Research, operations.Sell, operations.Boost),
            *(operations.Refuel, operations.Industrialize, operations.Retool, operations.Produce),
            *super().actions(),
            *(operations.Transfer, operations.Unload, operations.Fuel, operations.Jettison),
            operations.Finish,
        ]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), keys.KEYS]

    def is_over(self, state: State) -> bool:
        return super().is_over(state) or state.part(Products).ended or self.has_last_factory(state)

    def sees_through(self, space: str) -> bool:
        return super().sees_through(space) or bool(self.board[space].lander)  # not on its own map

    def may_use(self, state: State, site: str, piece: str) -> bool:
        """Whether the piece is the player's own. Refuelling checks consent for itself."""
        return bool(getattr(state.site(site), piece) == state.active)

    def holdings(self, state: State, player: str) -> Iterator[str]:
        products = state.part(Products).products
        for site in (site for site in state.owned(player, "factory") if site in products):
            card = self.catalogue[products[site]]
            yield f"{state.place(site)} makes {face(self.catalogue, card, 'black') or card}."
        yield from super().holdings(state, player)

    def before(self, draft: Draft, action: Action) -> None:
        super().before(draft, action)
        state = draft.state
        if isinstance(action, moving.Fly) and self.edition.moves_first and state.turn.operations:
            message = f'Moves come before the operation, which was "{state.turn.operations[0]}"'
            draft.refuse("Game.Turn", message, "Move first, or wait for your next turn.")
        if isinstance(action, operations.Research):
            bidders = {draft.me, *(bid.player or draft.me for bid in action.bids)}
            if any(len(state.players[name].hand) >= self.hand_limit for name in bidders):
                notices.rests_on(draft, "hand_limit")

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        turn = draft.state.turn
        if "tourism" not in achievements.ventures_of(draft.state, draft.me):
            super().spend_operation(draft, action)
            return
        if len(turn.operations) > 1:
            draft.refuse("Game.Turn", "Both of this turn's operations are spent")
        draft.change(turn=replace(turn, operations=(*turn.operations, action.verb)))

    def after(self, draft: Draft, action: Action) -> None:
        super().after(draft, action)
        for stack in draft.state.stacks_at(LEO):
            for crew in presence.humans_in(draft.state, stack):
                achievements.come_home(draft, stack.owner, crew)
        if self.is_over(draft.state) and not self.is_over(draft.start):
            draft.note("The game is over.")

    def colony_founded(self, draft: Draft, site: str, settler: Card) -> None:
        draft.note("A colony is founded as in 2014, from a crew at a factory.", "unconfirmed")

    def year_ends(self, draft: Draft) -> None:
        """There is no sunspot cycle."""
